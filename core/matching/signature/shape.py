"""The drawn line of a signature, apart from how it was performed, and how two lines differ.

The line is followed by its length and not by time, so a slow imitation has the shape of its model.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.compiled import compiled
from core.features.quantities import inked_vectors
from core.ink.sample import Floats, Sample
from core.matching.dtw.path import CHANNELS, warping_path
from core.matching.signature.parameters import (
    CUSP,
    LEAST_PICTURE_DIFFERENCE,
    LEAST_SHAPE_DIFFERENCE,
    LEAST_SPREAD,
    PICTURE_BLUR,
    PICTURE_CELLS,
    PICTURE_REACH,
    SHAPE_STEPS,
    SHAPE_WEIGHTS,
)
from core.matching.signature.preprocessing import step_lengths

SHAPE_DIFFERENCES = (
    *("x", "y", "evened direction", "lifts", "turning", "direction", "warping"),
    *("after an affine map", "its change along the line", "picture"),
    *("aspect", "length", "total turning", "strokes"),
)
_POINTS_A_STEP = 4
_PLACE, _DIRECTION, _LIFT, _TURNING = SHAPE_WEIGHTS


@dataclass(frozen=True, eq=False)
class Shape:
    """A line at `SHAPE_STEPS` even steps, with the pen lifts drawn straight."""

    steps: Floats
    """(step, column). First the weighted columns that are aligned: x and y, each of unit spread,
    their direction, the share in the air, and turning. Last, the direction as it was drawn.
    """
    traits: Floats
    """The logs of the aspect, the length in radii, the total turning and the count of strokes."""
    picture: Floats
    """The ink by place and orientation, whatever the order of its strokes, as a unit vector."""

    @classmethod
    def of(cls, ink: Sample) -> "Shape":
        """From a sample whose points are all in contact."""
        along = np.concatenate(([0.0], step_lengths(ink).cumsum()))
        grid = np.linspace(0, along[-1], SHAPE_STEPS * _POINTS_A_STEP)
        x, y, stroke = (np.interp(grid, along, values) for values in (ink.x, ink.y, ink.stroke))
        steps, traits = _steps(x, y, stroke, along[-1])
        return cls(steps, traits, _picture(ink))

    def differences(self, other: "Shape") -> Floats:
        """A value for each of `SHAPE_DIFFERENCES`, on log scales. More means less alike."""
        aligned = _aligned_differences(self.steps, other.steps)
        unlike = math.log(1 - self.picture @ other.picture + LEAST_PICTURE_DIFFERENCE)
        traits = np.abs(self.traits - other.traits)
        return np.concatenate((np.log(aligned + LEAST_SHAPE_DIFFERENCE), [unlike], traits))


def _picture(ink: Sample) -> Floats:
    """The roots of a blurred histogram of orientations, like that of Dalal and Triggs (2005)."""
    moves = np.concatenate(([0], inked_vectors(ink)))
    along, count = np.abs(moves).cumsum(), SHAPE_STEPS * _POINTS_A_STEP
    grid = (np.arange(-1, count + 1) + 0.5) * (along[-1] / count)
    place, drawn = (
        np.interp(grid[1:-1], along, ink.x + 1j * ink.y),
        np.interp(grid, along, moves.cumsum()),
    )
    place -= place.mean()
    least = LEAST_SPREAD * place.std() or 1.0
    *cells, orientations = PICTURE_CELLS
    shares = []
    for values, reach, n in zip((place.real, place.imag), PICTURE_REACH, cells, strict=True):
        apart = values[:, None] / math.hypot(values.std(), least) - np.linspace(-reach, reach, n)
        shares.append(np.exp(-((apart / (PICTURE_BLUR * 2 * reach / n)) ** 2) / 2))
    angles = (
        np.angle(drawn[2:] - drawn[:-2])[:, None] - np.arange(orientations) * np.pi / orientations
    )
    lying = np.cos(angles) ** (2 * orientations - 2)
    histogram = shares[0].T @ (shares[1][:, :, None] * lying[:, None]).reshape(count, -1)
    return np.sqrt(histogram.ravel() / histogram.sum())


@compiled
def _steps(x: Floats, y: Floats, stroke: Floats, length: float) -> tuple[Floats, Floats]:
    place, lifted = np.zeros(SHAPE_STEPS, np.complex128), np.zeros(SHAPE_STEPS)
    for at in range(len(x)):
        place[at // _POINTS_A_STEP] += complex(x[at], y[at]) / _POINTS_A_STEP
        lifted[at // _POINTS_A_STEP] += (stroke[at] % 1 > 0) / _POINTS_A_STEP
    place -= place.sum() / SHAPE_STEPS
    wide, tall = 1e-18, 1e-18
    for point in place:
        wide, tall = wide + point.real**2 / SHAPE_STEPS, tall + point.imag**2 / SHAPE_STEPS
    size = math.sqrt(wide + tall)
    width, height = [math.sqrt(v + (LEAST_SPREAD * size) ** 2) for v in (wide, tall)]
    evened = place.real / width + 1j * place.imag / height
    drawn, direction = _directions(place), _directions(evened)
    steps, turned = np.zeros((SHAPE_STEPS, CHANNELS + 2), np.float32), 0.0
    for i in range(SHAPE_STEPS):
        turning = (_slope(drawn, i) * drawn[i].conjugate()).imag
        turned += abs(turning)
        for column, value in ((0, _PLACE * evened[i]), (2, _DIRECTION * direction[i])):
            steps[i, column], steps[i, column + 1] = value.real, value.imag
        steps[i, 4], steps[i, 5] = _LIFT * lifted[i], _TURNING * turning
        steps[i, -2], steps[i, -1] = drawn[i].real, drawn[i].imag
    return steps, np.log(np.array([width / height, length / size + 1, turned + 1, stroke[-1] + 2]))


@compiled
def _slope(values: Floats, i: int) -> complex:
    before, after = max(i - 1, 0), min(i + 1, len(values) - 1)
    return complex(values[after] - values[before]) / (after - before)


@compiled
def _directions(place: Floats) -> Floats:
    """Of nearly unit length, and shorter where the line doubles back."""
    moves, pace = np.empty_like(place), 1e-18
    for i in range(len(place)):
        moves[i] = _slope(place, i)
        pace += abs(moves[i]) / len(place)
    for i in range(len(place)):
        moves[i] /= abs(moves[i]) + CUSP * pace
    return moves


@compiled(fastmath=True)
def _aligned_differences(a: Floats, b: Floats) -> Floats:
    mine, theirs = warping_path(a, b)
    count = len(mine)
    found = np.zeros(9)
    first, second = np.empty(count, np.complex128), np.empty(count, np.complex128)
    for at in range(count):
        p, q = a[mine[at]], b[theirs[at]]
        for column, difference in enumerate((0, 1, 2, 2, 3, 4)):
            found[difference] += abs(p[column] - q[column]) / count
        found[5] += math.hypot(p[-2] - q[-2], p[-1] - q[-1]) / count
        first[at], second[at] = complex(p[0], p[1]) / _PLACE, complex(q[0], q[1]) / _PLACE
    found[6] = count / len(a) - 1
    left = _after_affine_map(first, second)
    for at in range(count):
        found[7] += abs(left[at]) / count
        found[8] += abs(left[at] - left[max(at - 1, 0)]) / count
    return found


@compiled(fastmath=True)
def _after_affine_map(z: Floats, w: Floats) -> Floats:
    """What is left of `w` after the least-squares fit w = αz + βz̄ + γ, for complex points."""
    z, w = z - z.sum() / len(z), w - w.sum() / len(w)
    power, square, direct, mirrored = 1e-6, 0j, 0j, 0j
    for at in range(len(z)):
        power += z[at].real ** 2 + z[at].imag ** 2
        square += z[at] * z[at]
        direct += w[at] * z[at].conjugate()
        mirrored += w[at] * z[at]
    determinant = power**2 - abs(square) ** 2
    alpha = (direct * power - mirrored * square.conjugate()) / determinant
    beta = (mirrored * power - direct * square) / determinant
    return w - alpha * z - beta * np.conj(z)
