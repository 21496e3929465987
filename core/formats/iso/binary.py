"""The full binary format of ISO/IEC 19794-7, in its 2007 and 2014 layouts."""

import re
from dataclasses import dataclass

import numpy as np

from core.errors import InputError
from core.formats.iso.channels import to_recording
from core.formats.limits import check_points, check_samples
from core.formats.recording import Recording
from core.formats.unreadable import unknown_layout
from core.ink.sample import Floats

RECORD_START = re.compile(rb"SDI\0[ \d]\d\d\0")

_CHANNELS = "X Y Z VX VY AX AY T DT F S TX TY A E R".split()  # noqa: SIM905
_SIGNED = {"X", "Y", "VX", "VY", "AX", "AY", "TX", "TY"}
_HAS_SCALE, _CONSTANT, _TREND_REMOVED = 0x80, 0x04, 0x02
_OTHER_FIELDS = (0x40, 0x20, 0x10, 0x08)


@dataclass
class _Cursor:
    data: bytes
    at: int

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.data) - self.at:
            raise InputError(
                "its ISO 19794-7 record announces more data than follows. It is cut off, or "
                "not a layout that InkTrace knows."
            )
        self.at += size
        return self.data[self.at - size : self.at]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "big")


def read_iso(data: bytes) -> list[Recording]:
    """Every record in the data, wherever a wrapper has put it."""
    recordings: list[Recording] = []
    cursor = _Cursor(data, 0)
    while start := RECORD_START.search(data, cursor.at):
        cursor.at = start.end()
        version = start[0][4:7].decode()
        notes = []
        if start.start() and not recordings:
            notes.append(f"The record begins at byte {start.start()}, inside a wrapper.")
        if version in (" 10", "010"):
            recordings.append(_representation(cursor, "2007", notes))
        else:
            recordings += _record_2014(cursor, version, notes)
        check_samples(len(recordings))
    if not recordings:
        raise InputError(
            "InkTrace finds no ISO 19794-7 record in the full format in it. Ask for one."
        )
    return recordings


def _record_2014(cursor: _Cursor, version: str, notes: list[str]) -> list[Recording]:
    known = version == "020"
    if not known:
        notes.append(f"Version “{version}” is unknown; the 2014 layout fitted it and was used.")
    end = cursor.at - 8 + cursor.number(4)
    count = cursor.number(2)
    check_samples(count)
    cursor.take(1)
    recordings = []
    for _ in range(count):
        stop = cursor.at + cursor.number(4)
        cursor.take(14)  # time of capture and device
        cursor.take(5 * cursor.number(1))  # quality blocks
        recordings.append(_representation(cursor, "2014", list(notes)))
        if cursor.at < len(cursor.data):
            cursor.take(cursor.number(2))  # the vendor's own data
        if not known and cursor.at != stop:
            break
    if not known and cursor.at != end:
        raise InputError(
            f"it is ISO 19794-7 of an unknown version (“{version}”). Ask for the 2014 edition."
        )
    return recordings


def _representation(cursor: _Cursor, edition: str, notes: list[str]) -> Recording:
    included = cursor.number(2)
    stored, scales = [], {}
    for name in (name for i, name in enumerate(_CHANNELS) if included & (0x8000 >> i)):
        flags = cursor.number(1)
        if flags & _HAS_SCALE:
            exponent, fraction = divmod(cursor.number(2), 2048)
            scales[name] = (1 + fraction / 2048) * 2.0 ** (exponent - 16)
        cursor.take(2 * sum(bool(flags & field) for field in _OTHER_FIELDS))
        if flags & _TREND_REMOVED:
            notes.append(f"The producer removed the linear trend from {name}.")
        if not flags & _CONSTANT:
            stored.append(name)
    if edition == "2007":
        cursor.take(2)  # reserved, and whether vendor data follows
    count = cursor.number(3)
    check_points(count)
    return to_recording(f"ISO 19794-7:{edition}", _values(cursor, stored, count), scales, notes)


def _values(cursor: _Cursor, stored: list[str], count: int) -> dict[str, Floats]:
    if not stored:
        return {}
    start = cursor.at
    # The tip switch takes one byte, but a faulty producer gives it two.
    for switch in ("u1", ">u2"):
        layout = np.dtype([(name, switch if name == "S" else ">u2") for name in stored])
        cursor.at = start
        points = np.frombuffer(cursor.take(count * layout.itemsize), layout)
        if "S" not in stored or len(set(np.unique(points["S"]).tolist()) - {0}) <= 1:
            return {name: points[name] - (32768.0 if name in _SIGNED else 0.0) for name in stored}
    raise unknown_layout("It begins as ISO 19794-7, but its tip switch is neither on nor off.")
