"""A game of pushing boxes, in which a push upward counts twice.

The floor is `_`, and a pellet is `.`. The arguments `refuse`, `spoil`, `crash` or `hang` and a tick
say how and when the engine breaks down.
"""

import json
import sys
import time

WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
how, when = (sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else (None, None)

for line in sys.stdin:
    request, reply = json.loads(line), {}
    if request["op"] == "start":
        grid, pushes, tick = [list(row) for row in request["grid"]], 0, 0
        trail = [[0] * len(row) for row in grid]
        [(row, col)] = [(r, cells.index("@")) for r, cells in enumerate(grid) if "@" in cells]
    elif (tick := tick + 1) == when:
        print(f"giving up at {tick}", file=sys.stderr, flush=True)
        if how == "crash":
            sys.exit(3)
        time.sleep(600 if how == "hang" else 0)
        pushes += how == "spoil"
        reply = {"error": "not now"}
    else:
        down, right = WAYS[request["args"][0]]
        print("going", request["args"][0], file=sys.stderr, flush=True)
        if grid[row + down][col + right] == "$" and grid[row + 2 * down][col + 2 * right] in "_.":
            grid[row + 2 * down][col + 2 * right], grid[row + down][col + right] = "$", "_"
            pushes += 2 if down < 0 else 1
        if grid[row + down][col + right] in "_.":
            grid[row][col], row, col = "_", row + down, col + right
            grid[row][col] = "@"
            trail[row][col] += 1
    values = {"pushes": pushes, "player": [row + 1, col + 1], "note": "<b>&", "trail": trail}
    print(json.dumps({"grid": ["".join(it) for it in grid], "values": values, **reply}), flush=True)
