"""Compiled programs and their functions."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _native
from ._arrays import Array, Buffer, array_of, as_array, buffer_of, is_plain
from ._sources import PROGRAM_FILE, WEIGHTS_FILE, Directory, Source, read

Target: TypeAlias = Literal["cpu", "gpu"]


@dataclass(frozen=True)
class Parameter:
    """An argument or a result. A dynamic size is None, and so is the shape of an unranked one."""

    type: str
    element: str
    shape: tuple[int | None, ...] | None


def parameter(text: str, element: str, shape: list[int | None] | None) -> Parameter:
    return Parameter(text, element, None if shape is None else tuple(shape))


class Function:
    """A compiled function. It works on the arrays where they lie, and other threads run meanwhile."""

    def __init__(self, owner: _native.Executable, signature: "_native._Signature") -> None:
        self.name, arguments, results = signature
        self.arguments = tuple(parameter(*described) for described, _ in arguments)
        self.results = tuple(parameter(*described) for described, _ in results)
        self._owner = owner
        self._may_change = [may_change for _, may_change in arguments]
        self._donors = [donor for _, donor in results]

    def __call__(self, *arguments: object, out: Array | Sequence[Array | None] | None = None) -> Any:
        """Gives an array for one result, a tuple for several, and None for none. `out` has the arrays to fill."""
        if len(arguments) != len(self.arguments):
            raise TypeError(f"{self!r} takes {len(self.arguments)} arguments, but got {len(arguments)}")
        arrays = [as_array(value, wanted.element) for value, wanted in zip(arguments, self.arguments, strict=True)]
        changes = [may and array.flags.writeable for may, array in zip(self._may_change, arrays, strict=True)]
        buffers = [buffer_of(array, is_written) for array, is_written in zip(arrays, changes, strict=True)]

        results = self._check_outputs(out)
        outputs: list[Buffer | bool] = []
        for index, (result, donor) in enumerate(zip(results, self._donors, strict=True)):
            if result is None and donor is not None and changes[donor]:
                results[index] = arrays[donor]
                outputs.append(False)
            else:
                outputs.append(True if result is None else buffer_of(result, is_written=True))

        for index, returned in enumerate(self._call(buffers, outputs)):
            if returned is not None:
                results[index] = array_of(returned)
        for array, buffer in zip(arrays, buffers, strict=True):
            if buffer.is_written and not is_plain(array):
                array[...] = array_of(buffer)
        return results[0] if len(results) == 1 else tuple(results) or None

    def _check_outputs(self, out: Array | Sequence[Array | None] | None) -> list[Array | None]:
        if out is None:
            return [None] * len(self.results)
        outputs: list[Array | None] = [out] if isinstance(out, np.ndarray) else [*out]
        if len(outputs) != len(self.results):
            raise TypeError(f"{self!r} returns {len(self.results)} results, but got {len(outputs)} outputs")
        if not all(array is None or is_plain(array) and array.flags.writeable for array in outputs):
            raise ValueError("an output must be a writeable array in row-major order")
        return outputs

    def _call(self, arguments: Sequence[Buffer], outputs: Sequence[Buffer | bool]) -> list[Buffer | None]:
        """Each output is the memory to fill, or whether the result is wanted in new memory."""
        returned = self._owner.call(self.name, list(arguments), list(outputs))
        return [
            None if tensor is None else Buffer(np.asarray(tensor), result.element, tuple(tensor.shape), False)
            for tensor, result in zip(returned, self.results, strict=True)
        ]

    def _call_on_buffers(self, arguments: Sequence[Buffer]) -> list[Buffer]:
        return [buffer for buffer in self._call(arguments, [True] * len(self.results)) if buffer is not None]

    def __repr__(self) -> str:
        arguments, results = (", ".join(it.type for it in items) for items in (self.arguments, self.results))
        return f"@{self.name}({arguments}) -> ({results})"


class Executable:
    """A compiled module. Calling it calls `main`, or else its only public function; `executable["name"]` is any other."""

    def __init__(self, native: _native.Executable) -> None:
        self._native = native
        self.functions: Mapping[str, Function] = {it[0]: Function(native, it) for it in native.signatures()}

    def __getitem__(self, name: str) -> Function:
        return self.functions[name]

    def __call__(self, *arguments: object, out: Array | Sequence[Array | None] | None = None) -> Any:
        return self[self._native.default_entry()](*arguments, out=out)

    def instantiate(self) -> "Executable":
        """The same code and weights, with mutable globals of its own, at their initial values."""
        return Executable(self._native.instantiate())


def compile(
    source: Source,
    *,
    weights: bytes | str | os.PathLike[str] | None = None,
    target: Target = "cpu",
    entries: Sequence[str] = (),
    threads: int = 0,
    donate: Mapping[str, Mapping[int, int]] | None = None,
) -> Executable:
    """Compiles MLIR text, bytecode or a `Path`.

    `weights` is a safetensors file or its contents. `entries` names the functions to compile, in place of the public ones.
    `threads` is the most that a call may use, and 0 means one for each core. `donate={"step": {1: 0}}` lets the function
    `step` compute its result 0 in the array that is its argument 1.
    """
    donations = [(name, argument, result) for name, pairs in (donate or {}).items() for argument, result in pairs.items()]
    file = os.fspath(weights) if isinstance(weights, os.PathLike) else weights
    settings: _native._Settings = {"target": target, "entries": list(entries), "threads": threads, "donations": donations}
    return Executable(_native.compile(read(source), file, settings))


def load(directory: Directory, *, target: Target = "cpu", threads: int = 0) -> Executable:
    """Compiles what a `save` has written. It needs neither JAX nor PyTorch."""
    return compile(Path(directory, PROGRAM_FILE), weights=Path(directory, WEIGHTS_FILE), target=target, threads=threads)
