"""Grouping a heap of one kind of writing, and holding the known writing against it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

import numpy as np

from core.errors import InputError
from core.features.quantities import inked_lengths
from core.grouping.parameters import FEWEST_DRAWN_STEPS
from core.grouping.result import ErrorCounts, Grouping, KnownFinding, Tree, earliest_of
from core.grouping.sweep import Sweep
from core.ink.details import Kind
from core.ink.gallery import Gallery
from core.ink.sample import Floats, Sample
from core.matching.signature.cleaning import Cleaned, clean
from core.progress import Progress

MOST_SAMPLES = 20_000
"""Comparing all with all takes memory by the square of the count: about 4 GB for these."""


class Trees(Protocol):
    """What a kind of writing makes of a heap's distinct recordings."""

    trees: list[Tree]
    errors: tuple[ErrorCounts, ...]
    error_source: str
    notes: tuple[str, ...]

    def place(self, writer: str, known: Mapping[int, Cleaned]) -> dict[int, tuple[int, Floats]]:
        """By id, a writer's samples that belong to a tree, with their likeness to its leaves."""


Grower = Callable[[Mapping[int, Cleaned], Progress], Trees]
"""From the prepared recordings, by member, to their trees."""


def refuse_too_many(count: int) -> None:
    if count > MOST_SAMPLES:
        raise InputError(
            f"{count:,} samples are more than the {MOST_SAMPLES:,} that can be grouped at once."
        )


def prepared(sample: Sample, kind: Kind) -> Cleaned | None:
    """The points that are compared. None where there are too few. In text, a dot is writing."""
    whole = Cleaned(sample, sample.ink(), np.flatnonzero(sample.contact))
    found = clean(sample) if kind == "signature" else whole
    return found if np.count_nonzero(inked_lengths(found.sample)) >= FEWEST_DRAWN_STEPS else None


class Heap:
    """Questioned samples of one kind, swept for copies and compared all with all."""

    def __init__(
        self, samples: Sequence[Sample], kind: Kind, grower: Grower, progress: Progress
    ) -> None:
        refuse_too_many(len(samples))
        inks = {}
        for member, sample in enumerate(samples):
            progress("Preparing the writing", member, len(samples))
            if ink := prepared(sample, kind):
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

    def against(self, gallery: Gallery, progress: Progress) -> Iterator[tuple[int, KnownFinding]]:
        """By id, each known sample that the heap copies, or that can be compared with a tree.

        Population writers and known simulations are searched for copies only.
        """
        table, done = gallery.table, 0
        own_writing = set(table.index[~(table.population | table.simulation)])
        for writer, rows in table.groupby("writer", sort=False).groups.items():
            progress("Searching the known writing", done, len(table))
            done += len(ids := rows.tolist())
            samples = dict(zip(ids, gallery.load(ids), strict=True))
            inks = {id_: prepared(sample, self.grouping.kind) for id_, sample in samples.items()}
            own = {id_: ink for id_, ink in inks.items() if ink and id_ in own_writing}
            placed = self._trees.place(str(writer), own) if self._trees and own else {}
            for id_, sample in samples.items():
                copies = self._sweep.copies_of(sample, inks[id_])
                if id_ in placed:
                    tree, likeness = placed[id_]
                    rounded = likeness.astype(float).round(2).tolist()
                    yield id_, KnownFinding(copies, tree, tuple(rounded))
                elif copies:
                    yield id_, KnownFinding(copies)
