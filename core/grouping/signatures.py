"""Signatures are grouped in two steps: the same signature, and then the same hand within it."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.grouping.hand_model import HandModel, Hands
from core.grouping.names import Names
from core.grouping.result import ErrorCounts, Tree
from core.grouping.traits import Traits
from core.grouping.tree import grow
from core.ink.sample import Floats, Sample
from core.progress import Progress


class SignatureTrees:
    """A tree for each signature in a heap. `inks` holds the cleaned recordings, by member."""

    error_source = (
        "SigComp2009 (Blankers and others), in which signers and up to 31 imitators wrote each "
        "name in one sitting, on one tablet"
    )

    def __init__(self, inks: Mapping[int, Sample], progress: Progress, model: HandModel) -> None:
        members, traits = np.array(list(inks)), list[Traits]()
        for ink in inks.values():
            progress("Describing signatures", len(traits), len(inks))
            traits.append(Traits.of(ink))
        self._names = Names(list(inks.values()), traits, progress)
        self._hands, self._orders, self.trees = [], [], list[Tree]()
        done = 0
        for name in self._names.sets:

            def advance(step: str, rows: int, _: int, before: int = done) -> None:
                progress(step, before + rows, len(inks))

            hands = Hands([traits[index] for index in name], model)
            tree = grow(members[name].tolist(), hands.compare_all(advance))
            self._hands.append(hands)
            self._orders.append(np.searchsorted(members[name], tree.members))
            self.trees.append(tree)
            done += len(name)
        levels = sorted(each.level for each in traits)
        usual = levels[len(levels) // 2]
        self.errors: tuple[ErrorCounts, ...] = model.error_counts(usual)
        self.notes = _notes(usual, levels, list(inks.values()))

    def place(self, known: Sequence[Sample]) -> list[tuple[int, Floats] | None]:
        """For each known signature, the tree of its name and its likeness to each leaf, or None."""
        found: list[tuple[int, Floats] | None] = []
        for ink in known:
            traits = Traits.of(ink)
            if (tree := self._names.find(ink, traits)) is None:
                found.append(None)
            else:
                found.append((tree, self._hands[tree].likeness_of([traits])[0, self._orders[tree]]))
        return found


def _notes(usual: int, levels: Sequence[int], inks: Sequence[Sample]) -> tuple[str, ...]:
    notes = []
    if usual == 0:
        notes.append(
            "Most of these signatures have no time stamps. Shape alone says little about the "
            "hand, so few of them can be grouped."
        )
    if levels[0] != levels[-1] or len({ink.unit for ink in inks}) > 1:
        notes.append(
            "The signatures differ in their units or channels, so they seem to come from several "
            "devices. One hand is likely to fall into a separate group for each device."
        )
    return tuple(notes)
