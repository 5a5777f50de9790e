"""NumPy's arrays in the form that crosses to the native half."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

NUMPY_NAMES = {
    "i1": "bool",
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    "bf16": "bfloat16",
    "complex<f32>": "complex64",
    "complex<f64>": "complex128",
}
ELEMENTS = {name: element for element, name in NUMPY_NAMES.items()}


class Buffer(NamedTuple):
    """The bytes of an array in row-major order."""

    data: NDArray[np.uint8]
    element: str
    shape: tuple[int, ...]
    is_written: bool


def dtype_of(element: str) -> np.dtype[Any]:
    if element == "bf16":
        import ml_dtypes

        dtype: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
        return dtype
    return np.dtype(NUMPY_NAMES[element])


def as_array(value: object, element: str) -> Array:
    """Python's own numbers and lists take the element type that is wanted. An array keeps its own."""
    array = np.asarray(value)
    if not isinstance(value, bool | int | float | complex | list | tuple) or isinstance(value, np.generic):
        return array
    wanted = dtype_of(element)
    kinds = {"b": "b", "i": "biu", "u": "biu", "c": "biufc"}.get(wanted.kind, "biuf")
    return np.array(value, wanted) if array.dtype.kind in kinds or array.size == 0 else array


def is_plain(array: Array) -> bool:
    return array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative


def buffer_of(array: Array, is_written: bool = False) -> Buffer:
    """It is a copy unless the array is plain."""
    if array.dtype.name not in ELEMENTS:
        raise TypeError(f"an array of {array.dtype} cannot be passed")
    if not is_plain(array):
        array = np.array(array, array.dtype.newbyteorder("="), order="C")
    return Buffer(array.reshape(-1).view(np.uint8), ELEMENTS[array.dtype.name], array.shape, is_written)


def array_of(buffer: Buffer) -> Array:
    return buffer.data.view(dtype_of(buffer.element)).reshape(buffer.shape)
