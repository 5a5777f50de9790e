"""Times `marlstone lsp` from an edit of a 10 MB file to its diagnostics, and reports the server's memory.

python benches/language_server.py target/release/marlstone
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

URI = "file:///large.mlir"
EDITS = 40


def function(index: int) -> str:
    body = "".join(f"  %v{n + 1} = arith.addi %v{n}, %v{n // 2} : i32\n" for n in range(200))
    return f"func.func @f{index}(%v0: i32) -> i32 {{\n{body}  return %v200 : i32\n}}\n"


class Server:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method: str, params: object, **more: int) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def resident_mib(self) -> int:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) // 256


def main() -> None:
    text = "".join(function(index) for index in range(1280))
    server = Server(sys.argv[1])
    server.send("initialize", {"capabilities": {}}, id=1)
    server.receive()
    server.send("initialized", {})
    server.send("textDocument/didOpen", {"textDocument": {"uri": URI, "version": 0, "text": text}})
    server.receive()

    # One operation in the middle is misspelled, mended, made invalid, and mended.
    line = 640 * 203 + 1
    spellings = ["arith.adxx", "arith.addi", "arith.addf", "arith.addi"]
    place = {"start": {"line": line, "character": 8}, "end": {"line": line, "character": 18}}
    seconds, memory = [], []
    for edit in range(EDITS):
        changes = [{"range": place, "text": spellings[edit % 4]}]
        start = time.perf_counter()
        server.send("textDocument/didChange", {"textDocument": {"uri": URI, "version": edit + 1}, "contentChanges": changes})
        errors = server.receive()["params"]["diagnostics"]
        seconds.append(time.perf_counter() - start)
        memory.append(server.resident_mib())
        assert len(errors) == 1 - edit % 2, errors
    server.process.kill()
    print(f"{len(text) / 1e6:.1f} MB: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"MiB after 10 edits {memory[9]}, after {EDITS} edits {memory[-1]}")


if __name__ == "__main__":
    main()
