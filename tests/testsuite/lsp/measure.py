"""Prints how long `scn lsp` takes to answer after an edit. Usage: measure.py PATH-TO-SCN"""

import json
import statistics
import subprocess
import sys
import time

EDITS = 50
PAIR = """scenario "tiles {n}" {{
  game 2048
  board {{ 2 2 4 4 / . 8 . 8 / 2 . . 2 / 4 . . . }}
  move left, up
  expect board {{ 4 8 . . / 16 . . . / 8 . . . / . . . . }}
  expect score == 40
}}

scenario "snake {n}" {{
  game snake
  size 10
  apples (1,3) (4,5)
  turns 4 D, 9 L
  run
  expect length == 3
}}

"""
TEXT = "".join(PAIR.format(n=n) for n in range(500))
DOCUMENT = {"uri": "untitled:large.scn"}
server = subprocess.Popen([sys.argv[1], "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive():
    length = int(server.stdout.readline().split(b":")[1])
    server.stdout.readline()
    return json.loads(server.stdout.read(length))


def after_an_edit(version, method):
    """Seconds from the edit to the answer, or without a method to the diagnostics."""
    typed = "expect length == _" if method == "formatting" else "expect length == _\n  expect le"
    text = TEXT.replace("expect length == 3", typed, 1) + f"#{version}"
    at = {"line": 14, "character": 9}
    params = {
        "textDocument": DOCUMENT,
        "position": at,
        "range": {"start": at, "end": at},
        "context": {"diagnostics": [], "triggerKind": 1},
        "options": {"tabSize": 2, "insertSpaces": True},
    }
    change = {"textDocument": {**DOCUMENT, "version": version}, "contentChanges": [{"text": text}]}
    start, times = time.perf_counter(), {}
    send(method="textDocument/didChange", params=change)
    if method:
        send(id=version, method=f"textDocument/{method}", params=params)
    while None not in times or method not in times:
        message = receive()
        if "id" in message:
            assert message["result"], message
            times[method] = time.perf_counter() - start
        elif message["params"]["version"] == version:
            assert len(message["params"]["diagnostics"]) == typed.count("expect"), message
            times[None] = time.perf_counter() - start
    return times[method]


FIXES = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
send(id=0, method="initialize", params={"capabilities": {"textDocument": {"codeAction": FIXES}}})
receive()
send(method="initialized", params={})
opened = {**DOCUMENT, "languageId": "scn", "version": 0, "text": TEXT}
send(method="textDocument/didOpen", params={"textDocument": opened})
versions = iter(range(1, sys.maxsize))
for method in [None, "hover", "completion", "codeAction", "formatting", "documentSymbol"]:
    times = [1000 * after_an_edit(next(versions), method) for _ in range(EDITS)]
    name = method or "diagnostics"
    print(f"{name:15} median {statistics.median(times):4.0f} ms, slowest {max(times):4.0f} ms")
server.stdin.close()
server.wait()
