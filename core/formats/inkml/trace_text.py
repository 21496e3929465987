"""The numbers inside an InkML trace, with their difference coding."""

import math
import re
from collections.abc import Sequence

import numpy as np

from core.errors import InputError
from core.formats.limits import check_count, check_values
from core.ink.sample import Floats

_LONGEST_POINT = 2000
_VALUE = re.compile(
    r"""([!'"]?)\s*(-?\s*(?:#[0-9A-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|[TF*?])|(\S)"""
)


def decode_trace(text: str, defaults: Sequence[float], regular: int) -> Floats:
    """One row a point, and a column for each value that the points give.

    `defaults` has a value for each channel. Those after the first `regular` may be left off.
    """
    points = text.replace("\n", " ").replace("\r", " ").rstrip(", \t").split(",")
    if not any(map(str.strip, points)):
        return np.empty((0, len(defaults)))
    check_count(max(map(len, points)), _LONGEST_POINT, "characters in one point of a trace")
    check_values(len(points) * max(len(defaults), len(_VALUE.findall(points[0]))))
    if len(defaults) == regular:
        try:
            return np.loadtxt(points, ndmin=2, comments=None)
        except ValueError:
            pass  # difference coding, or damage that the slower way will name
    return _decode_coded(points, defaults, regular)


def _decode_coded(points: list[str], defaults: Sequence[float], regular: int) -> Floats:
    given = len(_VALUE.findall(points[0]))
    width = max(given, len(defaults))
    if len(defaults) == regular:
        regular = width = given  # some producers declare more channels than they write, or none
    value = [*defaults, *[0.0] * width][:width]
    mode, velocity, acceleration = ["!"] * width, [math.nan] * width, [0.0] * width
    rows = np.empty((len(points), width))
    for row, point in enumerate(points):
        tokens = _VALUE.findall(point)
        if not regular <= len(tokens) <= width:
            raise InputError(
                f"a trace has a point with {len(tokens)} values where {given} are expected."
            )
        unknown = []
        for channel, (prefix, word, junk) in enumerate(tokens):
            if junk:
                raise InputError(f"a trace holds “{point.strip()[:40]}”, which is not a point.")
            mode[channel] = prefix or mode[channel]
            if word == "?":
                unknown.append(channel)
            elif mode[channel] == "!":
                if word != "*":
                    value[channel] = _number(word)
            else:
                if mode[channel] == '"':
                    if word != "*":
                        acceleration[channel] = _number(word)
                    velocity[channel] += acceleration[channel]
                elif word != "*":
                    velocity[channel] = _number(word)
                if row == 0 or math.isnan(velocity[channel]):
                    raise InputError("a trace gives a difference with nothing to add it to.")
                value[channel] += velocity[channel]
        rows[row] = value
        if unknown:
            rows[row, unknown] = np.nan
    return rows


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        if word in "TF":
            return float(word == "T")
        word = "".join(word.split())
        return float(int(word.replace("#", ""), 16) if "#" in word else word)
