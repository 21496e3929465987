"""How firm a score is: what it becomes when any one reference, or any one stroke, is left out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.features.quantities import inked_lengths
from core.matching.signature.differences import Signature
from core.matching.signature.parameters import (
    LEAST_COMMON,
    MOST_RESCORED_STROKES,
    SHORT_STROKE,
    STRIDE,
    WITHIN_REACH,
)
from core.matching.signature.scoring import PartScore, WriterScore, score_form


@dataclass(frozen=True)
class ScoreWithout:
    """The item's score with one thing left out."""

    score: float
    stroke: tuple[int, int] | None = None
    """The index of the signature in the item, and of the stroke in it. None for a reference."""
    minor: bool = True
    """False for a long stroke, on which a finding may well rest."""


def scores_without(found: WriterScore) -> list[ScoreWithout]:
    """One for each reference and each stroke that can be spared."""
    count, changes = len(found.parts), defaultdict[int, float](float)
    scores: list[ScoreWithout] = []
    for part in found.parts:
        for sample, score in _without_references(part):
            changes[sample] += (score - part.best.score) / count
        scores += (
            ScoreWithout(found.score + (score - part.best.score) / count, (part.index, at), short)
            for at, score, short in _without_strokes(part, -WITHIN_REACH < found.score < 0)
        )
    return [*(ScoreWithout(found.score + change) for change in changes.values()), *scores]


def _without_references(part: PartScore) -> Iterator[tuple[int, float]]:
    best, conditions = part.best, part.conditions
    for at, variation in enumerate(best.form.without):
        weights = conditions.model.weights(best.channels, variation.count).for_part(best.share)
        summary = best.differences.summary([i for i in range(len(best.form.ids)) if i != at])
        given = summary, best.signature.measures, variation, best.identity
        terms = weights.terms(*given, same_device=conditions.same_device)
        yield best.form.ids[at], float(weights.score(terms))


def _without_strokes(part: PartScore, afresh: bool) -> Iterator[tuple[int, float, bool]]:
    """Each stroke's number, the score without it, and whether it is short.

    A stroke's stretch of the alignments is passed over, which takes no new alignment. But a stroke
    that the known signatures lack also upsets the rest, so a short one may be removed `afresh`.
    """
    best, cleaned = part.best, part.best.signature.cleaned
    strokes = cleaned.original.stroke[cleaned.points]
    lengths = np.bincount(strokes[1:], inked_lengths(cleaned.sample), strokes[-1] + 1)
    short = lengths <= SHORT_STROKE * lengths.sum()
    series = best.signature.series
    of_block = strokes[series.points[STRIDE // 2 :: STRIDE][: series.blocks]]
    scores = {}
    for stroke in np.unique(of_block).tolist():
        kept = of_block != stroke
        if (share := best.share * kept.mean()) >= LEAST_COMMON:
            weights = part.conditions.model.weights(best.channels, len(best.form.ids))
            summary = best.differences.summary(kept=kept)
            given = summary, best.signature.measures, best.form.variation, best.identity
            terms = weights.terms(*given, same_device=part.conditions.same_device)
            scores[stroke] = float(weights.for_part(share).score(terms))
    harmful = [at for at in sorted(scores, key=lambda at: -scores[at]) if afresh and short[at]]
    for stroke in harmful[:MOST_RESCORED_STROKES]:
        rest = Signature.of(cleaned.part(strokes != stroke), part.conditions.channels)
        again = score_form(part.conditions, rest, best.form, best.share, best.pose)
        scores[stroke] = max(scores[stroke], again.score)
    return ((stroke, score, bool(short[stroke])) for stroke, score in scores.items())
