"""Writing a report or a bundle where the user asked for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from core.errors import InputError


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Appears whole or not at all. Enter it before the work, so that a bad path fails early."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        file = partial.open("wb")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from error
    try:
        with file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
