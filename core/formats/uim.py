"""Wacom's Universal Ink Model 3.0 and 3.1: the sensor data, and not the smoothed splines."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points
from core.formats.protobuf import Message
from core.formats.recording import Recording, join_traces

_FIELDS = {
    b"X": "x",
    b"Y": "y",
    b"Timestamp": "time",
    b"Pressure": "pressure",
    b"Azimuth": "azimuth",
    b"Altitude": "altitude",
}
_PIXELS_A_METRE = 96 / 0.0254


@dataclass(frozen=True)
class _Channel:
    field: str
    resolution: float
    precision: int


def read_uim(data: bytes) -> list[Recording]:
    input_data = _input_data(data)
    channels = _channels(input_data)
    traces, count = [], 0
    for sequence in input_data.messages(2):
        traces.append(_trace(sequence, channels))
        check_points(count := count + len(traces[-1]["x"]))
    points = join_traces(traces)
    notes = []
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
            notes=notes,
        )
    ]


def _input_data(data: bytes) -> Message:
    chunks: dict[bytes, bytes] = {}
    at = 12
    while at + 8 <= len(data) and len(chunks) < 16 and data[at : at + 4] not in chunks:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        if at + 8 + size > len(data):
            raise InputError("its Universal Ink Model data is cut off.")
        chunks[data[at : at + 4]] = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    if b"DATA" in chunks:
        return Message(Message(chunks[b"DATA"]).block(1))
    if b"INPT" not in chunks:
        raise InputError("it holds no sensor data. Ask for a UIM file saved with the pen's input.")
    description = 4 + 8 * (list(chunks).index(b"INPT") - 1)
    if any(chunks.get(b"HEAD", b"")[description + 4 : description + 5]):
        raise InputError("its sensor data is compressed. Ask for an uncompressed UIM file.")
    return Message(chunks[b"INPT"])


def _channels(input_data: Message) -> dict[bytes, _Channel]:
    return {
        channel.block(1): _Channel(field, channel.double(4) or 1.0, min(channel.number(7), 30))
        for sensor in Message(input_data.block(1)).messages(5)
        for group in sensor.messages(2)
        for channel in group.messages(2)
        if (field := _FIELDS.get(channel.block(2).rpartition(b"/")[2]))
    }


def _trace(sequence: Message, channels: dict[bytes, _Channel]) -> dict[str, Any]:
    trace = {}
    for values in sequence.messages(5):
        if (channel := channels.get(values.block(1))) and len(steps := values.signed(2)):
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
