"""Find the writers whose signatures are most like a questioned one.

A first pass over the stored outlines draws up a shortlist, and only that is scored in full.
"""

from collections.abc import Iterable
from functools import cached_property
from heapq import nlargest

import numpy as np
import pandas as pd

from core.evidence.signature.model import Model
from core.evidence.signature.sides import Known, Questioned
from core.evidence.signature.weighing import Match, match
from core.ink.gallery import Gallery, Item
from core.ink.sample import Floats, Integers
from core.matching.alignment.outline import OTHER_POSES, Outlines
from core.matching.alignment.pose import Pose
from core.remembered import remembered

SHORTLIST = 10
WIDER_SHORTLIST = 30
POSED_SHORTLIST = 3
PROMOTED = 4
"""Of the wider and the posed shortlist, those that a glance finds best are scored in full."""
MOST_POSED_OUTLINES = 20_000
WRITERS_KEPT_READY = 300


class Index:
    def __init__(self, model: Model, gallery: Gallery, codes: Floats) -> None:
        self.model, self.gallery = model, gallery
        table = gallery.table
        rows = np.flatnonzero(~table["simulation"].to_numpy(bool))
        numbers, writers = pd.factorize(table["writer"].to_numpy()[rows])
        rows = rows[np.argsort(numbers, kind="stable")]
        self.writers: list[str] = writers.tolist()
        self.numbers = {writer: number for number, writer in enumerate(self.writers)}
        self._starts = np.concatenate(([0], np.bincount(numbers).cumsum()))
        self._ids, self._rows, self._codes = table.index.to_numpy()[rows], rows, codes
        self.candidates = ~table["population"].to_numpy(bool)[rows[self._starts[:-1]]]
        self.searched = int(self.candidates.sum())
        self._known = remembered(self._prepare, WRITERS_KEPT_READY)

    @cached_property
    def _outlines(self) -> Outlines:
        return Outlines(self._codes[self._rows])

    def pack_outlines(self) -> None:
        """Ahead of the first search, which would otherwise wait for it."""
        if self.writers:
            _ = self._outlines, self._fewer_outlines

    @cached_property
    def _fewer_outlines(self) -> tuple[Integers, Outlines]:
        """Of a huge gallery, some of each writer's: they are searched once for every pose."""
        place = np.arange(len(self._rows)) - np.repeat(self._starts[:-1], np.diff(self._starts))
        kept = np.flatnonzero(place % -(-len(place) // MOST_POSED_OUTLINES) == 0)
        whole = len(kept) == len(place)
        return kept, self._outlines if whole else Outlines(self._codes[self._rows[kept]])

    def ids(self, writer: str) -> list[int]:
        """Of the writer's references; none for a writer who is not here."""
        number = self.numbers.get(writer)
        if number is None:
            return []
        return self._ids[self._starts[number] : self._starts[number + 1]].tolist()

    def known(self, writer: str, item: Item | None = None) -> Known:
        decided = (item.excluded, item.accepted) if item else (frozenset(), frozenset())
        return self._known(writer, *(ids and ids.intersection(self.ids(writer)) for ids in decided))

    def _prepare(self, writer: str, excluded: frozenset[int], accepted: frozenset[int]) -> Known:
        return Known(self.model, self.gallery.references(self.ids(writer)), excluded, accepted)

    def mean_codes(self) -> Floats:
        if not self.writers:
            return self._codes[:0]
        sums = np.add.reduceat(self._codes[self._rows], self._starts[:-1])
        return sums / np.diff(self._starts)[:, None]

    def _distances(self, questioned: Questioned, *, posed: bool = False) -> Floats:
        """(part, reference): upright, or in the best other pose. Infinite where left out."""
        kept, outlines = self._fewer_outlines if posed else (slice(None), self._outlines)
        distances = np.full((len(questioned.parts), len(self._ids)), np.inf)
        for row, part in zip(distances, questioned.parts.values(), strict=True):
            samples = (
                pose.undo(part.writing.sample) for pose in (OTHER_POSES if posed else [Pose(0)])
            )
            row[kept] = np.min([outlines.distances(sample) for sample in samples], axis=0)
        distances[:, np.isin(self._ids, list(questioned.item.excluded))] = np.inf
        return distances

    def _order(self, distances: Floats) -> Integers:
        total = np.minimum.reduceat(distances, self._starts[:-1], axis=1).sum(axis=0)
        order = np.argsort(total, kind="stable")
        return order[self.candidates[order] & np.isfinite(total[order])]

    def nearest(self, questioned: Questioned) -> Integers:
        """The candidates' numbers, in the order of the first pass."""
        return self._order(self._distances(questioned))

    def _glance(self, questioned: Questioned, number: int, distances: Floats) -> float:
        """The score against only the writer's nearest reference, for a tenth of the work."""
        start, stop = self._starts[number : number + 2]
        ids = [int(self._ids[start + distances[:, start:stop].min(axis=0).argmin()])]
        found = match(self.model, questioned, Known(self.model, self.gallery.references(ids)))
        return found.score if found else -np.inf

    def score(self, questioned: Questioned, numbers: Iterable[int]) -> dict[str, Match]:
        writers = (self.writers[number] for number in numbers)
        found = {w: match(self.model, questioned, self.known(w, questioned.item)) for w in writers}
        return {writer: matched for writer, matched in found.items() if matched}

    def rank(
        self, questioned: Questioned, top: int = 0, shortlist: int = SHORTLIST
    ) -> list[tuple[str, Match]]:
        """Best first. Where no leader convinces, more writers and other poses are tried."""
        if not (questioned.parts and self.searched):
            return []
        upright = self._distances(questioned)
        order = self._order(upright).tolist()
        first = max(shortlist, top)
        found = self.score(questioned, order[:first])
        if len(order) > first and not any(map(self._convinces, found.values())):
            posed = self._distances(questioned, posed=True)
            more = [*order[first:WIDER_SHORTLIST], *self._order(posed)[:POSED_SHORTLIST].tolist()]
            either = np.minimum(upright, posed)
            glances = {
                n: self._glance(questioned, n, either) for n in more if self.writers[n] not in found
            }
            found |= self.score(questioned, nlargest(PROMOTED, glances, key=glances.__getitem__))
        return sorted(found.items(), key=lambda entry: -entry[1].score)

    def _convinces(self, found: Match) -> bool:
        return found.score >= self.model.resemblance(found.channels, self.searched)
