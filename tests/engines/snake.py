"""A Snake whose limits, rules and bugs are named on the command line, as `name` or `name=number`."""

import json
import sys
from typing import Any

OPTIONS = {word.split("=")[0]: int(word.partition("=")[2] or 1) for word in sys.argv[1:]}
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
Json = dict[str, Any]


def start(request: Json) -> Json:
    size = [OPTIONS.get(side, request[side]) for side in ("rows", "cols")]
    for declined, why in [
        (size != [request["rows"], request["cols"]] and "heedless" not in OPTIONS, "wrong board"),
        (request["rules"] and "heedless" not in OPTIONS, "no rules"),
        (request["walls"] and "narrow" in OPTIONS, "no walls"),
        (len(request["apples"]) > 1 and "narrow" in OPTIONS, "one apple"),
        (len(request["body"]) < 3 and "narrow" in OPTIONS, "three cells"),
    ]:
        if declined:
            return {"unsupported": why}
    game.clear()
    game.update(request, size=size, owed=0, hunger=0)
    return {}


def move(direction: str) -> Json:
    body, (down, right) = game["body"], STEPS[direction]
    head = [body[0][0] + down, body[0][1] + right]
    if "wrap" in OPTIONS:
        head = [(at - 1) % side + 1 for at, side in zip(head, game["size"])]
    if body[1:2] == [head] and "narrow" in OPTIONS:
        return {"unsupported": "it only turns left and right"}
    game["hunger"] += 1
    if game["hunger"] == OPTIONS.get("starves"):
        return {"alive": False, "death": "hunger"}
    inside = all(1 <= at <= side for at, side in zip(head, game["size"]))
    if not inside or head in game["walls"]:
        return {"alive": False, "death": "self" if "wrong-death" in OPTIONS else "wall"}
    if head in (body[:-1] if "tail-free" in OPTIONS and not game["owed"] else body):
        return {"alive": False, "death": "self"}
    game["ate"] = head in game["apples"]
    if game["ate"]:
        game["owed"] += OPTIONS.get("grow", 1)
        if "apple-stays" not in OPTIONS:
            game["apples"].remove(head)
    game["body"] = [head, *(body if game["owed"] else body[:-1])]
    game["owed"] = max(game["owed"] - 1, 0)
    return {}


def spawn(alive: bool) -> Json:
    """Every so many ticks, or with no apple left, on the last free cell. The dead take up none."""
    rows, cols = game["size"]
    taken = game["walls"] + game["apples"] + (game["body"] if alive else [])
    cells = ([row, col] for row in range(rows, 0, -1) for col in range(cols, 0, -1))
    if "refills" in OPTIONS:
        is_due = alive and game["ate"] and not game["apples"]
    else:
        is_due = game["hunger"] % OPTIONS["spawns-every"] == 0
    spawned = [cell for cell in cells if cell not in taken][:is_due]
    game["apples"] += spawned
    return {"apples": game["apples"], "spawned": spawned}


def place(cell: list[int]) -> Json:
    if "no-place" in OPTIONS or (game["apples"] and "narrow" in OPTIONS):
        return {"unsupported": "no apple can be placed"}
    if OPTIONS.pop("slips-once", 0):
        return {"error": "it slipped"}
    game["apples"].append(cell)
    return {}


game: Json = {}
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "start":
        reply = start(request)
    elif request["op"] == "move":
        reply = move(request["direction"])
    elif request["op"] == "place":
        reply = place(request["cell"])
    elif request["op"] == "remove":
        game["apples"].remove(request["cell"])
        reply = {}
    else:
        reply = {"unsupported": "no such request"}
    reply = reply or {"alive": True, "body": game["body"], "apples": game["apples"]}
    if request["op"] == "move" and OPTIONS.keys() & {"spawns-every", "refills"}:
        reply |= spawn(reply["alive"])
    print(json.dumps(reply), flush=True)
