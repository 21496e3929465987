"""Whether two sides say the same, where the examiner has not stated their text.

Beside people who wrote other words, anyone who copies the questioned words looks like their author.
"""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median

import numpy as np

from core.evidence.text.references import Weighing
from core.evidence.text.syllabus import evenly
from core.ink.details import Writing
from core.ink.sample import Floats, Sample
from core.matching.style.ductus import ductus, nearest_distances
from core.matching.style.roster import Known

SAME_WORDS, OTHER_WORDS = 1.3, 1.0
"""Distances of ductus. Most copies lie below the first, and most other words above the second."""
NEARER = 0.8
"""The share of the distance to other words within which a copy lies."""

_WRITERS_TRIED, _SAMPLES_TRIED = 10, 8
_PARTS_TRIED = 48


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
    questioned: Sequence[Sample], known: Sequence[Sample], others: Iterable[Sequence[Sample]]
) -> bool:
    """Whether most of the known writing repeats the questioned words, and the others' does not.

    `others` holds each other writer's samples, and is read only if need be.
    """
    asked = _traced(questioned, _PARTS_TRIED)
    own = _traced(known, _SAMPLES_TRIED)

    def distance(traced: Sequence[Floats]) -> float:
        return float(np.median(nearest_distances(traced, asked))) if traced and asked else np.inf

    near = distance(own)
    if near >= SAME_WORDS:
        return False
    # With its halves swapped the known writing keeps its hand, and loses its words.
    if near >= NEARER * distance([np.roll(steps, len(steps) // 2, axis=0) for steps in own]):
        return False
    usual = median([distance(_traced(samples, _SAMPLES_TRIED)) for samples in others] or [0.0])
    return usual > OTHER_WORDS and near < NEARER * usual


def _others(gallery: Known, writer: int) -> Iterator[list[Sample]]:
    others = np.setdiff1d(gallery.writers, (-1, writer))
    for other in others[evenly(len(others), _WRITERS_TRIED)]:
        rows = np.flatnonzero(gallery.writers == other)
        yield gallery.load(rows[evenly(len(rows), _SAMPLES_TRIED)].tolist())


def _traced(samples: Sequence[Sample], most: int) -> list[Floats]:
    tried = (ductus(samples[at]) for at in evenly(len(samples), most))
    return [steps for steps in tried if steps is not None]
