"""`from_torch`: a PyTorch module as a compiled callable."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._arrays import ELEMENTS, NUMPY_NAMES, Buffer
from ._executable import Executable, Target, load
from ._sources import Directory, replace_files, save

if TYPE_CHECKING:
    import torch


@dataclass(frozen=True)
class Exported:
    """What all instances of a module share. The files last as long as this does."""

    files: tempfile.TemporaryDirectory[str]
    input_tree: Any
    result_tree: Any
    result_is_none: list[bool]


class TorchModule:
    """What `from_torch` gives. It takes and returns tensors as the module does, and computes no gradients."""

    def __init__(self, exported: Exported, executable: Executable) -> None:
        self._exported = exported
        self._executable = executable

    def __call__(self, *inputs: Any) -> Any:
        from torch.utils import _pytree

        leaves, tree = _pytree.tree_flatten(inputs)
        if tree != self._exported.input_tree:
            raise TypeError(f"the inputs must be nested as the examples were: {self._exported.input_tree}, not {tree}")
        tensors = map(tensor_of, self._executable["main"]._call_on_buffers([buffer_of(leaf) for leaf in leaves]))
        results = [None if is_none else next(tensors) for is_none in self._exported.result_is_none]
        return _pytree.tree_unflatten(results, self._exported.result_tree)

    def instantiate(self) -> "TorchModule":
        """The same code and weights, with the buffers that the module changes as they were when it was exported."""
        return TorchModule(self._exported, self._executable.instantiate())

    def save(self, directory: Directory) -> None:
        """Writes it as it was exported. The saved `main` takes and returns the tensors, in order."""
        replace_files(directory, lambda path: shutil.copyfile(Path(self._exported.files.name, path.name), path))


def buffer_of(tensor: "torch.Tensor") -> Buffer:
    import torch

    if not isinstance(tensor, torch.Tensor):
        raise TypeError(f"an input must be a tensor, not {type(tensor).__name__}")
    name = str(tensor.dtype).removeprefix("torch.")
    if name not in ELEMENTS:
        raise TypeError(f"a tensor of {tensor.dtype} cannot be passed")
    flat = tensor.detach().cpu().resolve_conj().resolve_neg().contiguous().as_strided((tensor.numel(),), (1,))
    return Buffer(flat.view(torch.uint8).numpy(), ELEMENTS[name], tuple(tensor.shape), False)


def tensor_of(buffer: Buffer) -> "torch.Tensor":
    import torch

    dtype = getattr(torch, NUMPY_NAMES[buffer.element])
    if buffer.data.size == 0:
        return torch.empty(buffer.shape, dtype=dtype)
    return torch.from_numpy(buffer.data).view(dtype).reshape(buffer.shape)


def from_torch(
    module: "torch.nn.Module", *example_inputs: Any, dynamic_shapes: Any = None, target: Target = "cpu", threads: int = 0
) -> TorchModule:
    """Exports a module by way of torch-mlir, and compiles it. The module stays as it is.

    The inputs are tensors, or trees of them. `dynamic_shapes` is that of `torch.export`. The buffers that the module changes
    become state, which lasts from call to call.
    """
    from ._torch_export import export

    files = tempfile.TemporaryDirectory(prefix="marlstone", ignore_cleanup_errors=True)
    program = export(module, example_inputs, dynamic_shapes)
    save(program.text, files.name)
    exported = Exported(files, program.input_tree, program.result_tree, program.result_is_none)
    del program
    return TorchModule(exported, load(files.name, target=target, threads=threads))
