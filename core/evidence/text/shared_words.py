"""Which known samples repeat the questioned words, where few other writers' do.

Beside people who wrote other words, anyone who copies the questioned words looks like their author.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from core.ink.sample import Flags, Sample
from core.matching.text.cohort import Cohort
from core.matching.text.ductus import likeness_in_words
from core.matching.text.parameters import COMMON_WORDS, COMMON_WORDS_POWER, WORDS_SAMPLED
from core.matching.text.templates import evenly


def sampled_writing(cohort: Cohort) -> dict[int, list[Sample]]:
    """Some samples of some of the cohort's writers, by writer number."""
    writers, samples = WORDS_SAMPLED
    found = {}
    for writer in cohort.writers[evenly(len(cohort), writers)].tolist():
        rows = cohort.rows[cohort.known.writers[cohort.rows] == writer]
        found[writer] = cohort.known.load(rows[evenly(len(rows), samples)].tolist())
    return found


def unstated_copies(
    known: Sequence[Sample], questioned: Sequence[Sample], others: Iterable[Sequence[Sample]]
) -> Flags:
    """For each known sample, whether it repeats the questioned words and so sets its writer apart.

    None does where most of the `others` wrote them too. Those are read only if need be.
    """
    likeness = likeness_in_words(known, questioned)
    copies = likeness >= 1
    if copies.any() and (theirs := [likeness_in_words(own, questioned).max() for own in others]):
        copies &= np.quantile(theirs, 1 - COMMON_WORDS) < likeness.max() ** COMMON_WORDS_POWER
    return copies
