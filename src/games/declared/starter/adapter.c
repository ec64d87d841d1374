/* Lets scn play your game. Fill in the parts marked FILL IN, then type `scn run`.
 * A cell is a row and a column, counted from 1 at the top left. */

#include "scn_protocol.h"

/* FILL IN: include your game's header, and add its sources to `build` in scn.toml. For C++, put `c++` there. */

/* These stand in for your game's own. */
enum { LONGEST = 100 };
static char grid[LONGEST][LONGEST + 1];
static int rows;
static long long steps;

static void start(const Json *request) {
    /* FILL IN: start your game from these rows, such as "@.#". What the scenario has `set`,
     * and its layers, are in the request's "values" and "options". */
    const Json *given = scn_get(request, "grid");
    for (rows = 0; rows < given->count && rows < LONGEST; rows++)
        snprintf(grid[rows], sizeof grid[rows], "%s", scn_at(given, rows)->text);
    steps = scn_get(scn_get(request, "values"), "steps")->number;
}

static void step(const Json *request) {
    if (scn_is(request, "op", "do")) {
        /* FILL IN: perform the "action". For `move right`, scn_at(scn_get(request, "args"), 0)->text is "right". */
        scn_refuse("fill in step() in adapter.c");
    } else if (scn_is(request, "op", "ask")) {
        /* FILL IN, if you declare a reading with arguments: answer for "reading" and "args", as in scn_number("value", 1). */
        scn_refuse("fill in step() in adapter.c, for `ask`");
    } else {
        scn_unsupported("it knows no such request");
    }
}

static void opening(const Json *request) {
    /* FILL IN, for `map new`: start a new game as a player would. rand() follows from the request's "seed". */
    (void)request;
    scn_refuse("fill in opening() in adapter.c");
}

static void state(void) {
    /* FILL IN: read the rows, every reading and layer, and whether the game is over.
     * With "legal", a list such as [["move", "left"], ...], `play` draws from those actions alone. */
    scn_list("grid");
    for (int row = 0; row < rows; row++) scn_text(NULL, grid[row]);
    scn_end_list();
    scn_object("values");
    scn_number("steps", steps);
    scn_end_object();
    scn_truth("over", false);
}

int main(void) {
    return scn_serve("my-game", start, opening, step, state);
}
