from typing import Any, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray

_Program: TypeAlias = tuple[str, bytes]
_Array: TypeAlias = tuple[NDArray[np.uint8], str, tuple[int, ...], bool]
_Described: TypeAlias = tuple[str, str, list[int | None] | None]
_Signature: TypeAlias = tuple[str, list[tuple[_Described, bool]], list[tuple[_Described, int | None]]]

class _Settings(TypedDict):
    target: str
    entries: list[str]
    threads: int
    donations: list[tuple[str, int, int]]

@final
class _Returned:
    @property
    def shape(self) -> list[int]: ...
    @property
    def __array_interface__(self) -> dict[str, Any]: ...

@final
class Executable:
    def default_entry(self) -> str: ...
    def signatures(self) -> list[_Signature]: ...
    def instantiate(self) -> Executable: ...
    def call(self, name: str, arguments: list[_Array], outputs: list[_Array | bool]) -> list[_Returned | None]: ...

def compile(program: _Program, weights: bytes | str | None, settings: _Settings) -> Executable: ...
def opt(program: _Program, flags: list[str]) -> tuple[bytes, bool, list[str], str]: ...
def split_weights(program: _Program) -> tuple[bytes, bytes]: ...
