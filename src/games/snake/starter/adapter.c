/* Lets scn play your Snake. Fill in the parts marked FILL IN, then type `scn run`.
 * A cell is a row and a column, counted from 1 at the top left. */

#include "scn_protocol.h"

/* FILL IN: include your game's header, and add its sources to `build` in scn.toml. For C++, put `c++` there. */

/* These stand in for your game's own. An apple in row 0 is none. */
enum { LONGEST = 10000 };
typedef struct { int row, col; } Place;
static Place snake[LONGEST], apple;
static int length;

static Place place_of(const Json *cell) {
    Place place = {(int)scn_at(cell, 0)->number, (int)scn_at(cell, 1)->number};
    return place;
}

static void start(const Json *request) {
    /* FILL IN: start your game from these, and from "rows", "cols" and "heading". The body has its head
     * first, and there may be no apple. Decline what your game does not have, such as another size. */
    const Json *body = scn_get(request, "body"), *apples = scn_get(request, "apples");
    if (body->count > LONGEST || apples->count > 1 || scn_get(request, "walls")->count > 0) {
        scn_unsupported("it has one apple and no walls");
        return;
    }
    for (length = 0; length < body->count; length++) snake[length] = place_of(scn_at(body, length));
    apple = place_of(scn_at(apples, 0));
}

static void step(const Json *request) {
    if (scn_is(request, "op", "move")) {
        /* FILL IN: play one tick as in scn_is(request, "direction", "left"). Let your game spawn its apple, and
         * name its cell: scn_list("spawned"); scn_cell(NULL, row, col); scn_end_list(); The list may be empty. */
        scn_refuse("fill in step() in adapter.c");
    } else if (scn_is(request, "op", "place")) {
        /* FILL IN: put an apple on the cell. */
        apple = place_of(scn_get(request, "cell"));
    } else if (scn_is(request, "op", "remove")) {
        /* FILL IN: take back the apple that was spawned. */
        apple.row = 0;
    } else {
        scn_unsupported("it knows no such request");
    }
}

static void opening(const Json *request) {
    /* FILL IN: start a new game as a player would, and add what state() leaves out:
     * scn_number("rows", 20); scn_number("cols", 30); scn_text("heading", "right"); */
    (void)request;
    scn_refuse("fill in opening() in adapter.c");
}

static void state(void) {
    /* FILL IN: read these from your game. For a dead snake write only
     * scn_truth("alive", false); scn_text("death", "wall"); or "self" in place of "wall". */
    scn_truth("alive", true);
    scn_list("body");
    for (int at = 0; at < length; at++) scn_cell(NULL, snake[at].row, snake[at].col);
    scn_end_list();
    scn_list("apples");
    if (apple.row > 0) scn_cell(NULL, apple.row, apple.col);
    scn_end_list();
}

int main(void) {
    return scn_serve("snake", start, opening, step, state);
}
