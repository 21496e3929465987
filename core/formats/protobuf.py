"""The Protocol Buffers wire format, as far as the Universal Ink Model needs it."""

import itertools
import struct
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points, check_strokes
from core.ink.sample import Integers

_UNKNOWN = "its data does not follow the Universal Ink Model as InkTrace knows it."
_FIXED_SIZES = {1: 8, 5: 4}


class Message:
    """Fields by number. An absent field is zero or empty."""

    def __init__(self, data: bytes) -> None:
        self._numbers: dict[int, int] = {}
        self._blocks: dict[int, list[bytes]] = defaultdict(list)
        at = 0
        for count in itertools.count():
            if at >= len(data):
                break
            check_strokes(count // 2)
            key, at = _varint(data, at)
            number, kind = divmod(key, 8)
            if not number or kind not in (0, 1, 2, 5):
                raise InputError(_UNKNOWN)
            if kind == 0:
                self._numbers[number], at = _varint(data, at)
                continue
            size, at = _varint(data, at) if kind == 2 else (_FIXED_SIZES[kind], at)
            if at + size > len(data):
                raise InputError(_UNKNOWN)
            self._blocks[number].append(data[at : at + size])
            at += size

    def number(self, field: int) -> int:
        return self._numbers.get(field, 0)

    def block(self, field: int) -> bytes:
        return b"".join(self._blocks[field])

    def double(self, field: int) -> float:
        return struct.unpack("<d", self.block(field) or bytes(8))[0]

    def messages(self, field: int) -> Iterator["Message"]:
        return map(Message, self._blocks[field])

    def signed(self, field: int) -> Integers:
        """A packed run of zigzag-coded integers."""
        data = np.frombuffer(self.block(field), np.uint8)
        if not len(data):
            return np.zeros(0, np.int64)
        check_points(len(data) // 10)
        ends = np.flatnonzero(data < 0x80)
        check_points(len(ends))
        if data[-1] >= 0x80:
            raise InputError(_UNKNOWN)
        starts = np.append(0, ends[:-1] + 1)
        shifts = 7 * (np.arange(len(data)) - np.repeat(starts, ends - starts + 1))
        coded = np.add.reduceat((data & 0x7F).astype(np.int64) << shifts, starts)
        return (coded >> 1) ^ -(coded & 1)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for i, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << (7 * i)
        if byte < 0x80:
            return value, at + i + 1
    raise InputError(_UNKNOWN)
