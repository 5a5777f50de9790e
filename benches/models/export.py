#!/usr/bin/env python3
"""Exports real models as their users would, for model_speed.py. It takes about 5 minutes and 5 GB.

  export.py DIRECTORY [MODEL-ROUTE]...

DIRECTORY/MODEL-ROUTE gets program.mlir, inputs and results; DIRECTORY/MODEL.peers gets the model for ONNX Runtime and
PyTorch. Routes: linalg and tosa (torch-mlir), jax (StableHLO), onnx (a published file, through torch-mlir).
docs/performance.md says what to install.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

LABELS = [
    "resnet18-linalg",
    "resnet18-tosa",
    "resnet18-jax",
    "mobilenet-linalg",
    "mobilenet-tosa",
    "minilm-linalg",
    "minilm-jax",
    "minilm_any_length-linalg",
    "minilm_int8-onnx",
    "whisper-linalg",
    "gpt2_prompt-linalg",
    "gpt2_step-jax",
    "smollm2_step_f16-linalg",
]
ONNX_TO_LINALG = (
    "builtin.module(torch-onnx-to-torch-backend-pipeline,torch-backend-to-linalg-on-tensors-backend-pipeline)"
)


def save(folder: Path, inputs: Iterable[Any], outputs: Iterable[Any] = ()) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stem, arrays in (("in", inputs), ("out", outputs)):
        for index, array in enumerate(arrays):
            np.save(folder / f"{stem}{index}.npy", np.asarray(array))


def from_torch(name: str, route: str, case: Path, peers: Path) -> None:
    import torch
    import torch_models
    from torch_mlir import fx

    model = torch_models.load(name)
    save(case, model.inputs, torch.utils._pytree.tree_leaves(model.module(*model.inputs)))
    form = {"linalg": "linalg-on-tensors", "tosa": "tosa"}[route]
    module = fx.export_and_import(model.module, *model.inputs, dynamic_shapes=model.dynamic, output_type=form)
    with open(case / "program.mlir", "w") as file:
        module.operation.print(file=file)
    if not peers.exists():
        save(peers, model.inputs)
        torch.export.save(torch.export.export(model.module, model.inputs), peers / "model.pt2")
        torch.onnx.export(model.module, model.inputs, peers / "model.onnx", dynamic_shapes=model.dynamic, verbose=False)


def from_jax(name: str, _: str, case: Path, __: Path) -> None:
    import jax
    import jax_models

    function, inputs = jax_models.MODELS[name]()
    save(case, inputs, jax.tree.leaves(jax.jit(function)(*inputs)))
    (case / "program.mlir").write_text(jax.jit(function).lower(*inputs).as_text())


def from_onnx(_: str, __: str, case: Path, peers: Path) -> None:
    """The results are those of ONNX Runtime without its rewrites, which round differently."""
    import onnxruntime
    from huggingface_hub import hf_hub_download

    ids = np.random.default_rng(0).integers(1000, 30000, (1, 128))
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    save(peers, inputs.values())
    model = shutil.copyfile(
        hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"), peers / "model.onnx"
    )
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    save(case, inputs.values(), onnxruntime.InferenceSession(model, options).run(None, inputs))
    tools, program = Path(sys.executable).parent, case / "program.mlir"
    subprocess.run(
        [tools / "torch-mlir-import-onnx", model, "--opset-version=17", "-o", peers / "imported.mlir"], check=True
    )
    subprocess.run(
        [tools / "torch-mlir-opt", peers / "imported.mlir", f"--pass-pipeline={ONNX_TO_LINALG}", "-o", program],
        check=True,
    )
    (peers / "imported.mlir").unlink()


def main(directory: str, *labels: str) -> None:
    for label in labels or LABELS:
        name, route = label.split("-")
        if not Path(directory, label, "program.mlir").exists():
            exporter = {"jax": from_jax, "onnx": from_onnx}.get(route, from_torch)
            exporter(name, route, Path(directory, label), Path(directory, f"{name}.peers"))
            print(label, flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
