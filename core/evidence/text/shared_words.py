"""Whether known samples repeat the questioned words, where the examiner has not stated their text.

Beside people who wrote other words, anyone who copies the questioned words looks like their author.
Leaving the copies out of the score is no cure, since the model has learnt them as their writer's.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from weakref import WeakKeyDictionary

import numpy as np

from core.evidence.text.references import Weighing
from core.evidence.text.syllabus import evenly
from core.ink.details import Writing
from core.ink.sample import Floats, Sample
from core.matching.text.ductus import ductus, nearest_distances
from core.matching.text.roster import Known

LIKELY_DISTANCE, LIKELY_SHARE = 1.3, 0.8
"""A likely copy lies so near by its ductus, and within this share of its distance with its halves
swapped, which keeps its hand and loses its words. Now and then a like character passes too."""
CLEAR_DISTANCE, CLEAR_SHARE = 0.7, 0.6
"""A clear copy passes the first if it is short, and the second if it is as long as most lines."""
LEAST_COPIED = (0.5, 0.03)
"""Of the known line, in likely copies or in clear ones."""
TIMES_THE_OTHERS = 3.0

_LONG = 250
"""Steps of ductus."""
_WRITERS_TRIED, _SAMPLES_TRIED = 10, 8
_PARTS_TRIED = 48

_traces: WeakKeyDictionary[Sample, Floats | None] = WeakKeyDictionary()


def share_words(
    parts: Sequence[Writing],
    known: Sequence[Writing],
    weighing: Weighing | None,
    gallery: Known,
    writer: int = -1,
) -> bool:
    """The same words can only add likeness, and stated ones are judged by their own copies."""
    if weighing is None or not weighing.score > 0 or weighing.by_same_text:
        return False
    asked, own = ([writing.sample for writing in side] for side in (parts, known))
    return words_set_them_apart(asked, own, _others(gallery, writer))


def words_set_them_apart(
    questioned: Sequence[Sample], known: Sequence[Sample], others: Iterable[Sample]
) -> bool:
    """Whether the known writing holds far more copies of the questioned than the others' does.

    The others are read only if need be.
    """
    asked = _traced([questioned[at] for at in evenly(len(questioned), _PARTS_TRIED)])
    own = _shares_in_copies(_traced(known), asked)
    enough = own >= LEAST_COPIED
    if not enough.any():
        return False
    usual = _shares_in_copies(_traced(others), asked)
    return bool((enough & (own >= TIMES_THE_OTHERS * usual)).any())


def _shares_in_copies(traced: Sequence[Floats], asked: Sequence[Floats]) -> Floats:
    """How much of the line lies in likely copies, and how much in clear ones."""
    if not (traced and asked):
        return np.zeros(2)
    distances, swapped = nearest_distances(traced, asked), np.zeros(len(traced))
    near = distances < LIKELY_DISTANCE
    if near.any():
        halves = [np.roll(trace, len(trace) // 2, axis=0) for trace in compress(traced, near)]
        swapped[near] = nearest_distances(halves, asked)
    steps = np.array([len(trace) for trace in traced])
    likely = distances < LIKELY_SHARE * swapped
    clear = likely & (distances < np.where(steps < _LONG, CLEAR_DISTANCE, CLEAR_SHARE * swapped))
    return np.array([steps[likely].sum(), steps[clear].sum()]) / steps.sum()


def _others(gallery: Known, writer: int) -> Iterator[Sample]:
    others = np.setdiff1d(gallery.writers, (-1, writer))
    for other in others[evenly(len(others), _WRITERS_TRIED)]:
        rows = np.flatnonzero(gallery.writers == other)
        yield from gallery.load(rows[evenly(len(rows), _SAMPLES_TRIED)].tolist())


def _traced(samples: Iterable[Sample]) -> list[Floats]:
    """Kept for as long as the sample is, since a searcher holds on to its leaders' samples."""
    traces = []
    for sample in samples:
        if sample not in _traces:
            _traces[sample] = ductus(sample)
        traces.append(_traces[sample])
    return [trace for trace in traces if trace is not None]
