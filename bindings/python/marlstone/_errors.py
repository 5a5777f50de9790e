"""The exceptions that the native half raises."""

from collections.abc import Sequence


class Error(Exception):
    """A program was refused, or a call failed. The location is None where there is none."""

    def __init__(self, message: str, position: tuple[str, int, int] | None = None, notes: Sequence[str] = ()) -> None:
        super().__init__(message, position, notes)
        self.message = message
        self.file: str | None = position[0] if position else None
        self.line: int | None = position[1] if position else None
        self.column: int | None = position[2] if position else None
        self.notes = list(notes)

    def __str__(self) -> str:
        place = "" if self.file is None else f"{self.file}:{self.line}:{self.column}: "
        return "\n".join([place + self.message, *self.notes])


class UnsupportedError(Error):
    """The program may well be valid, but this target cannot compile it."""
