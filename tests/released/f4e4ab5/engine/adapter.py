"""Lets scn play the 2048 in game.py: scn run --engine "python3 adapter.py"."""

import json
import random
import sys

from game import Game

for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object] = {}
    if request["op"] in ("start", "new"):
        if request["game"] != "2048":
            print(json.dumps({"unsupported": "it is a 2048"}), flush=True)
            continue
        rules = request.get("rules", [])
        if rules not in ([], ["win-freezes"]):
            print(json.dumps({"unsupported": "it has no such rule"}), flush=True)
            continue
        random.seed(request.get("seed"))
        if request["op"] == "new":
            game = Game.new(request.get("win"))
        else:
            game = Game(request["board"], request["score"], request.get("win"))
        game.stops_at_goal = "win-freezes" in rules
        game.best_score = request.get("values", {}).get("best_score", game.score)
    elif request["op"] == "move":
        new = game.move(request["direction"])
        reply["spawned"] = [[new[0] + 1, new[1] + 1]] if new else []
    elif request["op"] == "do":  # undo.scn declares this action, and the best score
        if request["action"] != "undo":
            reply["error"] = "there is no such action"
        elif not game.undo():
            reply["error"] = "nothing to undo"
    elif request["op"] in ("place", "remove"):  # only "place" has a tile
        row, col = request["cell"]
        game.board[row - 1][col - 1] = request.get("tile", 0)
    else:
        print(json.dumps({"unsupported": "it knows no such request"}), flush=True)
        continue
    reply.update(board=game.board, score=game.score, over=game.is_over())
    reply["values"] = {"best_score": game.best_score}
    print(json.dumps(reply), flush=True)
