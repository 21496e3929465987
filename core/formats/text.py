"""Bytes to text."""

from core.errors import InputError
from core.formats.unreadable import UNKNOWN_FORMAT


def decode(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return data.decode()  # ten times as fast, and most pen files are plain numbers
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"]).best()
    if match is None:
        raise InputError(UNKNOWN_FORMAT)
    return str(match)
