"""Wacom's Universal Ink Model 3.0 and 3.1: the sensor data, and not the smoothed splines."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points
from core.formats.protobuf import Message
from core.formats.recording import Recording, join_traces
from core.plurals import counted

_FIELDS = {
    b"X": "x",
    b"Y": "y",
    b"Timestamp": "time",
    b"Pressure": "pressure",
    b"Azimuth": "azimuth",
    b"Altitude": "altitude",
}
_SENSOR_DATA_ID = {"3.0": 20, "3.1": 15}
_PIXELS_A_METRE = 96 / 0.0254


@dataclass(frozen=True)
class _Channel:
    name: str
    field: str
    """Of a `Recording`. Empty for a channel that is not used."""
    resolution: float
    precision: int


def read_uim(data: bytes) -> list[Recording]:
    input_data, drawn = _contents(data)
    channels = _channels(input_data)
    traces, count, erased = [], 0, 0
    for sequence in input_data.messages(2):
        if drawn and sequence.number(3) == 0 and sequence.block(1) not in drawn:
            erased += 1
            continue
        traces.append(_trace(sequence, channels))
        check_points(count := count + len(traces[-1]["x"]))
    points = join_traces(traces)
    notes = []
    if erased:
        notes.append(
            f"The file also holds the pen's movement for {counted(erased, 'stroke')} that the "
            "document no longer shows, as after erasing. That was left out."
        )
    elif not drawn:
        notes.append("No drawn stroke names its pen data, so any erased strokes are included.")
    screen = any(
        channel.field == "x" and math.isclose(channel.resolution, _PIXELS_A_METRE, rel_tol=1e-3)
        for channel in channels.values()
    )
    if screen:
        notes.append(
            "Its metres are screen pixels at a nominal 96 an inch, so they count as pixels."
        )
        points["x"], points["y"] = (points[axis] * _PIXELS_A_METRE for axis in "xy")
    return [
        Recording(
            format="Wacom UIM",
            **points,
            y_axis="down",
            unit="px" if screen else "m",
            tick=1.0,
            angle_unit="rad",
            azimuth_zero="right",
            unused=[channel.name for channel in channels.values() if not channel.field],
            notes=notes,
        )
    ]


def _contents(data: bytes) -> tuple[Message, set[bytes]]:
    """The sensor data, and the identifiers of those sequences that a drawn stroke names."""
    chunks: dict[bytes, bytes] = {}
    at = 12
    while at + 8 <= len(data) and len(chunks) < 16 and data[at : at + 4] not in chunks:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        if at + 8 + size > len(data):
            raise InputError("its Universal Ink Model data is cut off.")
        chunks[data[at : at + 4]] = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    if b"DATA" in chunks:
        model = Message(chunks[b"DATA"])
        return Message(model.block(1)), _drawn(model.block(2), _SENSOR_DATA_ID["3.0"])

    def is_compressed(name: bytes) -> bool:
        description = 4 + 8 * (list(chunks).index(name) - 1)
        return any(chunks.get(b"HEAD", b"")[description + 4 : description + 5])

    if b"INPT" not in chunks:
        raise InputError("it holds no sensor data. Ask for a UIM file saved with the pen's input.")
    if is_compressed(b"INPT"):
        raise InputError("its sensor data is compressed. Ask for an uncompressed UIM file.")
    strokes = chunks[b"INKD"] if b"INKD" in chunks and not is_compressed(b"INKD") else b""
    return Message(chunks[b"INPT"]), _drawn(strokes, _SENSOR_DATA_ID["3.1"])


def _drawn(ink_data: bytes, field: int) -> set[bytes]:
    return {stroke.block(field) for stroke in Message(ink_data).messages(1)} - {b""}


def _channels(input_data: Message) -> dict[bytes, _Channel]:
    """Only the clock that is grouped with x and y times the pen. Others may time a sound."""
    found = {}
    for sensor in Message(input_data.block(1)).messages(5):
        groups = [
            {channel.block(2).rpartition(b"/")[2]: channel for channel in group.messages(2)}
            for group in sensor.messages(2)
        ]
        pen_is_timed = any({b"X", b"Timestamp"} <= group.keys() for group in groups)
        for group in groups:
            for name, channel in group.items():
                foreign = name == b"Timestamp" and pen_is_timed and b"X" not in group
                found[channel.block(1)] = _Channel(
                    "a second clock" if foreign else name.decode(errors="replace"),
                    "" if foreign else _FIELDS.get(name, ""),
                    channel.double(4) or 1.0,
                    min(channel.number(7), 30),
                )
    return found


def _trace(sequence: Message, channels: dict[bytes, _Channel]) -> dict[str, Any]:
    trace = {}
    for values in sequence.messages(5):
        channel = channels.get(values.block(1))
        if channel and channel.field and len(steps := values.signed(2)):
            trace[channel.field] = np.cumsum(steps) / (10.0**channel.precision * channel.resolution)
    if "x" not in trace or "y" not in trace:
        return {"x": ()}
    size = len(trace["x"])
    if len(trace["y"]) != size:
        raise InputError("a stroke has unequal numbers of x and y values.")
    trace = {field: column for field, column in trace.items() if len(column) == size}
    if "time" in trace:
        trace["time"] += sequence.number(4) / 1000
    return trace | {"contact": np.full(size, sequence.number(3) == 0)}
