"""Find the writers whose signatures are most like a questioned one.

A first pass over the stored outlines draws up a shortlist, and only that is scored in full.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from core.evidence.signature.model import Model
from core.evidence.signature.sides import Known, Questioned
from core.evidence.signature.weighing import Match, match
from core.ink.gallery import Gallery, Item
from core.ink.sample import Floats, Integers
from core.matching.alignment.outline import OTHER_POSES, Outlines
from core.matching.alignment.pose import Pose

SHORTLIST = 10
WIDER_SHORTLIST = 30
POSED_SHORTLIST = 3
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
        self._known = lru_cache(WRITERS_KEPT_READY)(self._prepare)

    @cached_property
    def _outlines(self) -> Outlines:
        return Outlines(self._codes[self._rows])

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

    def nearest(self, questioned: Questioned, poses: Iterable[Pose] = (Pose(0),)) -> Integers:
        """The candidates' numbers, in the order of the first pass."""
        excluded = np.isin(self._ids, list(questioned.item.excluded))
        total = np.zeros(len(self.writers))
        for part in questioned.parts.values():
            sample = part.writing.sample
            distances = np.min([self._outlines.distances(p.undo(sample)) for p in poses], axis=0)
            total += np.minimum.reduceat(np.where(excluded, np.inf, distances), self._starts[:-1])
        order = np.argsort(total, kind="stable")
        return order[self.candidates[order] & np.isfinite(total[order])]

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
        order = self.nearest(questioned)
        first = max(shortlist, top)
        found = self.score(questioned, order[:first])
        if len(order) > first and not any(map(self._convinces, found.values())):
            posed = self.nearest(questioned, OTHER_POSES)[:POSED_SHORTLIST]
            more = dict.fromkeys([*order[first:WIDER_SHORTLIST], *posed])
            found |= self.score(questioned, (n for n in more if self.writers[n] not in found))
        return sorted(found.items(), key=lambda entry: -entry[1].score)

    def _convinces(self, found: Match) -> bool:
        return found.score >= self.model.resemblance(found.channels, self.searched)
