"""Bytes to text."""

from charset_normalizer import from_bytes

# With more encodings allowed, a short Western manifest is often taken for another.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """Nothing where the bytes are not text."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10)
    return str(max(matches, key=lambda match: match.encoding == "utf_8", default=""))


def is_unicode(data: bytes) -> bool:
    """Whether the bytes are UTF-8, or UTF-16, whose Latin letters hold zero bytes."""
    return b"\0" in data[:200] or data.decode(errors="ignore").encode() == data
