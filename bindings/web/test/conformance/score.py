#!/usr/bin/env python3
"""Scores the npm package with a conformance script, which would otherwise start a process for each case.

  score.py node ../shared/conformance/text.py --check print
  score.py chromium ../shared/conformance/execute.py --group models --target gpu
"""

import json
import runpy
import subprocess
import sys
import threading
from pathlib import Path


def main() -> None:
    engine, script, *flags = sys.argv[1:]
    command = ["node", str(Path(__file__).with_name("server.js")), engine]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        lock = threading.Lock()

        def run(words: list[str], input: str = "", **_: object) -> subprocess.CompletedProcess[str]:
            with lock:
                print(json.dumps({"words": words[1:], "input": input}), file=server.stdin, flush=True)
                return subprocess.CompletedProcess(words, **json.loads(server.stdout.readline()))

        subprocess.run = run
        sys.argv = [script, *flags]
        runpy.run_path(script, run_name="__main__")


main()
