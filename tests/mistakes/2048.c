/* A solution to 2048 that makes the mistake named by the macro MISTAKE, or none. */
#include <stdio.h>
#include <string.h>

#define MAKES(name) (strcmp(MISTAKE, name) == 0)
#ifndef MOVES
#define MOVES 5
#endif

enum { UP, RIGHT, DOWN, LEFT };
typedef struct { int at[20][20]; } Board;
static int n, answer, merges;

/* The cell of a line that is `k` cells from the wall. */
static int *cell(Board *b, int way, int line, int k) {
    if (way == RIGHT || way == DOWN) k = n - 1 - k;
    return way == UP || way == DOWN ? &b->at[k][line] : &b->at[line][k];
}

static int squeeze(int *v) {
    int used = 0;
    for (int i = 0; i < n; i++) {
        int tile = v[i];
        v[i] = 0;
        if (tile) v[used++] = tile;
    }
    return used;
}

static int join(int *into, int *from) {
    if (!*into || *into != *from) return 0;
    *into *= 2, *from = 0, merges++;
    if (MAKES("only-merged-tiles-count") && *into > answer) answer = *into;
    return 1;
}

/* Moves each tile toward the wall on its own, a cell at a time. */
static void roll(int *v) {
    int locked[20] = {0};
    for (int i = 1; i < n; i++)
        for (int k = i; k > 0 && v[k]; k--) {
            if (!v[k - 1]) v[k - 1] = v[k], v[k] = 0, locked[k - 1] = locked[k];
            else if (locked[k - 1] || !join(&v[k - 1], &v[k])) break;
            else {
                locked[k] = 0;
                locked[k - 1] = MAKES("merges-with-previous-tile");
                if (MAKES("merges-with-next-tile")) break;
            }
            if (MAKES("slides-one-cell")) break;
        }
}

static void slide_line(int *v, int way) {
    static const char *far_end[] = {"up-pairs-from-far-end", "right-pairs-from-far-end",
                                    "down-pairs-from-far-end", "left-pairs-from-far-end"};
    if (MAKES("merges-with-next-tile") || MAKES("merges-with-previous-tile") ||
        MAKES("merges-cascade") || MAKES("slides-one-cell")) {
        roll(v);
        return;
    }
    if (MAKES("wall-tile-lost") && (way == LEFT || way == UP)) v[0] = 0;
    int used = MAKES("merges-before-sliding") ? n : squeeze(v), before = merges;
    if (MAKES("pairs-from-far-end") || MAKES(far_end[way]) ||
        (MAKES("pairs-from-top-left") && (way == RIGHT || way == DOWN))) {
        for (int i = used - 1; i > 0; i--) i -= join(&v[i - 1], &v[i]);
    } else if (MAKES("merges-again-from-far-end")) {
        for (int i = used - 1; i > 0; i--) join(&v[i - 1], &v[i]);
    } else if (MAKES("merges-across-tiles")) {
        for (int i = 0; i < used; i++)
            for (int k = i + 1; k < used && !join(&v[i], &v[k]); k++) {}
    } else {
        for (int i = 0; i + 1 < used; i++)
            if (join(&v[i], &v[i + 1])) {
                if (MAKES("one-merge-a-line")) break;
                i += MAKES("skips-after-merge") ? 2 : 1;
            }
    }
    if (!MAKES("gap-after-merge")) squeeze(v);
    if (MAKES("move-repeats") && merges > before) slide_line(v, way);
}

static void slide(Board *b, int way) {
    merges = 0;
    for (int line = 0; line < n; line++) {
        int v[20];
        for (int k = 0; k < n; k++) v[k] = *cell(b, way, line, k);
        slide_line(v, way);
        for (int k = 0; k < n; k++) *cell(b, way, line, k) = v[k];
    }
}

static int largest(const Board *b) {
    int most = 0;
    for (int i = 0; i < n * n; i++)
        if (b->at[i / n][i % n] > most) most = b->at[i / n][i % n];
    return most;
}

static int met_before(const Board *b) {
    static Board met[1365];
    static int count;
    for (int i = 0; i < count; i++)
        if (!memcmp(&met[i], b, n * sizeof b->at[0])) return 1;
    met[count++] = *b;
    return 0;
}

static void search(Board *b, int left, int last) {
    static const char *never[] = {"never-up", "never-right", "never-down", "never-left"};
    if (MAKES("seen-boards-ignore-depth") && met_before(b)) return;
    int reads = MAKES("stuck-board-is-not-read") ? left == 0 : !MAKES("only-merged-tiles-count");
    if (reads && largest(b) > answer) answer = largest(b);
    if (MAKES("one-branch-counts")) answer = largest(b);
    if (left == 0) return;
    Board copy = *b, *next = MAKES("board-not-restored") ? b : &copy;
    for (int way = 0; way < 4; way++) {
        if (MAKES(never[way]) || (MAKES("no-repeated-move") && way == last)) continue;
        if (MAKES("no-reversed-move") && (way + 2) % 4 == last) continue;
        if (MAKES("opens-left-or-up") && last < 0 && (way == RIGHT || way == DOWN)) continue;
        if (!MAKES("board-restored-too-late")) copy = *b;
        slide(next, way);
        if (MAKES("prunes-without-merge") && !merges) continue;
        if (MAKES("prunes-without-record") && largest(next) == largest(b)) continue;
        if (MAKES("stuck-board-is-not-read") && !memcmp(next, b, sizeof *b)) continue;
        search(next, left - 1, way);
    }
}

int main(void) {
    static Board board;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n * n; i++)
        if (scanf("%d", &board.at[i / n][i % n]) != 1) return 1;
    int more = MAKES("one-move-too-many") + 2 * MAKES("too-many-moves");
    int fewer = MAKES("one-move-too-few") + 4 * MAKES("too-few-moves");
    search(&board, MAKES("no-move-counts") ? 0 : MOVES + more - fewer, -1);
    printf("%d\n", answer);
    return 0;
}
