"""A Snake with every optional rule, written apart from the built-in one. `--ignore` drops them."""

import json
import sys

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def beside(game, direction, sign=1):
    row, col = (at + sign * by for at, by in zip(game["body"][0], STEPS[direction]))
    if "wrap" in game["rules"]:
        return [(row - 1) % game["rows"] + 1, (col - 1) % game["cols"] + 1]
    return [row, col]


def move(game, direction):
    """The body always lists the cells to come as repeats of its last. Returns a cause of death."""
    rules, body = game["rules"], game["body"]
    if "full-wins" in rules and len(body) + len(game["walls"]) >= game["rows"] * game["cols"]:
        return None
    head, back = beside(game, direction), beside(game, direction, -1)
    if "no-u-turn" in rules:
        if [-by for by in STEPS[direction]] != list(STEPS[game["heading"]]):
            game["heading"] = direction
        elif "reverse-stalls" in rules:
            return None
        head = beside(game, game["heading"])
    elif head in body[1:2] and back != head:
        if "reverse-stalls" in rules:
            return None
        if "no-reverse" in rules:
            head = back
    if head in game["walls"] or not (0 < head[0] <= game["rows"] and 0 < head[1] <= game["cols"]):
        return "wall"
    tail_is_safe = "tail-free" in rules or ("tail-follow" in rules and len(body) > 2)
    if head in (body[:-1] if tail_is_safe else body):
        return "self"
    cells = next((int(rule[5:]) for rule in rules if rule.startswith("grow ")), 1)
    meal = cells * (head in game["apples"])
    game["apples"] = [apple for apple in game["apples"] if apple != head]
    if "grow-late" in rules or "grow-stacked" in rules:
        body = [head, *body[:-1]]
        game["body"] = body + body[-1:] * meal
    else:
        game["body"] = [head, *body, *body[-1:] * meal][:-1]
    return None


for line in sys.stdin:
    request, death = json.loads(line), None
    if request["op"] == "start":
        game = request
        game["rules"] = [] if "--ignore" in sys.argv else game["rules"]
    elif request["op"] == "move":
        death = move(game, request["direction"])
    else:
        game["apples"].append(request["cell"])
    body = game["body"]
    if "grow-stacked" not in game["rules"]:
        body = body[: body.index(body[-1]) + 1]
    reply = {"alive": not death, "death": death, "body": body, "apples": game["apples"]}
    print(json.dumps(reply), flush=True)
