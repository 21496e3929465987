"""Whether the parts of a pooled item have one author."""

import numpy as np

from core.evidence.text.calibrator import Calibrator, covariates
from core.ink.sample import Flags
from core.matching.text.cohort import Cohort
from core.matching.text.parameters import LEAST_INK_TO_SPLIT, MIXED_POOL
from core.matching.text.question import Question
from core.matching.text.templates import EmbeddedSamples


def seems_mixed(pool: EmbeddedSamples, cohort: Cohort, calibrator: Calibrator | None) -> bool:
    """Divide the parts where they differ most, and compare the smaller half with the larger."""
    rows = pool.counted
    ink = pool.embeddings["ink"][rows]
    if len(rows) < 2 or ink.sum() < 2 * LEAST_INK_TO_SPLIT or len(cohort) < 2:
        return False
    apart = _widest_division(pool, cohort)
    smaller, larger = sorted((apart, ~apart), key=lambda half: ink[half].sum())
    if ink[smaller].sum() < LEAST_INK_TO_SPLIT:
        return False
    question = Question.of(pool, rows[smaller])
    statistics, _ = next(cohort.search([question]))
    rest = Cohort(cohort.variation, pool, rows[larger], np.zeros(1, int), statistics.centres)
    terms = rest.compare(question, statistics)
    score, (least_ratio, least_score) = statistics.norm.scores(terms)[0], MIXED_POOL
    if calibrator is None:
        return bool(score < least_score)
    conditions = covariates(question.ink, ink[larger].sum(), statistics.norm.breadth(terms))
    return bool(calibrator.calibration.unbounded(score, conditions)[0] < least_ratio)


def _widest_division(pool: EmbeddedSamples, cohort: Cohort) -> Flags:
    """The sign of the first principal component, over the streams that every part has."""
    parts = pool.merged(pool.counted, np.arange(len(pool.counted)))
    products = np.zeros((len(parts), len(parts)))
    for stream, vectors in parts.vectors.items():
        if vectors.any(axis=1).all():
            centred = (vectors - parts.ink @ vectors / parts.ink.sum()) * parts.ink[:, None] ** 0.5
            products += stream.weight * cohort.variation.whitening(stream).products(centred, 0)
    return np.linalg.eigh(products)[1][:, -1] > 0
