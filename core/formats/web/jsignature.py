"""jSignature's base 30 text. Its native form is JSON, and is read as any list of strokes."""

import re

import numpy as np

from core.errors import InputError
from core.formats.limits import check_points, check_strokes
from core.formats.recording import Recording, join_traces
from core.ink.sample import Floats

BASE30 = re.compile(r"""\s*\[?\s*["']?(?:data:)?image\\?/jsignature;base30["']?,\s*["']?""", re.I)

_FIRST_DIGITS = "0123456789abcdefghijklmnopqrst"
_FURTHER_DIGITS = "uvwxyzABCDEFGHIJKLMNOPQRSTUVWX"
_STEP = re.compile(r"([YZ]?)([0-9a-t])([u-zA-X]{0,8})|(.)", re.S)


def read_base30(text: str) -> Recording:
    """Parts are split by `_`, and give x and then y for each stroke."""
    body = BASE30.sub("", text, count=1).rstrip("\"'] \t\r\n")
    check_strokes(body.count("_") // 2)
    check_points(sum(map(body.count, _FIRST_DIGITS)) // 2)
    parts = [_values(part) for part in body.split("_")]
    xs, ys = parts[::2], parts[1::2]
    if list(map(len, xs)) != list(map(len, ys)):
        raise InputError("a stroke of its jSignature text has unequal numbers of x and y values.")
    points = join_traces([{"x": x, "y": y} for x, y in zip(xs, ys, strict=True)])
    return Recording(format="jSignature", **points, y_axis="down", unit="px")


def _values(part: str) -> Floats:
    """Each number is a step from the one before. `Z` makes steps negative until a `Y`."""
    steps, sign = [], 1
    for switch, first, further, other in _STEP.findall(part):
        if other:
            raise InputError(f"its jSignature text holds “{other}” where a number is expected.")
        sign = {"Z": -1, "Y": 1}.get(switch, sign)
        number = _FIRST_DIGITS.index(first)
        for digit in further:
            number = 30 * number + _FURTHER_DIGITS.index(digit)
        steps.append(sign * number)
    return np.cumsum(steps, dtype=float)
