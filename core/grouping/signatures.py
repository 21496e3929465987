"""Signatures are grouped in two steps: the same signature, and then the same hand within it."""

from collections.abc import Mapping, Sequence, Set

import numpy as np

from core.grouping.hand_model import HandModel
from core.grouping.hands import Hands
from core.grouping.names import Names
from core.grouping.result import ErrorCounts
from core.grouping.traits import Traits
from core.ink.sample import Floats
from core.matching.signature.cleaning import Cleaned
from core.progress import Progress


class SignatureTrees:
    """A tree for each signature in a heap. `inks` holds the cleaned recordings, by member."""

    error_source = (
        "SigComp2009 (Blankers and others), in which signers and up to 31 imitators wrote each "
        "name in one sitting, on one tablet"
    )

    def __init__(self, inks: Mapping[int, Cleaned], progress: Progress, model: HandModel) -> None:
        members, traits = np.array(list(inks)), list[Traits]()
        for ink in inks.values():
            progress("Describing signatures", len(traits), len(inks))
            traits.append(Traits.of(ink))
        self._names = Names(list(inks.values()), traits, progress)
        self._hands: list[Hands] = []
        done = 0
        for name in self._names.sets:

            def advance(step: str, rows: int, _: int, before: int = done) -> None:
                progress(step, before + rows, len(inks))

            own = [traits[index] for index in name]
            self._hands.append(Hands(members[name].tolist(), own, model, advance))
            done += len(name)
        self.trees = [hands.tree for hands in self._hands]
        levels = sorted(each.level for each in traits)
        usual = levels[len(levels) // 2]
        self.errors: tuple[ErrorCounts, ...] = model.error_counts(usual)
        self.notes = _notes(usual, levels, {ink.sample.unit for ink in inks.values()})

    def place(self, writer: str, known: Mapping[int, Cleaned]) -> dict[int, tuple[int, Floats]]:
        """By id, a writer's signatures that belong to a tree, with their likeness to its leaves.

        Where that is under half of them, the likeness of form is taken for chance.
        """
        found = {}
        for id_, signature in known.items():
            traits = Traits.of(signature)
            if (tree := self._names.find([signature], [traits])) is not None:
                found[id_] = tree, self._hands[tree].likeness_of(traits)
        return found if 2 * len(found) >= len(known) else {}


def _notes(usual: int, levels: Sequence[int], units: Set[str]) -> tuple[str, ...]:
    notes = []
    if usual == 0:
        notes.append(
            "Most of these signatures have no time stamps. Shape alone says little about the "
            "hand, so few of them can be grouped."
        )
    if levels[0] != levels[-1] or len(units) > 1:
        notes.append(
            "The signatures differ in their units or channels, so they seem to come from several "
            "devices. One hand is likely to fall into a separate group for each device."
        )
    return tuple(notes)
