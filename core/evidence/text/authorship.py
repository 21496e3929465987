"""Whether two sets of questioned writing have one author."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.evidence.text.references import Weighing, weigh
from core.evidence.text.strength import Strength, conditions
from core.ink.details import Writing
from core.ink.sample import Floats
from core.matching.text.model import INK, StyleModel
from core.matching.text.question import Question
from core.matching.text.roster import Known, Roster, Standard

_LEAST_INK_TO_SPLIT = 30.0
_MIXED_LOG10_RATIO = -1.0
_MIXED_SCORE = 1.0
"""Stands in for the ratio where there is no calibration."""


@dataclass(frozen=True, eq=False)
class Side:
    parts: Sequence[Writing]
    codes: Floats

    @property
    def ink(self) -> float:
        return float(self.codes[:, INK].sum())

    def only(self, rows: np.ndarray) -> "Side":
        return Side([self.parts[row] for row in rows], self.codes[rows])


def weigh_pair(
    roster: Roster, shorter: Side, longer: Side, same_device: bool | None
) -> tuple[Question, Standard, Weighing]:
    """The mean of the two scores that each gets as the other's known writing. Both need ink."""
    found = []
    for asked, other in ((shorter, longer), (longer, shorter)):
        question = Question.of(roster.model, asked.parts, asked.codes, same_device)
        assert question
        standard, _ = roster.search(question)
        known = Known.of(other.parts, other.codes, np.zeros(len(other.parts), np.int64))
        rows = np.flatnonzero(known.writers == 0)
        found.append((question, standard, weigh(roster.model, known, rows, question, standard)))
    (question, standard, forth), (_, _, back) = found
    return question, standard, replace(forth, score=(forth.score + back.score) / 2)


def seems_mixed(roster: Roster, strength: Strength | None, pool: Side) -> bool:
    """Divide the parts where they differ most, and weigh the halves against each other."""
    pool = pool.only(np.flatnonzero(pool.codes[:, INK] > 0))
    if len(pool.parts) < 2 or pool.ink < 2 * _LEAST_INK_TO_SPLIT or len(roster) < 2:
        return False
    apart = _widest_division(roster.model, pool.codes)
    halves = (pool.only(np.flatnonzero(flags)) for flags in (apart, ~apart))
    shorter, longer = sorted(halves, key=lambda side: side.ink)
    if shorter.ink < _LEAST_INK_TO_SPLIT:
        return False
    question, standard, weighing = weigh_pair(roster, shorter, longer, same_device=None)
    if strength is None:
        return weighing.score < _MIXED_SCORE
    covariates = conditions(question.ink, longer.ink, standard.yardstick.breadth(weighing.terms))
    return bool(strength.calibration.unbounded(weighing.score, covariates)[0] < _MIXED_LOG10_RATIO)


def _widest_division(model: StyleModel, codes: Floats) -> np.ndarray:
    """The sign of the first principal component, over the streams that every part has."""
    shared = [block for block in model.blocks.values() if np.isfinite(codes[:, block]).all()]
    points = np.hstack([np.zeros((len(codes), 1)), *(codes[:, block] for block in shared)])
    ink = codes[:, INK].astype(float)
    points = (points - ink @ points / ink.sum()) * np.sqrt(ink)[:, None]
    return np.linalg.svd(points, full_matrices=False)[0][:, 0] > 0
