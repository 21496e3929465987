"""Copybook letters, cut into the single movements that a hand would make.

The skeletons are Allen V. Hershey's simplex script and sans fonts (US National Bureau of
Standards). Positions are complex numbers, in heights of a small letter above the baseline.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from HersheyFonts import HersheyFonts
from numpy.typing import NDArray

from core.errors import InputError

Curves = NDArray[np.complex128]
"""Cubic Bézier curves, one a row, as four control points."""

BASELINE = 9
SMALL_HEIGHT = 9
CORNER = np.radians(75)
MOST_TURNING = np.radians(200)
ADDED_LATER = {"i": 0, "j": 0, "t": 2, "x": 1}
"""Which stroke is the dot or the cross."""


@dataclass(frozen=True, eq=False)
class Letter:
    strokes: tuple[Curves, ...]
    marks: tuple[Curves, ...]
    """Dots and crosses, which wait until the word is written."""
    width: float
    joins: bool


@cache
def copybook(character: str, cursive: bool) -> Letter:
    glyph = _glyphs("scripts" if cursive else "futural").get(character)
    if glyph is None or not glyph.strokes:
        raise InputError(f"Synthetic writers cannot write {character!r}.")
    lines = [
        np.array([complex(x - glyph.left_offset, BASELINE - y) for x, y in stroke]) / SMALL_HEIGHT
        for stroke in glyph.strokes
    ]
    width = glyph.char_width / SMALL_HEIGHT
    if not cursive:
        width *= 0.7
        lines = [0.7 * line.real + 1j * _printed_height(line.imag, character) for line in lines]
    joins = cursive and character.islower()
    marks = []
    if character in ADDED_LATER and (cursive or character in "ij"):
        mark = lines.pop(ADDED_LATER[character])
        marks.append(mark.mean() + np.array([0, 0.12 + 0.08j]) if character in "ij" else mark)
    if joins:
        # The font draws a retraced stem once, where a pen goes up it and down again.
        lines = [np.concatenate(lines)]
    return Letter(tuple(map(_movements, lines)), tuple(map(_movements, marks)), width, joins)


@cache
def _glyphs(name: str) -> dict[str, Any]:
    font = HersheyFonts()
    font.load_default_font(name)
    return dict(font.all_glyphs)


def _printed_height(y: NDArray[Any], character: str) -> NDArray[Any]:
    """Give the sans font the zones of the script, so that one writer can mix the two."""
    if not character.islower():
        return y * 0.9
    return np.interp(y * SMALL_HEIGHT, [-7, 0, 14, 22], [-1.0, 0, 1.1, 2.1])


def _movements(line: NDArray[Any]) -> Curves:
    """Cut at corners, tops and bottoms, which is where a pen slows down."""
    line = line[np.concatenate(([True], np.diff(line) != 0))]
    steps = np.diff(line)
    cuts, rising, turned = [0], np.sign(steps[0].imag), 0.0
    for index, (before, after) in enumerate(pairwise(steps), start=1):
        turn = abs(np.angle(after / before))
        turned += turn
        reverses = rising * after.imag < 0 and abs(line[index] - line[cuts[-1]]) > 0.3
        if reverses or turn > CORNER or turned > MOST_TURNING:
            cuts.append(index)
            turned = 0.0
        rising = np.sign(after.imag) or rising
    return np.array([_fit(line[a : b + 1]) for a, b in pairwise([*cuts, len(steps)])])


def _fit(line: NDArray[Any]) -> NDArray[Any]:
    """The cubic nearest to a polyline, with the same ends."""
    along = np.concatenate(([0], np.cumsum(abs(np.diff(line)))))
    s = np.linspace(0, 1, 12)
    points = np.interp(s * along[-1], along, line)
    rest = points - (1 - s) ** 3 * line[0] - s**3 * line[-1]
    inner = np.column_stack((3 * (1 - s) ** 2 * s, 3 * (1 - s) * s**2))
    return np.array([line[0], *np.linalg.lstsq(inner, rest)[0], line[-1]])
