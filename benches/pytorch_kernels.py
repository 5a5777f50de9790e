"""PyTorch's time for one kernel of the GPU benchmark, which calls this with `--pytorch`.

Usage: pytorch_kernels.py KERNEL SHAPES, where SHAPES is a JSON list of the inputs' shapes. It prints the median
seconds and the device, or nothing for a kernel that is not one PyTorch call.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable

import torch
from torch.nn import functional

RUNS = 5
KERNELS: dict[str, Callable[..., torch.Tensor]] = {
    "gelu": lambda x: functional.gelu(x, approximate="tanh"),
    "layernorm": lambda x, scale, bias: functional.layer_norm(x, scale.shape, scale, bias),
    "matmul": torch.matmul,
    "softmax": lambda x: torch.softmax(x, -1),
    "sum": torch.sum,
    "transpose": lambda x: x.t().contiguous(),
}


def seconds(call: Callable[[], torch.Tensor], device: str) -> float:
    if device == "cpu":
        begun = time.perf_counter()
        call()
        return time.perf_counter() - begun
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    call()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1e3


def main(name: str, shapes: str) -> None:
    kernel = KERNELS.get(name.split("_")[0])
    if kernel is None:
        return
    torch.set_float32_matmul_precision("highest")  # No TF32.
    device = "cuda" if torch.cuda.is_available() else "cpu"
    inputs = [torch.rand(shape, device=device) - 0.5 for shape in json.loads(shapes)]
    kernel(*inputs)
    print(statistics.median(seconds(lambda: kernel(*inputs), device) for _ in range(RUNS)), device)


if __name__ == "__main__":
    main(*sys.argv[1:])
