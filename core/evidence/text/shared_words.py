"""Whether two sides say the same, where the examiner has not stated their text.

Beside people who wrote other words, anyone who copies the questioned words looks like their author.
"""

from collections.abc import Iterable, Sequence
from statistics import median

from core.evidence.text.syllabus import evenly
from core.ink.sample import Floats, Sample
from core.matching.alignment.channels import Channels
from core.matching.alignment.lanes import Lanes
from core.matching.alignment.preparation import prepare

SAME_WORDS, OTHER_WORDS = 3.2, 2.5
"""Distances of shape. Most copies by any hand lie below the first, other words above the second."""
NEARER = 0.85
"""Between the two, the known writing must be this much nearer than the other writers' is."""
SAMPLES_TRIED = 8
"""Of each writer."""
WRITERS_TRIED = 10

_PARTS_TRIED = 48
_MOST_STEPS = 500


def words_set_them_apart(
    questioned: Sequence[Sample], known: Sequence[Sample], others: Iterable[Sequence[Sample]]
) -> bool:
    """Whether most of the known writing repeats the questioned words, and the others' does not.

    `others` holds each other writer's samples, and is read only if need be.
    """
    asked = Lanes(_shapes(questioned, _PARTS_TRIED))

    def distance(samples: Sequence[Sample]) -> float:
        return median(float(asked.distances(shape).min()) for shape in _shapes(samples))

    own = distance(known)
    if own >= SAME_WORDS:
        return False
    usual = median([*map(distance, others)] or [0.0])
    return usual > OTHER_WORDS and own < NEARER * usual


def _shapes(samples: Sequence[Sample], most: int = SAMPLES_TRIED) -> list[Floats]:
    tried = (samples[at] for at in evenly(len(samples), most))
    return [prepare(sample, Channels("none"), _MOST_STEPS).aligned for sample in tried]
