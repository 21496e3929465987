"""Finding the stretches of a writer's text that look most like one word or letter.

It needs no transcription and no other writers, and it feeds no score or ratio. Subsequence DTW
along the pen's path proposes stretches, which are then ranked with their whole shape as well.
Lengths are in letter heights. The settings were chosen on VNOnDB's even-numbered writers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, minimum_filter1d
from scipy.spatial.distance import cdist

from core.compiled import compiled
from core.errors import InputError
from core.ink.sample import Flags, Floats, Integers, Sample

STEP = 0.08
AIR_SHARE = 0.7
LONGEST_LIFT = 1.5
"""A lift counts with a share of its length, and at most this: a new line is no farther."""
WORD_GAP = 0.5
"""A clear space of this width is surely one between words."""
NEW_LINE = 5.0

LIFT_WEIGHT = 0.7
BEND_WEIGHT = 1.0
PLACE_WEIGHTS = (0.5, 1.5)
PROPOSAL_WARP, SHAPE_WARP = 0.15, 0.4
"""The cost of a step that advances on one side only."""
GREATEST_COST = 2.0
BOUNDARY_COST = 0.15
"""Where the query is a whole word, of each end of a stretch that has no space beside it."""
SHAPE_WEIGHT, BOUNDARY_WEIGHT = 1.4, 0.2
PROPOSALS = 24
LONGEST_QUERY = 1500
"""Steps, which are about ten words."""

_NEVER = 1e6


@dataclass(frozen=True)
class Occurrence:
    """The points from `start` to before `stop`, in the searched sample at position `sample`."""

    sample: int
    start: int
    stop: int
    distance: float


@dataclass(frozen=True, eq=False)
class PenPath:
    """A sample at even steps along its line and across its lifts. Every array has a row a step."""

    place: Floats
    features: Floats
    """Direction (two columns), the offset from the smoothed path (two), and contact."""
    inked: Flags
    point: Integers
    """The sample's nearest point."""
    opens: Floats
    closes: Floats
    """From 0 to 1: how surely a word begins here, and how surely one ends."""

    @classmethod
    def of(cls, sample: Sample) -> "PenPath":
        ink = sample.ink()
        starts, stops = ink.stroke_bounds()
        points = np.column_stack((ink.x, ink.y)) / _letter_height(ink)
        lifts, lengths = np.diff(ink.stroke) != 0, np.hypot(*np.diff(points, axis=0).T)
        lengths[lifts] = (AIR_SHARE * lengths[lifts]).clip(2 * STEP, LONGEST_LIFT)
        along = np.append(0, lengths.cumsum())
        at = np.arange(0, along[-1] + STEP, STEP)
        place = np.column_stack([np.interp(at, along, values) for values in points.T])
        nearest = np.rint(np.interp(at, along, np.arange(len(ink)))).astype(int)
        inked = ~np.append(lifts, False)[np.searchsorted(along, at, "right") - 1]

        # The ends of strokes are kept exactly, or a dot could fall between two steps.
        gaps, boundaries = _gaps(points[:, 0], starts), np.zeros((2, len(at)))
        for ends, boundary, gap in zip(
            (starts, stops - 1), boundaries, (gaps[:-1], gaps[1:]), strict=True
        ):
            steps = np.rint(along[ends] / STEP).astype(int).clip(max=len(at) - 1)
            inked[steps], nearest[steps], place[steps] = True, ends, points[ends]
            boundary[steps] = gap

        moves = np.diff(place, axis=0, prepend=place[:1])
        direction = gaussian_filter1d(moves / np.hypot(*moves.T).clip(1e-9)[:, None], 0.7, axis=0)
        course = STEP * direction.cumsum(axis=0)
        bend = course - gaussian_filter1d(course, 6, axis=0, mode="nearest")
        features = np.column_stack((direction, BEND_WEIGHT * bend, LIFT_WEIGHT * inked))
        point = np.flatnonzero(sample.contact)[nearest]
        return cls(place, features.astype(np.float32), inked, point, *boundaries)

    def shape(self, steps: slice, size: Floats | None = None) -> tuple[Floats, Floats]:
        """The inked steps' features with their places, stretched to `size`; and their own size."""
        inked = self.inked[steps]
        place, features = self.place[steps][inked], self.features[steps][inked]
        spread = np.sqrt(place.var(axis=0) + 0.01)
        place = (place - place.mean(axis=0)) * (1 if size is None else size / spread)
        return np.hstack((features[:, :2], 2 * features[:, 2:4], place * PLACE_WEIGHTS)), spread


def find(
    query: PenPath, start: int, stop: int, texts: Sequence[PenPath], most: int = 12
) -> list[Occurrence]:
    """The stretches of `texts` closest to these points of the query's sample, closest first."""
    within = np.flatnonzero((query.point >= start) & (query.point < stop) & query.inked)
    if len(within) < 4:
        raise InputError("That is too little writing to look for. Select at least a letter.")
    steps = slice(within[0], within[-1] + 1)
    if steps.stop - steps.start > LONGEST_QUERY:
        raise InputError("That is too much writing to look for. Select a few words at most.")
    is_word = min(query.opens[within[0]], query.closes[within[-1]])
    proposals = [
        (cost, number, stretch)
        for number, text in enumerate(texts)
        for cost, stretch in _proposals(query.features[steps], text, BOUNDARY_COST * is_word)
    ]
    shape, size = query.shape(steps)
    found = []
    for cost, number, stretch in sorted(proposals, key=lambda p: p[0])[: max(PROPOSALS, 2 * most)]:
        text, last = texts[number], stretch.stop - 1
        cost += SHAPE_WEIGHT * _whole_cost(cdist(shape, text.shape(stretch, size)[0]), SHAPE_WARP)
        cost += BOUNDARY_WEIGHT * is_word * (2 - text.opens[stretch.start] - text.closes[last])
        ends = int(text.point[stretch.start]), int(text.point[last]) + 1
        found.append(Occurrence(number, *ends, float(cost)))
    kept: list[Occurrence] = []
    for each in sorted(found, key=lambda each: each.distance):
        if not any(_overlap(each, better) for better in kept):
            kept.append(each)
    return kept[:most]


def unlikeness(query: PenPath, text: PenPath) -> float:
    """How badly six stretches spread over `query` are found in `text`. Low for the same words."""
    length = min(len(query.features), 120)
    starts = np.unique(np.linspace(0, len(query.features) - length, 6).astype(int))
    found = (_proposals(query.features[start : start + length], text, 0) for start in starts)
    return float(np.mean([proposals[0][0] for proposals in found]))


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    line = np.arange(3.0)
    path = PenPath.of(Sample(x=line, y=line, stroke=np.zeros(3, int), contact=np.ones(3, bool)))
    find(path, 0, 3, [path])


def _overlap(a: Occurrence, b: Occurrence) -> bool:
    shared = min(a.stop, b.stop) - max(a.start, b.start)
    return a.sample == b.sample and shared > min(a.stop - a.start, b.stop - b.start) / 3


def _proposals(query: Floats, text: PenPath, boundary_cost: float) -> list[tuple[float, slice]]:
    """The best stretches of one text, each with its cost for a step of the query."""
    opening, closing = (
        boundary_cost * len(query) * (1 - boundary) + _NEVER * ~text.inked
        for boundary in (text.opens, text.closes)
    )
    columns = np.ascontiguousarray(text.features.T)
    cost, start = _subsequence_costs(query, columns, opening.astype(np.float32))
    cost = np.where(text.inked, (cost + closing) / len(query), np.inf)
    ends = np.flatnonzero((cost == minimum_filter1d(cost, len(query) // 4 + 1)) & text.inked)
    best = ends[np.argsort(cost[ends])[:PROPOSALS]]
    return [(float(cost[end]), slice(start[end], end + 1)) for end in best]


def _letter_height(ink: Sample) -> float:
    """The mean height of a stroke, each counting by its length. Flat lines get one too."""
    starts, _ = ink.stroke_bounds()
    drawn = np.hypot(np.diff(ink.x), np.diff(ink.y)) * (np.diff(ink.stroke) == 0)
    lengths = np.add.reduceat(np.append(drawn, 0), starts)
    heights = np.maximum.reduceat(ink.y, starts) - np.minimum.reduceat(ink.y, starts)
    return float(max(np.average(heights, weights=lengths + 1e-12), lengths.sum() / len(ink))) or 1


def _gaps(x: Floats, starts: Integers) -> Floats:
    """Before each stroke and after the last, the clear space as a share of `WORD_GAP`.

    It is measured against several strokes on each side, since accents are added out of order.
    """
    left, right = np.minimum.reduceat(x, starts), np.maximum.reduceat(x, starts)
    line = np.append(0, np.cumsum(right[1:] < left[:-1] - NEW_LINE))
    shift = line * (np.ptp(x) + NEW_LINE)  # sets the lines end to end
    left, right = left + shift, right + shift
    reached = -minimum_filter1d(-right, 7, mode="nearest", origin=3)
    coming = minimum_filter1d(left, 5, mode="nearest", origin=-2)
    return np.r_[1, ((coming[1:] - reached[:-1]) / WORD_GAP).clip(0, 1), 1]


@compiled(fastmath=True)
def _subsequence_costs(query: Floats, text: Floats, opening: Floats) -> tuple[Floats, Integers]:
    """For each step of the text, the least cost of an alignment that ends there, and its start.

    `query` has a row a step and `text` a column. Starting at a step costs its `opening`.
    """
    steps, warp = text.shape[1], np.float32(PROPOSAL_WARP)
    cost, start, local = opening.copy(), np.arange(steps), np.empty(steps, np.float32)
    for i in range(len(query)):
        local[:] = 0
        for feature in range(len(text)):
            for j in range(steps):
                local[j] += abs(query[i, feature] - text[feature, j])
        diagonal, diagonal_start = np.float32(1e30), 0
        for j in range(steps):
            here = min(local[j], np.float32(GREATEST_COST))
            best, origin = cost[j] + here, start[j]
            if i:
                best += warp
                if diagonal + here < best:
                    best, origin = diagonal + here, diagonal_start
                if j and cost[j - 1] + here * np.float32(0.5) + warp < best:
                    best, origin = cost[j - 1] + here * np.float32(0.5) + warp, start[j - 1]
            diagonal, diagonal_start = cost[j], start[j]
            cost[j], start[j] = best, origin
    return cost, start


@compiled
def _whole_cost(distances: Floats, warp: float) -> float:
    """Symmetric DTW from end to end, as the mean cost of a step on either side."""
    rows, columns = distances.shape
    cost = np.full(columns + 1, np.inf)
    for i in range(rows):
        diagonal = np.inf if i else 0.0
        for j in range(columns):
            here = distances[i, j]
            best = min(diagonal + 2 * here, min(cost[j], cost[j + 1]) + here + warp)
            diagonal, cost[j + 1] = cost[j + 1], best
    return cost[columns] / (rows + columns)
