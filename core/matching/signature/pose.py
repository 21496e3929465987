"""How a writing lies against others: turned on the pad, or mirrored by a wrong y axis."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.ink.sample import Floats, Sample
from core.matching.dtw.path import CHANNELS, warping_path
from core.matching.signature.parameters import LEAST_AGREEMENT, NATURAL_TURN
from core.matching.signature.preprocessing import Series
from core.matching.signature.time_functions import COLUMN

_SIGNED, _UNSIGNED = ("turning", "normal"), ("speed", "tangential", "curvature", "pressure", "lift")
_GUIDING = [COLUMN[name] for name in (*_SIGNED, *_UNSIGNED)]
_MIRROR_SIGNS = np.where(np.arange(CHANNELS) < len(_SIGNED), -1, 1).astype(np.float32)


@dataclass(frozen=True)
class Pose:
    """How a writing lies against the known ones."""

    turn: float
    """Degrees anticlockwise that the writing lies from upright, once unmirrored."""
    mirrored: bool = False

    def undo(self, sample: Sample) -> Sample:
        """The sample, unmirrored and turned upright about the origin."""
        position = sample.x + 1j * (-sample.y if self.mirrored else sample.y)
        position *= np.exp(-1j * np.radians(self.turn))
        return replace(sample, x=position.real.copy(), y=position.imag.copy())


@dataclass(frozen=True, eq=False)
class Course:
    """What a pose is judged from, at half the rate of alignment."""

    guide: Floats
    """Functions that turning leaves unchanged, on which two courses are matched."""
    places: NDArray[np.complex64]
    moves: NDArray[np.complex64]

    @classmethod
    def of(cls, series: Series) -> "Course":
        """From every other step of the series."""
        functions = series.functions[::2]
        guide = np.zeros((len(functions), CHANNELS), np.float32)
        # Doubled, since fewer channels stand against the same penalty.
        guide[:, : len(_GUIDING)] = 2 * functions[:, _GUIDING]
        places = functions[:, COLUMN["x"]] + 1j * functions[:, COLUMN["y"]]
        return cls(guide, places, np.gradient(places))

    @cached_property
    def mirrored(self) -> "Course":
        """The course of the mirror image, with y reversed."""
        return Course(self.guide * _MIRROR_SIGNS, self.places.conj(), self.moves.conj())

    def turn_from(self, other: "Course") -> complex:
        """The least-squares turn as an angle, with the agreement of the movements as its length."""
        mine, theirs = warping_path(self.guide, other.guide)
        moves = _agreement(self.moves[mine], other.moves[theirs])
        places = _agreement(self.places[mine], other.places[theirs])
        return cmath.rect(abs(moves), cmath.phase(moves + places))


def find_pose(course: Course, known: Sequence[Course], *, mirror: bool = True) -> Pose | None:
    """The pose in which `course` best follows `known`; None if that is upright or none fits.

    The first of `known` decides whether it is worth asking the others.
    """
    first, mirrored = course.turn_from(known[0]), False
    if mirror and abs(flipped := course.mirrored.turn_from(known[0])) > abs(first):
        course, first, mirrored = course.mirrored, flipped, True
    if abs(first) < LEAST_AGREEMENT or (not mirrored and abs(_degrees(first)) < NATURAL_TURN / 2):
        return None
    turn = _degrees(first + sum(course.turn_from(other) for other in known[1:]))
    if abs(turn) >= NATURAL_TURN:
        return Pose(turn, mirrored)
    return Pose(0.0, mirrored) if mirrored else None


def _degrees(turn: complex) -> float:
    return math.degrees(cmath.phase(turn))


def _agreement(a: NDArray[np.complex64], b: NDArray[np.complex64]) -> complex:
    return complex(np.vdot(b, a)) / (math.sqrt(abs(np.vdot(a, a) * np.vdot(b, b))) + 1e-12)
