"""Find the writers whose signatures are most like a questioned one.

A first pass over the stored descriptors draws up a shortlist, and only that is scored in full.
"""

from collections.abc import Iterable
from functools import cached_property
from heapq import nlargest

import numpy as np
import pandas as pd

from core.ink.gallery import Gallery, Item
from core.ink.sample import Floats, Integers
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    MOST_POSED_REFERENCES,
    POSED_SHORTLIST,
    PROMOTED,
    SHORTLIST,
    WIDER_SHORTLIST,
)
from core.matching.signature.pose import Pose
from core.matching.signature.prefilter import OTHER_POSES, Prefilter
from core.matching.signature.scoring import WriterScore, score_writer
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.remembered import remembered

WRITERS_KEPT_READY = 300


class SignatureIndex:
    def __init__(self, model: ScoreModel, gallery: Gallery, embeddings: Floats) -> None:
        self.model, self.gallery = model, gallery
        table = gallery.table
        rows = np.flatnonzero(~table["simulation"].to_numpy(bool))
        numbers, writers = pd.factorize(table["writer"].to_numpy()[rows])
        rows = rows[np.argsort(numbers, kind="stable")]
        self.writers: list[str] = writers.tolist()
        self.numbers = {writer: number for number, writer in enumerate(self.writers)}
        self._starts = np.concatenate(([0], np.bincount(numbers).cumsum()))
        self._ids, self._rows, self._embeddings = table.index.to_numpy()[rows], rows, embeddings
        self.candidates = ~table["population"].to_numpy(bool)[rows[self._starts[:-1]]]
        self.searched = int(self.candidates.sum())
        self._known = remembered(self._prepare, WRITERS_KEPT_READY)

    @cached_property
    def _prefilter(self) -> Prefilter:
        return Prefilter(self._embeddings[self._rows])

    def pack_descriptors(self) -> None:
        """Ahead of the first search, which would otherwise wait for it."""
        if self.writers:
            _ = self._prefilter, self._posed_prefilter

    @cached_property
    def _posed_prefilter(self) -> tuple[Integers, Prefilter]:
        """Of a huge gallery, some of each writer's: they are searched once for every pose."""
        place = np.arange(len(self._rows)) - np.repeat(self._starts[:-1], np.diff(self._starts))
        kept = np.flatnonzero(place % -(-len(place) // MOST_POSED_REFERENCES) == 0)
        whole = len(kept) == len(place)
        return kept, self._prefilter if whole else Prefilter(self._embeddings[self._rows[kept]])

    def ids(self, writer: str) -> list[int]:
        """Of the writer's references; none for a writer who is not here."""
        number = self.numbers.get(writer)
        if number is None:
            return []
        return self._ids[self._starts[number] : self._starts[number + 1]].tolist()

    def known(self, writer: str, item: Item | None = None) -> ReferenceSet:
        decided = (item.excluded, item.accepted) if item else (frozenset(), frozenset())
        return self._known(writer, *(ids and ids.intersection(self.ids(writer)) for ids in decided))

    def _prepare(
        self, writer: str, excluded: frozenset[int], accepted: frozenset[int]
    ) -> ReferenceSet:
        return ReferenceSet(
            self.model, self.gallery.references(self.ids(writer)), excluded, accepted
        )

    def mean_embeddings(self) -> Floats:
        if not self.writers:
            return self._embeddings[:0]
        sums = np.add.reduceat(self._embeddings[self._rows], self._starts[:-1])
        return sums / np.diff(self._starts)[:, None]

    def _distances(self, questioned: QuestionedSet, *, posed: bool = False) -> Floats:
        """(part, reference): upright, or in the best other pose. Infinite where left out."""
        kept, descriptors = self._posed_prefilter if posed else (slice(None), self._prefilter)
        distances = np.full((len(questioned.parts), len(self._ids)), np.inf)
        for row, part in zip(distances, questioned.parts.values(), strict=True):
            samples = (
                pose.undo(part.writing.sample) for pose in (OTHER_POSES if posed else [Pose(0)])
            )
            row[kept] = np.min([descriptors.distances(sample) for sample in samples], axis=0)
        distances[:, np.isin(self._ids, list(questioned.item.excluded))] = np.inf
        return distances

    def _order(self, distances: Floats) -> Integers:
        total = np.minimum.reduceat(distances, self._starts[:-1], axis=1).sum(axis=0)
        order = np.argsort(total, kind="stable")
        return order[self.candidates[order] & np.isfinite(total[order])]

    def nearest(self, questioned: QuestionedSet) -> Integers:
        """The candidates' numbers, in the order of the first pass."""
        return self._order(self._distances(questioned))

    def _against_nearest(self, questioned: QuestionedSet, number: int, distances: Floats) -> float:
        """The score against only the writer's nearest reference, for a tenth of the work."""
        start, stop = self._starts[number : number + 2]
        ids = [int(self._ids[start + distances[:, start:stop].min(axis=0).argmin()])]
        found = score_writer(
            self.model, questioned, ReferenceSet(self.model, self.gallery.references(ids))
        )
        return found.score if found else -np.inf

    def score(self, questioned: QuestionedSet, numbers: Iterable[int]) -> dict[str, WriterScore]:
        writers = (self.writers[number] for number in numbers)
        found = {
            w: score_writer(self.model, questioned, self.known(w, questioned.item)) for w in writers
        }
        return {writer: matched for writer, matched in found.items() if matched}

    def rank(
        self, questioned: QuestionedSet, top: int = 0, shortlist: int = SHORTLIST
    ) -> list[tuple[str, WriterScore]]:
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
            quick_scores = {
                n: self._against_nearest(questioned, n, either)
                for n in more
                if self.writers[n] not in found
            }
            found |= self.score(
                questioned, nlargest(PROMOTED, quick_scores, key=quick_scores.__getitem__)
            )
        return sorted(found.items(), key=lambda entry: -entry[1].score)

    def _convinces(self, found: WriterScore) -> bool:
        return found.score >= self.model.open_set_threshold(found.channels, self.searched)
