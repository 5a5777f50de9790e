"""Compile and run MLIR, JAX functions and PyTorch modules, with no LLVM."""

from ._errors import Error, UnsupportedError
from ._executable import Executable, Function, Parameter, compile, load
from ._jax import JittedFunction, jit
from ._sources import opt
from ._torch import TorchModule, from_torch

__all__ = [
    "Error",
    "Executable",
    "Function",
    "JittedFunction",
    "Parameter",
    "TorchModule",
    "UnsupportedError",
    "compile",
    "from_torch",
    "jit",
    "load",
    "opt",
]
