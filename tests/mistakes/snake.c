/* A solution to Snake that makes the mistake named by the macro MISTAKE, or none. */
#include <stdio.h>
#include <string.h>

#define MAKES(name) (strcmp(MISTAKE, name) == 0)

/* With room for row 0 and row N + 1. */
static int apple[104][104], taken[104][104];
static int when[100], rows[20000], cols[20000];
static char letter[100];
static const int down[] = {0, 1, 0, -1}, across[] = {1, 0, -1, 0};

int main(void) {
    int n, apples, turns;
    if (scanf("%d %d", &n, &apples) != 2) return 1;
    while (apples--) {
        int r, c;
        if (scanf("%d %d", &r, &c) != 2) return 1;
        if (MAKES("rows-and-columns-swapped")) apple[c][r] = 1;
        else if (MAKES("apples-counted-from-0")) apple[r + 1][c + 1] = 1;
        else apple[r][c] = 1;
    }
    if (scanf("%d", &turns) != 1) return 1;
    for (int i = 0; i < turns; i++) {
        if (scanf("%d %c", &when[i], &letter[i]) != 2) return 1;
        if (MAKES("turn-times-add-up") && i > 0) when[i] += when[i - 1];
    }
    if (MAKES("last-turn-dropped")) turns--;

    int near = MAKES("near-walls-too-far");
    int far = MAKES("far-walls-too-far") - MAKES("far-walls-too-near");
    int top = 1 - near - MAKES("top-wall-too-far"), left = 1 - near - MAKES("left-wall-too-far");
    int bottom = n + far + MAKES("bottom-wall-too-far") - MAKES("bottom-wall-too-near");
    int right = n + far + MAKES("right-wall-too-far") - MAKES("right-wall-too-near");
    int delay = MAKES("turns-late") - MAKES("turns-early");

    int way = MAKES("starts-heading-down"), time = 0, turn = 0, tail = 0, owed = 0;
    int late_r = -1, late_c = -1;
    rows[0] = cols[0] = 1;
    taken[1][1] = !MAKES("start-not-marked");
    for (;;) {
        if (turn < turns && when[turn] + delay == time) {
            int is_left = (letter[turn++] == 'L') != MAKES("turns-swapped");
            if (MAKES("turns-as-directions")) way = is_left ? 2 : 1;
            else way = (way + (is_left ? 3 : 1)) % 4;
        }
        int coasting = turn == turns;
        if (MAKES("ends-at-last-turn") && coasting) break;
        if (MAKES("stops-after-n-squared") && time == n * n) break;
        int r = rows[time] + down[way], c = cols[time] + across[way];
        time++;
        if (r < top || r > bottom || c < left || c > right) break;

        int eats = apple[r][c];
        if (!MAKES("apple-stays")) apple[r][c] = 0;
        int grows = MAKES("grows-late") ? owed : eats;
        owed = eats;
        if (MAKES("no-growth-after-last-turn") && coasting) grows = 0;
        if (MAKES("tail-moves-first") && !grows) taken[rows[tail]][cols[tail]] = 0;
        int harmless = MAKES("never-bites-itself") || (MAKES("no-body-after-last-turn") && coasting);
        if ((taken[r][c] || (r == late_r && c == late_c)) && !harmless) break;

        if (!grows) {
            late_r = late_c = -1;
            if (MAKES("tail-lingers") || (MAKES("start-lingers") && tail == 0))
                late_r = rows[tail], late_c = cols[tail];
            if (!MAKES("trail-stays") && !(MAKES("start-stays-marked") && tail == 0))
                taken[rows[tail]][cols[tail]] = 0;
            tail++;
        }
        taken[r][c] = 1;
        rows[time] = r, cols[time] = c;
    }
    if (MAKES("clock-runs-on") && time < when[turns - 1]) time = when[turns - 1];
    printf("%d\n", time + MAKES("one-second-long") - MAKES("one-second-short"));
    return 0;
}
