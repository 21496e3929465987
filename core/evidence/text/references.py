"""What each of a writer's known samples does in a comparison, and why some are held out."""

from collections.abc import Iterable
from enum import IntEnum

from core.ink.sample import Integers
from core.results import HeldOut


class Role(IntEnum):
    """The values are stored with results."""

    USED = 0
    EXCLUDED = 1
    DOT = 2
    OUTLIER = 3
    SAME_WORDS = 4


_REASONS = {
    Role.EXCLUDED: "The examiner left it out.",
    Role.DOT: "The pen never moved in it.",
    Role.OUTLIER: "It is unlike this writer's other known text.",
    Role.SAME_WORDS: "It repeats the questioned words, so it has no part in the score.",
}


def held_out(ids: Iterable[int], roles: Integers) -> tuple[HeldOut, ...]:
    """An entry for each sample that is not used."""
    return tuple(
        HeldOut(sample, _REASONS[role], role == Role.OUTLIER, role == Role.SAME_WORDS)
        for sample, role in zip(ids, roles.tolist(), strict=True)
        if role != Role.USED
    )
