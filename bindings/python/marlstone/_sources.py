"""Programs as text, bytecode and files."""

import os
import shlex
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from . import _native

Source: TypeAlias = str | bytes | os.PathLike[str]
Directory: TypeAlias = str | os.PathLike[str]

PROGRAM_FILE = "program.mlirbc"
WEIGHTS_FILE = "weights.safetensors"


def read(source: Source) -> tuple[str, bytes]:
    """The name for locations, and the contents."""
    if isinstance(source, os.PathLike):
        return os.fspath(source), Path(source).read_bytes()
    return "<source>", source.encode() if isinstance(source, str) else source


def opt(source: Source, flags: str | Sequence[str] = ()) -> str | bytes:
    """Runs `marlstone opt` on MLIR text, bytecode or a `Path`. It gives text, or bytes with `--emit-bytecode`."""
    arguments = shlex.split(flags) if isinstance(flags, str) else list(flags)
    output, is_bytecode, diagnostics, log = _native.opt(read(source), arguments)
    for diagnostic in diagnostics:
        warnings.warn(diagnostic, stacklevel=2)
    sys.stderr.write(log)
    return output if is_bytecode else output.decode()


def save(source: Source, directory: Directory) -> None:
    """Writes a program as bytecode, and its large constants beside it."""
    program, weights = _native.split_weights(read(source))
    contents = {PROGRAM_FILE: program, WEIGHTS_FILE: weights}
    replace_files(directory, lambda path: path.write_bytes(contents[path.name]))


def replace_files(directory: Directory, write: Callable[[Path], object]) -> None:
    """The two files take their places only once both are whole, and a program that has the old weights mapped keeps them."""
    Path(directory).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=directory) as drafts:
        for name in (WEIGHTS_FILE, PROGRAM_FILE):
            write(Path(drafts, name))
        for name in (WEIGHTS_FILE, PROGRAM_FILE):
            Path(drafts, name).replace(Path(directory, name))
