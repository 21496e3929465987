"""Find the writers whose signatures are most like a questioned one.

A first pass over the stored descriptors draws up a shortlist, and only that is scored in full.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from heapq import nlargest

import numpy as np
import pandas as pd

from core.ink.gallery import Gallery, Item
from core.ink.sample import Floats, Integers, Sample
from core.matching.signature.cleaning import without_marks
from core.matching.signature.model import ScoreModel
from core.matching.signature.parameters import (
    MOST_POSED_REFERENCES,
    POSED_SHORTLIST,
    PROMOTED,
    SAME_FORM,
    SHORTLIST,
    WIDER_SHORTLIST,
)
from core.matching.signature.prefilter import Prefilter, other_readings
from core.matching.signature.scoring import WriterScore, score_writer
from core.matching.signature.shape import Shape
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.remembered import remembered

WRITERS_KEPT_READY = 300
SHAPES_KEPT_READY = 5000


class SignatureIndex:
    """The writers of a gallery, numbered in order of enrolment, with their references at hand."""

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
        self._shape = remembered(self._shape_of, SHAPES_KEPT_READY)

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
        """The writer's references, under the examiner's decisions for this item."""
        decided = (item.excluded, item.accepted) if item else (frozenset(), frozenset())
        return self._known(writer, *(ids and ids.intersection(self.ids(writer)) for ids in decided))

    def _prepare(
        self, writer: str, excluded: frozenset[int], accepted: frozenset[int]
    ) -> ReferenceSet:
        return ReferenceSet(
            self.model, self.gallery.references(self.ids(writer)), excluded, accepted
        )

    def mean_embeddings(self) -> Floats:
        """(writer, `DESCRIPTOR_LENGTH`): the mean of each writer's descriptors."""
        if not self.writers:
            return self._embeddings[:0]
        sums = np.add.reduceat(self._embeddings[self._rows], self._starts[:-1])
        return sums / np.diff(self._starts)[:, None]

    def _distances(
        self,
        questioned: QuestionedSet,
        measure: Callable[[Sample], Floats],
        rows: Integers | slice = slice(None),
    ) -> Floats:
        """(part, reference), as `measure` gives them for these rows. Infinite where left out."""
        distances = np.full((len(questioned.parts), len(self._ids)), np.inf)
        for row, part in zip(distances, questioned.parts.values(), strict=True):
            row[rows] = measure(part.cleaned.sample)
        distances[:, np.isin(self._ids, list(questioned.item.excluded))] = np.inf
        return distances

    def _order(self, distances: Floats) -> Integers:
        total = np.minimum.reduceat(distances, self._starts[:-1], axis=1).sum(axis=0)
        order = np.argsort(total, kind="stable")
        return order[self.candidates[order] & np.isfinite(total[order])]

    def nearest(self, questioned: QuestionedSet) -> Integers:
        """The candidates' numbers, in the order of the first pass."""
        return self._order(self._distances(questioned, self._prefilter.distances))

    def _shape_of(self, sample_id: int) -> Shape:
        return without_marks(self.gallery.load([sample_id])[0]).shape

    def _alike(self, questioned: QuestionedSet, numbers: list[int], distances: Floats) -> list[int]:
        """The few of these writers whose nearest reference is most surely the same signature."""
        odds = {}
        for number in numbers:
            start, stop = self._starts[number : number + 2]
            shape = self._shape(
                int(self._ids[start + distances[:, start:stop].min(axis=0).argmin()])
            )
            parts = questioned.parts.values()
            odds[number] = max(
                self.model.identity.log_odds(p.cleaned.shape, [shape]) for p in parts
            )
        return [n for n in nlargest(PROMOTED, odds, key=odds.__getitem__) if odds[n] > SAME_FORM]

    def _read_otherwise(self, questioned: QuestionedSet) -> list[int]:
        """The nearest writers if it is turned, mirrored or signed twice, or is only a part."""
        rows, prefilter = self._posed_prefilter

        def posed(ink: Sample) -> Floats:
            return np.asarray([prefilter.distances(each) for each in other_readings(ink)]).min(
                axis=0
            )

        found = (
            self._distances(questioned, way, rows) for way in (posed, prefilter.part_distances)
        )
        return [n for distances in found for n in self._order(distances)[:POSED_SHORTLIST].tolist()]

    def score(self, questioned: QuestionedSet, numbers: Iterable[int]) -> dict[str, WriterScore]:
        """In full, against each of these writers who has a usable reference."""
        writers = (self.writers[number] for number in numbers)
        found = {
            w: score_writer(self.model, questioned, self.known(w, questioned.item)) for w in writers
        }
        return {writer: matched for writer, matched in found.items() if matched}

    def rank(
        self, questioned: QuestionedSet, top: int = 0, shortlist: int = SHORTLIST
    ) -> list[tuple[str, WriterScore]]:
        """Best first. Where no leader convinces, more writers, poses and parts are tried."""
        if not (questioned.parts and self.searched):
            return []
        distances = self._distances(questioned, self._prefilter.distances)
        order, first = self._order(distances).tolist(), max(shortlist, top)
        found = self.score(questioned, order[:first])
        if len(order) > first and not any(map(self._convinces, found.values())):
            found |= self.score(
                questioned, self._alike(questioned, order[first:WIDER_SHORTLIST], distances)
            )
            sure = self.model.form_threshold(self.searched)
            if not any(self._convinces(each) or each.identity > sure for each in found.values()):
                more = dict.fromkeys(self._read_otherwise(questioned))
                found |= self.score(questioned, (n for n in more if self.writers[n] not in found))
        return self._from_the_same_signature(sorted(found.items(), key=lambda e: -e[1].score))

    def _from_the_same_signature(
        self, ranked: list[tuple[str, WriterScore]]
    ) -> list[tuple[str, WriterScore]]:
        """Without the strangers who score above the writer whose signature it surely is.

        A laboured simulation can score lower against its model than against a fluent stranger.
        """
        sure = self.model.form_threshold(self.searched)
        for at, (_, found) in enumerate(ranked):
            if found.score > 0 or found.identity >= sure:
                return ranked[at:]
        return ranked

    def _convinces(self, found: WriterScore) -> bool:
        return found.score >= self.model.open_set_threshold(found.channels, self.searched)
