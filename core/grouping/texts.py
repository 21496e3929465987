"""Text is grouped by style, which takes other writers who were recorded in the same way."""

from collections.abc import Mapping, Sequence

from core.grouping.result import ErrorCounts, Tree
from core.ink.sample import Floats, Sample
from core.progress import Progress


class TextTrees:
    """Without a fitting population there is no tree."""

    error_source = ""
    errors: tuple[ErrorCounts, ...] = ()

    def __init__(self, inks: Mapping[int, Sample], progress: Progress) -> None:
        self.trees: list[Tree] = []
        self.notes: tuple[str, ...] = ("The texts were swept for copies, but not grouped by hand.",)

    def place(self, known: Sequence[Sample]) -> list[tuple[int, Floats] | None]:
        return [None] * len(known)
