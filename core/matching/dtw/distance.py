"""Warping distances from one series to many, a reference in each SIMD lane.

The recurrence is that of Sakoe and Chiba (1978), with an L1 cost and a penalty off the diagonal:

    D[i, j] = |a[i] - b[j]| + min(D[i-1, j-1], D[i-1, j] + penalty, D[i, j-1] + penalty)

The distance is its last cell divided by the summed lengths.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats, Integers
from core.matching.dtw.simd import LANES, load, spread, store
from core.matching.parameters import WARPING_PENALTY

UNREACHED = 1e30
"""Stands for infinity, which fast arithmetic may assume never occurs."""


class Lanes:
    """References of (step, channel), packed once and searched many times.

    Each block holds `LANES` references of similar length as (step, channel, lane), with the
    sum over the channels as one channel more.
    """

    def __init__(self, references: Sequence[Floats] | Floats) -> None:
        self._lengths = np.fromiter(map(len, references), np.int64, len(references))
        self._order = np.argsort(self._lengths, kind="stable")
        self._channels = references[0].shape[1]
        longest = np.maximum.reduceat(self._lengths[self._order], range(0, len(references), LANES))
        self._starts = np.concatenate(([0], longest.cumsum()))
        packed = np.zeros((self._starts[-1], self._channels + 1, LANES), np.float32)
        for block, start in enumerate(self._starts[:-1].tolist()):
            chosen = self._order[block * LANES : (block + 1) * LANES]
            rows = packed[start : start + longest[block]]
            if isinstance(references, np.ndarray):  # of one length, so a block goes in at once
                rows[:, :-1, : len(chosen)] = references[chosen].transpose(1, 2, 0)
            else:
                for lane, index in enumerate(chosen):
                    rows[: self._lengths[index], :-1, lane] = references[index]
        np.einsum("scl->sl", packed[:, :-1], out=packed[:, -1])
        self._packed = packed.reshape(len(packed), -1)

    def distances(self, query: Floats, band: int | None = None) -> Floats:
        """To each reference in the order given. `band` bounds |i - j|, for equal lengths only."""
        if query.shape[1] != self._channels:
            raise ValueError(f"expected {self._channels} channels, got {query.shape[1]}")
        totals = np.empty(len(self._order), np.float32)
        totals[self._order] = _kernel(self._channels)(
            np.column_stack((query, query.sum(axis=1))).astype(np.float32, order="C"),
            self._packed,
            self._starts,
            self._lengths[self._order],
            max(len(query), self._lengths.max()) if band is None else band,
        )
        return totals / (len(query) + self._lengths)


@cache
def _kernel(channels: int) -> Callable[..., Floats]:
    """A constant count of channels lets the compiler unroll them.

    |a - b| is 2 max(a, b) - a - b, which takes two instructions a channel in place of three.
    """

    @compiled
    def last_cells(
        query: Floats, packed: Floats, starts: Integers, lengths: Integers, band: int
    ) -> Floats:
        totals = np.empty(len(lengths), np.float32)
        column = np.empty(len(query) * LANES, np.float32)
        for block in range(len(starts) - 1):
            column[:] = UNREACHED
            index, stop = block * LANES, min((block + 1) * LANES, len(lengths))
            # The query runs innermost, so that the block is read just once.
            for j in range(starts[block + 1] - starts[block]):
                known = packed[starts[block] + j]
                first = max(0, j - band)
                above = spread(UNREACHED)
                corner = load(column, (first - 1) * LANES) if first else above if j else spread(0.0)
                for i in range(first, min(len(query), j + band + 1)):
                    larger = max(spread(query[i, 0]), load(known, 0))
                    for c in range(1, channels):
                        larger = larger + max(spread(query[i, c]), load(known, c * LANES))
                    sums = spread(query[i, channels]) + load(known, channels * LANES)
                    left = load(column, i * LANES)
                    best = min(corner, min(left, above) + spread(WARPING_PENALTY))
                    corner, above = left, larger + larger - sums + best
                    store(column, i * LANES, above)
                while index < stop and lengths[index] == j + 1:
                    totals[index] = column[(len(query) - 1) * LANES + index % LANES]
                    index += 1
        return totals

    return last_cells
