"""Grouping a heap of one kind of writing, and holding the known writing against it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

import numpy as np

from core.errors import InputError
from core.grouping.parameters import FEWEST_DRAWN_STEPS
from core.grouping.result import ErrorCounts, Grouping, KnownFinding, Tree, earliest_of
from core.grouping.sweep import Sweep
from core.ink.details import Kind
from core.ink.gallery import Gallery
from core.ink.kinematics import inked_steps
from core.ink.sample import Floats, Sample
from core.progress import Progress

MOST_SAMPLES = 20_000
"""Comparing all with all takes memory by the square of the count: about 4 GB for these."""
_KNOWN_AT_ONCE = 200


class Trees(Protocol):
    """What a kind of writing makes of a heap's distinct recordings."""

    trees: list[Tree]
    errors: tuple[ErrorCounts, ...]
    error_source: str
    notes: tuple[str, ...]

    def place(self, known: Sequence[Sample]) -> list[tuple[int, Floats] | None]:
        """For each known sample, the tree that it belongs to and its likeness to each leaf."""


Grower = Callable[[Mapping[int, Sample], Progress], Trees]
"""From the prepared recordings, by member, to their trees."""


def refuse_too_many(count: int) -> None:
    if count > MOST_SAMPLES:
        raise InputError(
            f"{count:,} samples are more than the {MOST_SAMPLES:,} that can be grouped at once."
        )


class Heap:
    """Questioned samples of one kind, swept for copies and compared all with all."""

    def __init__(
        self, samples: Sequence[Sample], kind: Kind, grower: Grower, progress: Progress
    ) -> None:
        refuse_too_many(len(samples))
        self._kind, inks = kind, {}
        for member, sample in enumerate(samples):
            progress("Preparing the writing", member, len(samples))
            if ink := self._prepared(sample):
                inks[member] = ink
        self._sweep = Sweep(samples, inks, progress)
        copies = earliest_of(self._sweep.pairs)
        distinct = {member: ink for member, ink in inks.items() if member not in copies}
        self._trees = grown = grower(distinct, progress) if distinct else None
        self.grouping = Grouping(
            kind=kind,
            size=len(samples),
            copies=tuple(sorted(self._sweep.pairs, key=lambda pair: (pair.earlier, pair.later))),
            trees=tuple(grown.trees) if grown else (),
            errors=grown.errors if grown else (),
            error_source=grown.error_source if grown else "",
            notes=grown.notes if grown else (),
            too_little=tuple(member for member in range(len(samples)) if member not in inks),
        )

    def _prepared(self, sample: Sample) -> Sample | None:
        """The points that are compared. None where there is too little of them."""
        ink = sample.ink()
        moved = inked_steps(ink) & ((np.diff(ink.x) != 0) | (np.diff(ink.y) != 0))
        return ink if np.count_nonzero(moved) >= FEWEST_DRAWN_STEPS else None

    def against(self, gallery: Gallery, progress: Progress) -> Iterator[tuple[int, KnownFinding]]:
        """By id, each known sample that the heap copies, or that can be compared with a tree.

        Population writers and known simulations are searched for copies only.
        """
        table = gallery.table
        own_writing = set(table.index[~(table.population | table.simulation)])
        for start in range(0, len(table), _KNOWN_AT_ONCE):
            progress("Searching the known writing", start, len(table))
            ids = table.index[start : start + _KNOWN_AT_ONCE].tolist()
            samples = dict(zip(ids, gallery.load(ids), strict=True))
            inks = {id_: self._prepared(sample) for id_, sample in samples.items()}
            wanted = {id_: ink for id_, ink in inks.items() if ink and id_ in own_writing}
            places = self._trees.place(list(wanted.values())) if self._trees and wanted else []
            placed = dict(zip(wanted, places, strict=False))
            for id_, sample in samples.items():
                copies = self._sweep.copies_of(sample, inks[id_])
                if place := placed.get(id_):
                    yield (
                        id_,
                        KnownFinding(
                            copies, place[0], tuple(place[1].astype(float).round(2).tolist())
                        ),
                    )
                elif copies:
                    yield id_, KnownFinding(copies)
