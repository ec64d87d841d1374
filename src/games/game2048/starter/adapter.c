/* Lets scn play your 2048. Fill in the parts marked FILL IN, then type `scn run`.
 * A cell is a row and a column, counted from 1 at the top left. */

#include "scn_protocol.h"

/* FILL IN: include your game's header, and add its sources to `build` in scn.toml. For C++, put `c++` there. */

enum { SIDE = 4 };
static long long tiles[SIDE][SIDE], points;

static void put(int row, int col, long long tile) {
    /* FILL IN: put this tile on the cell of your game. 0 is an empty cell. */
    tiles[row - 1][col - 1] = tile;
}

static void start(const Json *request) {
    /* FILL IN: start your game from this board and score. */
    const Json *rows = scn_get(request, "board");
    if (rows->count != SIDE || scn_at(rows, 0)->count != SIDE) {
        scn_unsupported("it plays only 4 x 4");
        return;
    }
    for (int row = 0; row < SIDE; row++)
        for (int col = 0; col < SIDE; col++) put(row + 1, col + 1, scn_at(scn_at(rows, row), col)->number);
    points = scn_get(request, "score")->number;
}

static void step(const Json *request) {
    const Json *cell = scn_get(request, "cell");
    if (scn_is(request, "op", "move")) {
        /* FILL IN: move as in scn_is(request, "direction", "left"). Let your game spawn its tile, and name its
         * cell: scn_list("spawned"); scn_cell(NULL, row, col); scn_end_list(); The list may be empty. */
        scn_refuse("fill in step() in adapter.c");
    } else if (scn_is(request, "op", "place") || scn_is(request, "op", "remove")) {
        put((int)scn_at(cell, 0)->number, (int)scn_at(cell, 1)->number, scn_get(request, "tile")->number);
    } else {
        scn_unsupported("it knows no such request");
    }
}

static void opening(const Json *request) {
    /* FILL IN: start a new game as a player would. */
    (void)request;
    scn_refuse("fill in opening() in adapter.c");
}

static void state(void) {
    /* FILL IN: read these from your game. Add scn_truth("over", ...), if it can tell. */
    scn_list("board");
    for (int row = 0; row < SIDE; row++) {
        scn_list(NULL);
        for (int col = 0; col < SIDE; col++) scn_number(NULL, tiles[row][col]);
        scn_end_list();
    }
    scn_end_list();
    scn_number("score", points);
}

int main(void) {
    return scn_serve("2048", start, opening, step, state);
}
