"""A Snake as people write it, with one board and one apple. Words on the command line add traits."""

import json
import random
import sys

TRAITS = sys.argv[1:]
ROWS, COLS = next((map(int, it.split("x")) for it in TRAITS if it[0].isdigit()), (4, 4))
CELLS = [[row, col] for row in range(1, ROWS + 1) for col in range(1, COLS + 1)]
STEPS = {"up": [-1, 0], "down": [1, 0], "left": [0, -1], "right": [0, 1]}
random.seed(0)


def advance():
    global tail
    body.insert(0, [at + by for at, by in zip(body[0], way)])
    tail = body.pop()


def judge():
    if body[0] not in CELLS or body[0] in body[1:]:
        return {"alive": False}
    if body[0] not in apples:
        return {"spawned": []}
    body.append(tail)
    free = [it for it in CELLS if it not in body or ("careless" in TRAITS and it == tail)]
    free = [it for it in free if it[0] > 1 or "never-on-top" not in TRAITS] or free
    apples[:] = random.sample(free, min(len(free), 1))
    return {"spawned": apples}


for line in sys.stdin:
    request, reply = json.loads(line), {}
    if request["op"] == "start":
        fits = (request["rows"], request["cols"]) == (ROWS, COLS)
        assert fits or "throws" not in TRAITS
        if not fits or request["walls"] or request["rules"] or request["apples"][1:]:
            reply = {"unsupported": "not my game"}
        body, apples, way = request["body"], request["apples"], STEPS[request["heading"]]
        tail = body[-1]
        if "seeded" in TRAITS:
            random.seed(1)
    elif request["op"] == "move" and len(body) < len(CELLS):
        if STEPS[request["direction"]] != [-by for by in way]:
            way = STEPS[request["direction"]]
        for part in [judge, advance] if "late" in TRAITS else [advance, judge]:
            reply = part() or reply
    elif request["op"] in ("place", "remove"):
        apples = [request["cell"]] if request["op"] == "place" else []
    elif request["op"] == "new":
        body, apples, reply = [], [], {"unsupported": "it has no opening"}
    state = {"body": body, "apples": apples} if reply.get("alive", True) else {}
    print(json.dumps({"alive": True, **state, **reply}), flush=True)
