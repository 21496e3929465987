"""Sort a writer's known signatures into forms, and set aside what is plainly another's.

Pooled, two forms or one forgery widen the writer's variation until simulations pass within it.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations
from statistics import median

import numpy as np

from core.ink.sample import Floats
from core.matching.signature.channels import Channels
from core.matching.signature.differences import Differences, ReferenceStatistics, Signature
from core.matching.signature.identity import Identity
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    FEWEST_TO_OUTVOTE,
    MAJORITY,
    OUTLIER_GAP,
    OUTLIER_SCORE,
    SAME_FORM,
)


@dataclass(frozen=True, eq=False)
class Form:
    """Known signatures that are one way of signing, with their natural variation."""

    ids: tuple[int, ...]
    signatures: tuple[Signature, ...]
    """Like `ids`, the most typical first where that was judged."""
    variation: ReferenceStatistics
    without: tuple[ReferenceStatistics, ...]
    """The variation without each signature in turn. Empty for a single signature."""

    @classmethod
    def of(cls, ids: Sequence[int], signatures: Sequence[Signature]) -> "Form":
        """Of all these signatures, in the order given."""
        return _Aligned(ids, signatures).form(range(len(ids)))

    @property
    def size(self) -> float:
        """The median diagonal."""
        return median(signature.size for signature in self.signatures)


@dataclass(frozen=True, eq=False)
class Forms:
    """A writer's known signatures, sorted. The largest form comes first."""

    forms: tuple[Form, ...]
    outliers: tuple[Form, ...]
    """One signature in each."""
    fit: dict[int, float]
    """Each signature's score against the rest of its form, or against the largest form."""


class _Aligned:
    """Signatures aligned each with each, from which any choice of them makes a form."""

    def __init__(self, ids: Sequence[int], signatures: Sequence[Signature]) -> None:
        self.ids, self.signatures = ids, signatures
        self.within = Differences.within(signatures)
        self._statistics: dict[frozenset[int], ReferenceStatistics] = {}

    def statistics(self, members: Sequence[int]) -> ReferenceStatistics:
        if (key := frozenset(members)) not in self._statistics:
            self._statistics[key] = ReferenceStatistics.of(self.signatures, self.within, members)
        return self._statistics[key]

    def form(self, members: Sequence[int]) -> Form:
        return Form(
            tuple(self.ids[i] for i in members),
            tuple(self.signatures[i] for i in members),
            self.statistics(members),
            tuple(self.statistics(rest) for i in members if (rest := _others(members, i))),
        )

    def score(self, model: ScoreModel, channels: Channels, i: int, others: Sequence[int]) -> float:
        weights, summary = model.weights(channels, len(others)), self.within[i].summary(others)
        terms = weights.terms(summary, self.signatures[i].measures, self.statistics(others))
        return float(weights.score(terms))


def _others(members: Sequence[int], left_out: int) -> list[int]:
    return [i for i in members if i != left_out]


def sort_into_forms(
    model: ScoreModel, channels: Channels, known: Mapping[int, Signature], kept: Set[int]
) -> Forms:
    """The forms among one writer's signatures. Those with ids in `kept` are never set aside."""
    ids, aligned = list(known), _Aligned(list(known), list(known.values()))
    groups = _link(_likeness(model.identity, aligned.signatures), SAME_FORM)
    has_main_form = len(groups[0]) >= max(FEWEST_TO_OUTVOTE, len(ids) / 2)
    forms, outliers, fit = [], [], {}
    for group in groups:
        if len(group) == 1 and len(groups) > 1:
            main = next(other for other in groups if other is not group)
            fit[group[0]] = aligned.score(model, channels, group[0], main)
            if has_main_form and ids[group[0]] not in kept:
                outliers += group
                continue
        # Only a few may go: beyond that it is the writer who is unsteady.
        members, fewest = list(group), max(FEWEST_TO_OUTVOTE, MAJORITY * len(group))
        while len(members) > 1:
            fit |= {i: aligned.score(model, channels, i, _others(members, i)) for i in members}
            members.sort(key=lambda i: -fit[i])
            limit = min(OUTLIER_SCORE, median(fit[i] for i in members) - OUTLIER_GAP)
            doubted = [i for i in members if fit[i] < limit and ids[i] not in kept]
            if not doubted or len(members) - 1 < fewest:
                break
            members.remove(doubted[-1])
            outliers.append(doubted[-1])
        forms.append(aligned.form(members))
    return Forms(
        tuple(forms),
        tuple(aligned.form([i]) for i in outliers),
        {ids[i]: fit[i] for i in sorted(fit)},
    )


def _likeness(identity: Identity, signatures: Sequence[Signature]) -> Floats:
    """The log odds of the same signature for each pair, in SciPy's condensed order."""
    shapes = (signature.cleaned.shape for signature in signatures)
    return np.array([identity.log_odds(a, [b]) for a, b in combinations(shapes, 2)])


def _link(likeness: Floats, least: float) -> list[list[int]]:
    """Average linkage: join groups while their mean likeness reaches `least`. Largest first."""
    if (likeness >= least).all():  # as for most writers, who then need not wait for the import
        return [list(range(int((2 * len(likeness)) ** 0.5) + 1))]
    from scipy.cluster.hierarchy import fcluster, linkage

    top = max(likeness.max(), least)
    labels = fcluster(linkage(top - likeness, "average"), top - least, "distance")
    groups = [np.flatnonzero(labels == label).tolist() for label in dict.fromkeys(labels)]
    return sorted(groups, key=len, reverse=True)
