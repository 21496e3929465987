"""What two sides have in common where one was cut short, selected, added to or signed twice.

The part is chosen by the drawn line alone, so the choice cannot favour a fluent stretch.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np

from core.ink.sample import Flags, Sample
from core.matching.signature.cleaning import Cleaned
from core.matching.signature.identity import Identity
from core.matching.signature.line import without_slivers
from core.matching.signature.parameters import MORE_POINTS, PART_GAIN, PART_REFERENCES, SURE_PART
from core.matching.signature.preprocessing import step_lengths


@dataclass(frozen=True, eq=False)
class CommonPart:
    """Both sides, less what has no counterpart."""

    questioned: Cleaned
    known: tuple[Cleaned, ...]
    share: float = 1.0
    """How much of the known signatures' points is left, on average."""


def as_a_part(questioned: Cleaned, known: Sequence[Cleaned]) -> CommonPart:
    """Each known signature cut down to what answers to the questioned writing.

    Some stretch always fits best, however unlike the two are.
    """
    parts = tuple(_cut(whole, questioned.line.within(whole.line).covered()) for whole in known)
    shares = (
        len(part.points) / len(whole.points) for part, whole in zip(parts, known, strict=True)
    )
    return CommonPart(questioned, parts, fmean(shares))


def without_surplus(questioned: Cleaned, known: Sequence[Cleaned]) -> CommonPart:
    """The questioned writing cut down to what answers to the first few known signatures."""
    first, *others = (k.line.within(questioned.line).covered() for k in known[:PART_REFERENCES])
    # Of two signatures in one file the references may choose either, so the first leads.
    votes = [first, *(other for other in others if 2 * (other & first).sum() > first.sum())]
    keep = without_slivers(questioned.line, np.mean(votes, axis=0) >= 0.5)
    return CommonPart(_cut(questioned, keep), tuple(known))


def _one_attempt(questioned: Cleaned, known: Sequence[Cleaned], *, first: bool) -> CommonPart:
    return CommonPart(
        _cut(questioned, before_longest_lift(questioned.sample) == first), tuple(known)
    )


def before_longest_lift(ink: Sample) -> Flags:
    """The points before the longest way through the air, where a second attempt would begin."""
    return np.arange(len(ink)) <= (step_lengths(ink) * np.diff(ink.stroke)).argmax()


def _cut(whole: Cleaned, keep: Flags) -> Cleaned:
    if keep.all() or not keep.any():
        return whole
    part = whole.part(keep)
    return part if part.can_be_aligned else whole


def common_part(
    identity: Identity, questioned: Cleaned, known: Sequence[Cleaned]
) -> CommonPart | None:
    """The part that is much more surely the same signature than the whole is, if there is one.

    `known` has the most typical first. That one alone decides whether to ask the others.
    """

    def log_odds(part: CommonPart) -> float:
        return identity.log_odds(part.questioned.shape, [other.shape for other in part.known])

    ways: list[Callable[[Cleaned, Sequence[Cleaned]], CommonPart]] = [as_a_part, without_surplus]
    if len(questioned.points) > MORE_POINTS * len(known[0].points):
        ways += (partial(_one_attempt, first=first) for first in (True, False))
    for asked, gain, sure in ((known[:1], 0.0, -SURE_PART), (known, PART_GAIN, SURE_PART)):
        least = max(log_odds(CommonPart(questioned, tuple(asked))) + gain, sure)
        parts = {way: way(questioned, asked) for way in ways}
        odds = {way: log_odds(part) for way, part in parts.items()}
        if not (ways := [way for way in ways if odds[way] > least]):
            return None
    return parts[max(ways, key=odds.__getitem__)]
