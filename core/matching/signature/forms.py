"""Sort a writer's known signatures into forms, and set aside those that fit none.

Pooled, two forms or one forgery widen the writer's variation until simulations pass within it.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.ink.sample import Floats
from core.matching.signature.channels import Channels
from core.matching.signature.differences import (
    Pairs,
    ReferenceStatistics,
    Signature,
    all_pairs,
    likeness_of_form,
    summaries_within,
    summarise,
)
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    FEWEST_TO_OUTVOTE,
    LEAST_DIFFERENCE,
    MAJORITY,
    OUTLIER_GAP,
    OUTLIER_SCORE,
)


@dataclass(frozen=True, eq=False)
class Form:
    ids: tuple[int, ...]
    signatures: tuple[Signature, ...]
    """The most typical first, like `ids`."""
    variation: ReferenceStatistics

    @classmethod
    def single(cls, sample_id: int, signature: Signature) -> "Form":
        return cls((sample_id,), (signature,), _variation([signature], summarise([])[None]))

    @cached_property
    def amount(self) -> Floats:
        return np.median([signature.amount for signature in self.signatures], axis=0)


@dataclass(frozen=True, eq=False)
class Forms:
    forms: tuple[Form, ...]
    outliers: tuple[Form, ...]
    """One signature in each."""
    fit: dict[int, float]
    """Each signature's score against the rest of its form, or against the largest form."""
    doubted: int | None = None
    """A misfit among just three, which stays in use since two cannot outvote it."""


def sort_into_forms(
    model: ScoreModel, channels: Channels, known: Mapping[int, Signature], accepted: Set[int]
) -> Forms:
    ids, signatures = list(known), list(known.values())
    pairs = all_pairs(signatures)
    judge = _MutualScores(model, channels, signatures, pairs)
    groups = _link(_likeness(pairs, len(ids)), model.form_threshold(channels, 1))
    vouched = {index for index, sample_id in enumerate(ids) if sample_id in accepted}
    has_main_form = len(groups[0]) >= max(FEWEST_TO_OUTVOTE, len(ids) / 2)
    forms, outliers, fit = [], [], {}
    for group in groups:
        if len(group) == 1 and len(groups) > 1:
            fit[group[0]] = judge.score(group[0], next(g for g in groups if g is not group))
            if has_main_form and group[0] not in vouched:
                outliers += group
                continue
        members, variation, scores = _without_outliers(judge, group, vouched)
        outliers += (index for index in group if index not in members)
        fit |= scores
        forms.append(
            Form(tuple(ids[i] for i in members), tuple(signatures[i] for i in members), variation)
        )
    doubted = _outlier(fit, vouched) if len(groups[0]) == len(ids) == FEWEST_TO_OUTVOTE else None
    return Forms(
        tuple(forms),
        tuple(Form.single(ids[index], signatures[index]) for index in outliers),
        {ids[index]: fit[index] for index in sorted(fit)},
        None if doubted is None else ids[doubted],
    )


def _without_outliers(
    judge: "_MutualScores", group: Sequence[int], vouched: Set[int]
) -> tuple[list[int], ReferenceStatistics, dict[int, float]]:
    """The members that stay, most typical first; their variation; and everyone's last score."""
    members, fit = list(group), {}
    # A quarter at most: beyond that it is the writer who is unsteady.
    fewest = max(FEWEST_TO_OUTVOTE, MAJORITY * len(group))
    while True:
        summaries = summaries_within(judge.pairs, members)
        scores = judge.scores_within(members, summaries)
        fit.update(scores)
        worst = _outlier(scores, vouched)
        if worst is None or len(members) - 1 < fewest:
            variation = _variation([judge.signatures[index] for index in members], summaries)
            return sorted(members, key=lambda index: -scores.get(index, 0.0)), variation, fit
        members.remove(worst)


def _variation(signatures: Sequence[Signature], summaries: Floats) -> ReferenceStatistics:
    return ReferenceStatistics.of(
        summaries, np.array([signature.measures for signature in signatures])
    )


def _outlier(scores: Mapping[int, float], vouched: Set[int]) -> int | None:
    doubted = [index for index in scores if index not in vouched]
    if not doubted:
        return None
    worst = min(doubted, key=scores.__getitem__)
    limit = min(OUTLIER_SCORE, float(np.median(list(scores.values()))) - OUTLIER_GAP)
    return worst if scores[worst] < limit else None


def _likeness(pairs: Pairs, count: int) -> Floats:
    likeness = np.zeros((count, count))
    if pairs:
        distances = np.log([pair.mean + LEAST_DIFFERENCE for pair in pairs.values()])
        likeness[tuple(np.transpose(list(pairs)))] = likeness_of_form(distances)
    return (likeness + likeness.T) / 2


def _link(likeness: Floats, least: float) -> list[list[int]]:
    """Average linkage: join groups while their mean likeness reaches `least`. Largest first."""
    pairs = likeness[np.triu_indices(len(likeness), 1)]
    if (pairs >= least).all():  # as for most writers, who then need not wait for the import
        return [list(range(len(likeness)))]
    from scipy.cluster.hierarchy import fcluster, linkage

    top = max(pairs.max(), least)
    labels = fcluster(linkage(top - pairs, "average"), top - least, "distance")
    groups = [np.flatnonzero(labels == label).tolist() for label in dict.fromkeys(labels)]
    return sorted(groups, key=len, reverse=True)


@dataclass(frozen=True)
class _MutualScores:
    """Scores known signatures against each other, from alignments already made."""

    model: ScoreModel
    channels: Channels
    signatures: Sequence[Signature]
    pairs: Pairs

    def score(self, index: int, members: Sequence[int]) -> float:
        summary = summarise([self.pairs[index, j] for j in members])
        return self._score(index, summary, members, summaries_within(self.pairs, members))

    def scores_within(self, members: Sequence[int], summaries: Floats) -> dict[int, float]:
        """Each against the rest. Their own summaries still include it, which saves a factor n."""
        if len(members) == 1:
            return {}
        return {
            index: self._score(
                index,
                summaries[at],
                [j for j in members if j != index],
                np.delete(summaries, at, 0),
            )
            for at, index in enumerate(members)
        }

    def _score(self, index: int, summary: Floats, members: Sequence[int], within: Floats) -> float:
        weights = self.model.weights(self.channels, len(members))
        variation = _variation([self.signatures[j] for j in members], within)
        return float(
            weights.score(weights.terms(summary, self.signatures[index].measures, variation))
        )
