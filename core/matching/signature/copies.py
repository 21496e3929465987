"""Whether one signature is an edited copy of another.

Two things give a copy away. Its points keep the noise of the device, through any smooth change of
shape or of time. And its line keeps every wobble of the original, however it was sampled or
retraced. A hand repeats neither. Either may hold for only a part of one recording.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nsmallest

import numpy as np

from core.compiled import compiled
from core.features.quantities import inked_lengths
from core.ink.sample import Floats, Integers, Sample
from core.matching.signature.cleaning import Cleaned
from core.matching.signature.line import Line, Placement
from core.matching.signature.parameters import (
    COPY_CANDIDATES,
    COPY_DAMPING,
    COPY_DEGREE,
    COPY_REACH,
    COPY_ROUNDS,
    COPY_SHARE,
    COPY_STEPS,
    LEAST_AGREEMENT,
    NATURAL_TURN,
    NEAR_SHAPE,
    NOISE_ORDER,
    SAME_LINE,
    SAME_NOISE,
    SHARED_NOISE,
)
from core.matching.signature.pose import Pose
from core.matching.signature.shape import SHAPE_DIFFERENCES

_POWERS = np.array([(i, j) for i in range(COPY_DEGREE + 1) for j in range(COPY_DEGREE + 1 - i)]).T
_DIRECTION = SHAPE_DIFFERENCES.index("direction")
_NOTICEABLE = 0.03
"""The share by which a copy must differ in some respect for its description to name that."""


@dataclass(frozen=True, eq=False)
class Copy:
    """Signature `a` as a copy of signature `b`. Which came first cannot be told."""

    a: Sample
    b: Sample
    matched: Integers
    """Two rows: indices of points in `a`, and of the points in `b` that they repeat."""
    noise: float | None = None
    """Where the points are the same: how far their noise agrees, in standard deviations."""
    line: float | None = None
    """Otherwise: the distance between the two lines, as a share of their length."""

    @property
    def changes(self) -> tuple[str, ...]:
        """What was done to `b` to give `a`, as past participles such as "turned by 12°"."""
        mine, theirs = self.matched
        z, w = (s.x[at] + 1j * s.y[at] for s, at in ((self.b, theirs), (self.a, mine)))
        z, w = z - z.mean(), w - w.mean()
        mirrored = abs(np.vdot(z.conj(), w)) > abs(np.vdot(z, w))
        z = z.conj() if mirrored else z
        factor = np.vdot(z, w) / np.vdot(z, z)
        scale, turn = abs(factor), cmath.phase(factor)
        (own, own_line), (other, other_line) = _extent(self.a, mine), _extent(self.b, theirs)
        found = {
            "mirrored": mirrored,
            f"turned by {abs(math.degrees(turn)):.0f}°": abs(turn) > _NOTICEABLE,
            f"scaled to {scale:.0%}": abs(scale - 1) > _NOTICEABLE,
            "distorted": np.linalg.norm(w - factor * z) > _NOTICEABLE * np.linalg.norm(w),
            "resampled": abs(own / other - 1) > _NOTICEABLE,
            "retimed": self._retimed,
            "cut short": other_line < 1 - _NOTICEABLE,
            "added to": own_line < 1 - _NOTICEABLE,
        }
        return tuple(change for change, seen in found.items() if seen)

    @property
    def _retimed(self) -> bool:
        if self.a.time is None or self.b.time is None:
            return False
        mine, theirs = self.a.time[self.matched[0]], self.b.time[self.matched[1]]
        return bool(np.std(mine - theirs) > _NOTICEABLE * np.std(theirs))


def _extent(sample: Sample, matched: Integers) -> tuple[int, float]:
    """How many points in contact the match spans, and what share of the drawn line."""
    first, last, lengths = matched.min(), matched.max(), inked_lengths(sample)
    return int(sample.contact[first : last + 1].sum()), lengths[first:last].sum() / lengths.sum()


def find_copy(a: Cleaned, b: Cleaned) -> Copy | None:
    """`a` as a copy of `b`, or None where a hand could have written both. Takes about 1 ms."""
    return same_points(a.original, b.original) or same_line(a, b)


def copied_line(a: Cleaned, others: Iterable[Cleaned]) -> Copy | None:
    """As `same_line`, against only those of the others that are nearest in shape."""
    nearest = nsmallest(COPY_CANDIDATES, others, lambda b: _apart(a, b))
    return next(filter(None, (same_line(a, b) for b in nearest)), None)


def _apart(a: Cleaned, b: Cleaned) -> float:
    return math.exp(a.shape.differences(b.shape)[_DIRECTION])


def is_repeat(a: Cleaned, b: Cleaned) -> bool:
    """A tenth of the work of `find_copy`, which misses a copy that was resampled and also cut."""
    near = _apart(a, b) < NEAR_SHAPE
    return bool(same_points(a.original, b.original) or (near and same_line(a, b)))


def same_points(a: Sample, b: Sample) -> Copy | None:
    """A copy whose points, or a run of them, are those of the other with any smooth change.

    The test is the peak over all lags of |Σ u[i + lag] v̄[i]|, for the directions u and v of the
    points' high differences. For independent noise its spread is the root of the count.
    """
    first, second = _noise(a), _noise(b)
    count = min(np.count_nonzero(first), np.count_nonzero(second))
    if count <= SAME_NOISE**2:
        return None
    size = 1 << (len(first) + len(second)).bit_length()
    others = np.fft.fft([second, second.conj()], size).conj()  # as it is, and mirrored
    agreement = np.abs(np.fft.ifft(np.fft.fft(first, size) * others)).max(axis=0)
    peak = int(agreement.argmax())
    if agreement[peak] < max(SAME_NOISE * math.sqrt(count), SHARED_NOISE * count):
        return None
    lag = peak if peak < len(first) else peak - size
    mine, theirs = np.flatnonzero(a.contact), np.flatnonzero(b.contact)
    shared = np.arange(max(0, -lag), min(len(theirs), len(mine) - lag))
    matched = np.array([mine[shared + lag], theirs[shared]])
    return Copy(a, b, matched, noise=float(agreement[peak] / math.sqrt(count)))


def _noise(sample: Sample) -> Floats:
    """The direction of each point's high difference, as x + iy. Zero beside a pen lift."""
    stroke = sample.stroke[sample.contact]
    rough = np.diff((sample.x + 1j * sample.y)[sample.contact], NOISE_ORDER)
    size = np.abs(rough)
    drawn = stroke[NOISE_ORDER:] == stroke[:-NOISE_ORDER]
    return np.divide(rough, size, out=np.zeros_like(rough), where=drawn & (size > 1e-9))


def same_line(a: Cleaned, b: Cleaned) -> Copy | None:
    """A copy or tracing whose line, or a stretch of it, lies on the other's after a smooth warp."""
    mine = _upright(a.line, b.line)
    placement = min(mine.within(b.line), b.line.within(mine), key=lambda found: found.cost)
    distance, along_part, along_whole = _line_distance(placement)
    if not distance < SAME_LINE:
        return None
    alongs = (along_part, along_whole) if placement.part is mine else (along_whole, along_part)
    matched = [
        side.points[np.interp(along, side.line.along, range(len(side.points))).round().astype(int)]
        for side, along in zip((a, b), alongs, strict=True)
    ]
    return Copy(a.original, b.original, np.array(matched), line=distance)


def _upright(line: Line, other: Line) -> Line:
    """Turned or mirrored onto the other, where their directions then agree step for step."""
    mine, theirs = (side.courses[0][0] + 1j * side.courses[0][1] for side in (line, other))
    direct, mirrored = (np.vdot(theirs, m) / np.vdot(theirs, theirs) for m in (mine, mine.conj()))
    best = max(direct, mirrored, key=abs)
    pose = Pose(math.degrees(cmath.phase(best)), abs(mirrored) > abs(direct))
    if abs(best) < LEAST_AGREEMENT or not (pose.mirrored or abs(pose.turn) > NATURAL_TURN):
        return line
    return Line.of(pose.undo(line.ink))


def _line_distance(placement: Placement) -> tuple[float, Floats, Floats]:
    """How far the part lies from the whole after a smooth warp, as a share of its length.

    Also the matched places, as shares of each line. The warp is fitted by iterative closest points,
    with distances to the tangent (Chen and Medioni 1992).
    """
    part, whole = placement.part, placement.whole
    along = (np.arange(COPY_STEPS) + 0.5) / COPY_STEPS
    along = along[np.interp(along, part.along, part.ink.stroke) % 1 == 0]
    if len(along) < 2 * _POWERS.size:  # so few points fit any warp
        return math.inf, along, along
    x, y = (np.interp(along, part.along, values) for values in (part.ink.x, part.ink.y))
    x, y = (np.vander((v - v.mean()) / (np.ptp(v) or 1.0), COPY_DEGREE + 1, True) for v in (x, y))
    basis = x[:, _POWERS[0]] * y[:, _POWERS[1]]
    gram = basis.T @ basis + 1e-9 * np.eye(basis.shape[1])
    damping = np.kron(np.eye(2), COPY_DAMPING * gram)

    line, there = whole.ink.x + 1j * whole.ink.y, placement.along_whole(along)
    reach = COPY_REACH / COPY_STEPS * len(placement.path) / placement.steps
    stretches = np.searchsorted(whole.along, [there - reach, there + reach])
    moved = basis @ np.linalg.solve(gram, basis.T @ np.interp(there, whole.along, line))
    for _ in range(COPY_ROUNDS):
        offset, normal, _ = _to_nearest(moved, line, stretches)
        slopes = np.hstack((basis * normal.real[:, None], basis * normal.imag[:, None]))
        across = (offset * normal.conj()).real
        step = np.linalg.solve(slopes.T @ slopes + damping, slopes.T @ across)
        moved += basis @ (step[: len(gram)] + 1j * step[len(gram) :])
    offset, _, place = _to_nearest(moved, line, stretches)
    distance = np.sort(np.abs(offset))[: int(COPY_SHARE * len(offset))].mean()
    length = np.median(np.abs(np.diff(moved))) * COPY_STEPS
    there = np.interp(place, range(len(line)), whole.along)
    return float(distance / length) if length else math.inf, along, there


@compiled
def _to_nearest(points: Floats, line: Floats, stretches: Integers) -> tuple[Floats, Floats, Floats]:
    """For each point: the way to the nearest place in its stretch, the normal, and the index."""
    offsets, normals, places = np.zeros_like(points), np.zeros_like(points), np.zeros(len(points))
    for i in range(len(points)):
        least = np.inf
        for at in range(max(stretches[0, i] - 1, 0), min(stretches[1, i], len(line) - 1)):
            step, start = line[at + 1] - line[at], line[at] - points[i]
            square = step.real**2 + step.imag**2 + 1e-30
            share = min(max(-(start * step.conjugate()).real / square, 0), 1)
            offset = start + step * share
            distance = offset.real**2 + offset.imag**2
            if distance < least:
                least, places[i] = distance, at + share
                offsets[i], normals[i] = offset, 1j * step / square**0.5
    return offsets, normals, places
