"""Speaks scn's protocol for the adapter of any game. There is nothing to edit here.

From the moment of its import, all that the game or its children print goes to standard error.
"""

from __future__ import annotations

import json
import os
import random
import sys
from typing import Any, Callable, Dict

Json = Dict[str, Any]

_requests = os.fdopen(os.dup(0), encoding="utf-8")
_replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr

# For each request in a game: the adapter's method, the fields that it gets, and where its result goes.
_STEPS = {
    "move": (["direction"], "spawned"),
    "place": (["cell", "tile"], None),
    "remove": (["cell"], None),
    "do": (["action", "args"], "spawned"),
    "ask": (["reading", "args"], "value"),
}


class Refused(Exception):
    """Fails the scenario with this text, unless that says `expect refused`."""


class Unsupported(Exception):
    """The game does not play this, such as a board of another size."""


def serve(game: str, make: Callable[[], Any], takes_rules: bool = False) -> None:
    """Answers requests until the input ends. Each game gets an adapter from `make`."""
    adapter = None
    for line in _requests:
        request = json.loads(line)
        starts = request["op"] in ("start", "new")
        try:
            if starts:
                _admit(request, game, takes_rules)
                adapter = make()
                reply = _method(adapter, request["op"])(request) or {}
            else:
                reply = _step(adapter, request)
            reply = {**reply, **_method(adapter, "state")()}
        except Unsupported as why:
            reply = {"unsupported": str(why) or "it does not play this"}
        except Refused as why:
            # With the state, a check can see that the refused step changed nothing.
            state = {} if starts else _method(adapter, "state")()
            reply = {"error": str(why) or "refused", **state}
        print(json.dumps(reply, default=_plain), file=_replies, flush=True)


def _admit(request: Json, game: str, takes_rules: bool) -> None:
    if request["game"] != game:
        raise Unsupported(f"it plays only {game}")
    if not takes_rules and (request.get("rules") or "win" in request):
        raise Unsupported("it has no choice of rules")
    if "seed" in request:
        random.seed(request["seed"])


def _step(adapter: Any, request: Json) -> Json:
    if request["op"] not in _STEPS:
        raise Unsupported(f"it knows no `{request['op']}`")
    fields, result = _STEPS[request["op"]]
    arguments = [request[field] for field in fields if field in request]
    value = _method(adapter, request["op"])(*arguments)
    return {result: value} if result and value is not None else {}


def _method(adapter: Any, name: str) -> Any:
    if not hasattr(adapter, name):
        raise Unsupported(f"the adapter has no {name}()")
    return getattr(adapter, name)


def _plain(value: Any) -> Any:
    """Lets a reply hold NumPy's arrays and numbers, sets and deques."""
    return value.tolist() if hasattr(value, "tolist") else list(value)
