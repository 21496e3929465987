"""Many questioned samples, each against every other, by the standard of a fitting population."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.evidence.text.calibrator import Calibrator
from core.evidence.text.scorer import TextScorer
from core.ink.sample import Floats, Integers, Sample
from core.matching.text.cohort import Cohort
from core.matching.text.embedding import encode
from core.matching.text.parameters import FEWEST_OTHER_WRITERS
from core.matching.text.question import Question
from core.matching.text.templates import EmbeddedSamples
from core.matching.text.terms import STYLE, TERMS
from core.progress import Progress, silent

_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class ComparableSet:
    """Samples that were recorded as one of the gallery's populations was."""

    members: Integers
    """Their places among the samples, rising."""
    ink: Floats
    calibrator: Calibrator
    """Its `threshold` is the score that the best of so many strangers seldom reaches."""
    population: int
    cohort: Cohort


class AllPairs:
    """Questioned samples, sorted by the population that each fits. Words are not looked at."""

    def __init__(self, scorer: TextScorer, samples: Sequence[Sample]) -> None:
        self._gallery, self._samples = scorer.gallery, _each_alone(samples)
        self.sets: list[ComparableSet] = []
        """A sample that is in none has no fitting population, and cannot be compared."""
        fits, folds = self._populations(self._samples), np.zeros(len(samples), np.int64)
        for place in np.unique(fits[fits >= 0]).tolist():
            calibrator = self._gallery.model.calibrator(place)
            others, members = self._gallery.cohort(place), np.flatnonzero(fits == place)
            if (
                calibrator
                and len(self._gallery.census.fitted[place].writers) >= FEWEST_OTHER_WRITERS
            ):
                cohort = Cohort(
                    others.variation, self._samples, members, folds, others.style.centres
                )
                ink = cohort.style.templates.ink
                self.sets.append(ComparableSet(members, ink, calibrator, place, cohort))

    def scores(self, among: ComparableSet, progress: Progress = silent) -> Floats:
        """(members, members), with NaN on the diagonal. The weaker direction counts."""
        scores = self._scores(self._samples, among.members, among, progress)
        np.fill_diagonal(scores, np.nan)
        return np.minimum(scores, scores.T)

    def _populations(self, samples: EmbeddedSamples) -> Integers:
        fits, rows = np.full(len(samples.writers), -1), samples.counted
        if len(rows) and len(self._gallery):
            fits[rows] = self._gallery.model.populations_of(samples.by_writer(rows, streams=()))
        return fits

    def _scores(
        self, samples: EmbeddedSamples, rows: Integers, among: ComparableSet, progress: Progress
    ) -> Floats:
        style, others = among.cohort.style, self._gallery.cohort(among.population)
        scores = np.empty((len(rows), len(among.members)), np.float32)
        terms = np.full((len(among.members), TERMS), np.nan)
        for start in range(0, len(rows), _AT_ONCE):
            progress("Comparing the texts", start, len(rows))
            asked = [samples.by_writer(row) for row in rows[start : start + _AT_ONCE, None]]
            searches = others.search([Question(template) for template in asked])
            for at, (cosines, (statistics, _)) in enumerate(
                zip(style.cosines(asked), searches, strict=True)
            ):
                terms[:, STYLE] = style.terms(asked[at], None, cosines)
                scores[start + at] = statistics.norm.scores(terms)
        return scores


def _each_alone(samples: Sequence[Sample]) -> EmbeddedSamples:
    """With each sample's place as the number of its writer."""
    embeddings, unstated = encode(samples), np.full(len(samples), "", object)
    writers = np.where(embeddings["ink"] > 0, np.arange(len(samples)), -1)
    return EmbeddedSamples(embeddings, writers, unstated, unstated, lambda rows: [])
