#!/usr/bin/env python3
"""Times an mlir-opt-like command beside mlir-opt 22 on large inputs, in turns, as whole processes.

  ir_speed.py --tool 'target/release/marlstone opt' [--only block,rewrite] [--scale 10] [--corpus FILE] [--keep DIR]

Needs Debian's mlir-22-tools and time. A workload counts only where both print the same text
(for `rewrite`: where the tool leaves at most 2% more lines than mlir-opt).
"""

import argparse
import gzip
import json
import math
import random
import shlex
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

PEER = shutil.which("mlir-opt-22") or "mlir-opt"


def corpus(archive: Path, scale: float) -> str:
    """Real programs of the core and tensor tiers, each in its own nested module.

    mlir-opt does not know StableHLO, and so prints it in another way. Programs that use it are left out.
    """
    cases = (json.loads(line) for line in gzip.decompress(archive.read_bytes()).splitlines())
    texts = [
        c["output"]
        for c in cases
        if c["check"] == "print"
        and c["tier"] in ("core", "tensor")
        and c["output"].lstrip("\n").count("\nmodule {") + c["output"].startswith("module {") == 1
        and "{-#" not in c["output"]
        and "distinct[" not in c["output"]
        and "hlo." not in c["output"]
    ]
    flat = subprocess.run(
        [PEER, "--split-input-file", "--allow-unregistered-dialect", "--mlir-print-local-scope"],
        input="// -----\n".join(texts),
        capture_output=True,
        check=False,
        text=True,
    ).stdout.split("// -----\n")
    return "".join(flat[i % len(flat)] for i in range(int(3 * scale * len(flat))))


def arithmetic(name: str, length: int, rng: random.Random) -> str:
    values, lines = ["%a", "%b"], []
    for i in range(length):
        if rng.random() < 0.25:
            lines.append(f"  %v{i} = arith.constant {rng.choice([0, 1, 2, 3, 7, 42])} : i32")
        else:
            op = rng.choice(["addi", "muli", "subi", "xori", "addi"])
            lines.append(f"  %v{i} = arith.{op} {rng.choice(values[-4:])}, {rng.choice(values[-12:])} : i32")
        values.append(f"%v{i}")
        if i % 16 == 15:
            lines.append(f"  memref.store %v{i}, %m[] : memref<i32>\n  %l{i} = memref.load %n[] : memref<i32>")
            values.append(f"%l{i}")
    body = "\n".join(lines)
    return f"func.func @{name}(%a: i32, %b: i32, %m: memref<i32>, %n: memref<i32>) -> i32 {{\n{body}\n  return {values[-1]} : i32\n}}\n"


def many_functions(scale: float) -> str:
    rng = random.Random(1)
    return "".join(arithmetic(f"f{i}", 200, rng) for i in range(int(1500 * scale)))


def one_block(scale: float) -> str:
    return arithmetic("f", int(300_000 * scale), random.Random(2))


def weights(scale: float) -> str:
    """A model's constants: half as hex blobs, half as decimal lists."""
    rng = random.Random(3)
    lines = []
    for i in range(max(2, int(16 * scale))):
        count = 500_000 if i % 2 else 60_000
        numbers = [rng.gauss(0, 1) for _ in range(count)]
        body = (
            f'"0x{struct.pack(f"<{count}f", *numbers).hex().upper()}"'
            if i % 2
            else f"[{', '.join(f'{x:.6e}' for x in numbers)}]"
        )
        lines.append(f"memref.global constant @w{i} : memref<{count}xf32> = dense<{body}>\n")
    return "".join(lines)


WORKLOADS: dict[str, tuple[Callable[[float], str], list[str]]] = {
    "functions": (many_functions, []),
    "block": (one_block, []),
    "weights": (weights, []),
    "rewrite": (many_functions, ["--pass-pipeline=builtin.module(func.func(canonicalize,cse))"]),
}


def measure(command: list[str], source: Path, flags: list[str], out: Path) -> tuple[float, float]:
    """Wall seconds and peak MiB; NaN where the command fails."""
    start = time.perf_counter()
    run = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command, str(source), "--allow-unregistered-dialect", *flags, "-o", str(out)],
        capture_output=True,
        check=False,
        text=True,
    )
    return (
        (time.perf_counter() - start, int(run.stderr.split()[-1]) / 1024)
        if run.returncode == 0
        else (math.nan, math.nan)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tool", default="target/release/marlstone opt")
    parser.add_argument("--only", help="the workloads to run, separated by commas")
    parser.add_argument("--corpus", type=Path, help="the conformance cases, text.jsonl.gz; adds the workload `corpus`")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="leave the inputs in this folder, for profiling")
    parser.add_argument("--min-speedup", type=float, default=0, help="exit 1 if any workload's ratio is less")
    options = parser.parse_args()

    workloads = dict(WORKLOADS)
    if options.corpus:
        workloads["corpus"] = (partial(corpus, options.corpus), [])
    names = options.only.split(",") if options.only else list(workloads)
    if unknown := [name for name in names if name not in workloads]:
        parser.error(f"no workload `{unknown[0]}`; there are {', '.join(WORKLOADS)}, and with --corpus, corpus")

    speedups = {}
    print(
        f"{'workload':10}{'MB':>7}{'mlir-opt s':>12}{'tool s':>9}{'speed-up':>10}{'mlir-opt MiB':>14}{'tool MiB':>10}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        theirs, ours = Path(scratch, "theirs.out"), Path(scratch, "ours.out")
        for name in names:
            make, flags = workloads[name]
            source = folder / f"{name}.mlir"
            source.write_text(make(options.scale))
            runs = [
                (*measure([PEER], source, flags, theirs), *measure(shlex.split(options.tool), source, flags, ours))
                for _ in range(options.runs)
            ]
            peer_s, peer_mib, tool_s, tool_mib = (statistics.median(column) for column in zip(*runs))
            same = not math.isnan(peer_s + tool_s) and (
                ours.read_bytes().count(b"\n") <= 1.02 * theirs.read_bytes().count(b"\n")
                if flags
                else ours.read_bytes() == theirs.read_bytes()
            )
            speedups[name] = statistics.median(run[0] / run[2] for run in runs) if same else 0
            print(
                f"{name:10}{source.stat().st_size / 1e6:7.1f}{peer_s:12.3f}{tool_s:9.3f}{speedups[name]:9.1f}x"
                f"{peer_mib:14.0f}{tool_mib:10.0f}{'' if same else '  failed, or output differs'}",
                flush=True,
            )
    print("speed-up: " + ", ".join(f"{name} {ratio:.1f}x" for name, ratio in speedups.items()))
    return int(min(speedups.values()) < max(options.min_speedup, 1e-9))


if __name__ == "__main__":
    sys.exit(main())
