/* An engine for 2048 without rules. Given the argument `greedy`, it merges a merged tile again. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 100 };
static unsigned long long board[MOST][MOST], score;
static int rows, cols, greedy;
static char request[1 << 20];

static char *field(const char *name) {
    char *found = strstr(request, name);
    return found ? found + strlen(name) : NULL;
}

static void start(void) {
    char *at = field("\"board\":[");
    for (rows = 0; *at == '['; rows++, at += 1 + (at[1] == ','))
        for (cols = 0; *at != ']'; cols++) board[rows][cols] = strtoull(at + 1, &at, 10);
    score = strtoull(field("\"score\":"), NULL, 10);
}

/* The cell of a line that is `index` cells from the side that the tiles slide to. */
static unsigned long long *cell(char direction, int line, int index) {
    switch (direction) {
    case 'l': return &board[line][index];
    case 'r': return &board[line][cols - 1 - index];
    case 'u': return &board[index][line];
    default: return &board[rows - 1 - index][line];
    }
}

static void slide(char direction) {
    int across = direction == 'l' || direction == 'r';
    for (int line = 0; line < (across ? rows : cols); line++) {
        for (int from = 0, to = 0, may_merge = 0; from < (across ? cols : rows); from++) {
            unsigned long long tile = *cell(direction, line, from);
            if (!tile) continue;
            *cell(direction, line, from) = 0;
            if (may_merge && *cell(direction, line, to - 1) == tile) {
                score += *cell(direction, line, to - 1) = 2 * tile;
                may_merge = greedy;
            } else {
                *cell(direction, line, to++) = tile;
                may_merge = 1;
            }
        }
    }
}

int main(int count, char **words) {
    greedy = count > 1 && strcmp(words[1], "greedy") == 0;
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    for (int row, col; fgets(request, sizeof request, stdin); fflush(stdout)) {
        if (field("\"rules\"") || field("\"win\"") || field("\"new\"")) {
            puts("{\"unsupported\":\"no rules\"}");
            continue;
        }
        if (field("\"start\"")) start();
        if (field("\"move\"")) slide(*field("\"direction\":\""));
        if (field("\"place\"") && sscanf(field("\"cell\":"), "[%d,%d]", &row, &col) == 2)
            board[row - 1][col - 1] = strtoull(field("\"tile\":"), NULL, 10);
        printf("{\"board\":[");
        for (row = 0; row < rows; row++) {
            for (col = 0; col < cols; col++) printf("%s%llu", col ? "," : "[", board[row][col]);
            printf(row + 1 < rows ? "]," : "]");
        }
        printf("],\"score\":%llu}\n", score);
    }
}
