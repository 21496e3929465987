"""How a writing lies against others: turned on the pad, or mirrored by a wrong y axis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.ink.sample import Floats, Sample
from core.matching.alignment.paths import CHANNELS, warping_path
from core.matching.alignment.preparation import COLUMN, Series

NATURAL_TURN = 8.0
"""Degrees. A smaller turn is part of how a writer varies, and is left in."""
LEAST_AGREEMENT = 0.6
"""Of matched movements once turned. Below it the writings are unlike in any pose."""

_UNSIGNED = [COLUMN[name] for name in ("speed", "tangential", "curvature", "pressure", "lift")]
_SIGNED = [COLUMN[name] for name in ("turning", "normal")]


@dataclass(frozen=True)
class Pose:
    turn: float
    """Degrees anticlockwise that the writing lies from upright, once unmirrored."""
    mirrored: bool = False

    def undo(self, sample: Sample) -> Sample:
        position = sample.x + 1j * (-sample.y if self.mirrored else sample.y)
        position *= np.exp(-1j * np.radians(self.turn))
        return replace(sample, x=position.real.copy(), y=position.imag.copy())


def find_pose(series: Series, known: Sequence[Series], *, mirror: bool = True) -> Pose | None:
    """The pose in which `series` best follows `known`; None if that is upright or none fits.

    The first of `known` decides whether it is worth asking the others.
    """
    turns = {flip: _turn(series, known[0], flip) for flip in (False, True)[: 1 + mirror]}
    mirrored = max(turns, key=lambda flip: abs(turns[flip]))
    first = turns[mirrored]
    if abs(first) < LEAST_AGREEMENT or (not mirrored and abs(_degrees(first)) < NATURAL_TURN / 2):
        return None
    turn = _degrees(first + sum(_turn(series, other, mirrored) for other in known[1:]))
    if abs(turn) >= NATURAL_TURN:
        return Pose(turn, mirrored)
    return Pose(0.0, mirrored) if mirrored else None


def _degrees(turn: complex) -> float:
    return float(np.angle(turn, deg=True))


def _turn(series: Series, known: Series, mirrored: bool) -> complex:
    """The least-squares turn as an angle, with the agreement of the movements as its length.

    They are matched on functions that turning leaves unchanged.
    """
    path = warping_path(_guide(series, -1 if mirrored else 1), _guide(known, 1))
    mine, theirs = _positions(series), _positions(known)
    mine = mine.conj() if mirrored else mine
    moves = _agreement(np.gradient(mine)[path[0]], np.gradient(theirs)[path[1]])
    places = _agreement(mine[path[0]], theirs[path[1]])
    return complex(abs(moves) * np.exp(1j * np.angle(moves + places)))


def _guide(series: Series, sign: int) -> Floats:
    guide = np.zeros((len(series), CHANNELS), np.float32)
    guide[:, : len(_UNSIGNED)] = series.functions[:, _UNSIGNED]
    guide[:, -len(_SIGNED) :] = sign * series.functions[:, _SIGNED]
    return 2 * guide  # fewer channels stand against the same penalty


def _positions(series: Series) -> NDArray[np.complex64]:
    return series.functions[:, COLUMN["x"]] + 1j * series.functions[:, COLUMN["y"]]


def _agreement(a: NDArray[np.complex64], b: NDArray[np.complex64]) -> complex:
    return complex(np.vdot(b, a) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-12))
