"""The questions that can be put to a gallery of signatures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from core.evidence.method import Arrays, Finding, Trials, WriterProfile
from core.evidence.signature import conclusion, explanation, laboratory
from core.evidence.signature.conclusion import CLAIM, Search
from core.evidence.signature.index import SHORTLIST, Index
from core.evidence.signature.model import Model
from core.evidence.signature.sides import Known, Questioned
from core.evidence.signature.weighing import Match, match
from core.ink.gallery import Gallery, Item
from core.ink.sample import Floats
from core.matching.alignment.channels import Channels
from core.matching.devices import judge_devices
from core.progress import Progress
from core.results import Candidate, Comparison, Contribution, RocCurve

T = TypeVar("T")

SIMILAR_WRITERS = 5
_WRITERS_FOR_IMPORTANCE = 12
_SAMPLES_FOR_CHANNELS = 15


def search_of(background: Arrays) -> Search:
    return Search(**_recorded(background, "search"))


def _finding(
    candidates: Sequence[Candidate], comparison: Comparison, search: Search, found: Match | None
) -> Finding:
    facts = {"search": asdict(search), "channels": asdict(found.channels) if found else {}}
    background = {
        f"{group}.{name}": np.array(value)
        for group in facts
        for name, value in facts[group].items()
    }
    return Finding(tuple(candidates), comparison, background)


def _recorded(background: Arrays, group: str) -> dict[str, Any]:
    prefix = f"{group}."
    return {k.removeprefix(prefix): v.item() for k, v in background.items() if k.startswith(prefix)}


class SignatureSearcher:
    def __init__(self, model: Model, gallery: Gallery, codes: Floats) -> None:
        self._model, self._gallery, self._codes = model, gallery, codes
        self._index = Index(model, gallery, codes)

    def get_ready(self) -> None:
        self._index.pack_outlines()
        self.roc_curves()

    def search(self, items: Sequence[Item], top: int) -> Iterator[Finding]:
        for item in items:
            questioned = Questioned(item)
            ranked = self._index.rank(questioned, top)
            comparable = any(not found.other_form for _, found in ranked[:SHORTLIST])
            search = Search(self._index.searched, comparable)
            if ranked:
                comparison = conclusion.conclude(self._model, ranked[0][1], search)
            elif questioned.parts:
                reason = "The gallery holds no usable signature of any candidate. Enrol some first."
                comparison = Comparison(outcome="insufficient", reason=reason)
            else:
                comparison = conclusion.unusable(questioned)
            candidates = [Candidate(writer, found.score) for writer, found in ranked[:top]]
            yield _finding(candidates, comparison, search, ranked[0][1] if ranked else None)

    def verify(self, item: Item, writer: str) -> Finding:
        questioned, known = Questioned(item), self._index.known(writer, item)
        found = match(self._model, questioned, known)
        if found is None:
            return _finding([], conclusion.unscored(questioned, known), CLAIM, None)
        comparison = conclusion.conclude(self._model, found)
        return _finding([Candidate(writer, found.score)], comparison, CLAIM, found)

    def pair(self, first: Item, second: Item) -> Comparison:
        return conclusion.compare_pair(self._model, first, second)

    def roc_curves(self, background: Arrays | None = None) -> tuple[RocCurve, ...]:
        """The gallery's own curves hold only for the channels that it usually records."""
        compared = _recorded(background or {}, "channels")
        channels = Channels(**compared) if compared else self._usual_channels
        if channels == self._usual_channels:
            return self._model.curves(channels)
        return tuple(self._model.shipped(channels).curves.values())

    @cached_property
    def _usual_channels(self) -> Channels:
        ids = _spread(self._gallery.table.index.tolist(), _SAMPLES_FOR_CHANNELS)
        counts = Counter(map(Channels.of, self._gallery.load(ids)))
        return max(counts, key=counts.__getitem__, default=Channels())

    def importance(self) -> tuple[Contribution, ...]:
        return self._importance

    @cached_property
    def _importance(self) -> tuple[Contribution, ...]:
        """Over writers' last signatures, against their others and against the next writer's."""
        writers = _spread(self._index.writers, _WRITERS_FOR_IMPORTANCE)
        items, sides = [], []
        for writer in writers:
            references = self._gallery.references(self._index.ids(writer))
            last = max(references)
            items.append(Questioned(Item((references[last],))))
            sides.append(Known(self._model, references, excluded={last}))
        pairs = [*zip(items, sides, strict=True), *zip(items, sides[1:], strict=False)]
        matches = (match(self._model, item, known) for item, known in pairs)
        return explanation.importance([found.parts[0].best for found in matches if found])

    def trials(self, progress: Progress) -> Trials:
        return laboratory.validate(self._model, self._gallery, self._codes, progress)

    def profile(self, writer: str) -> WriterProfile:
        known = self._index.known(writer)
        if not known.recordings:
            return WriterProfile({}, (), ())
        same = judge_devices(known.devices, known.devices).same
        sorting = known.sorting(known.channels.between(known.units, same_device=same))
        typical = known.references[sorting.forms[0].ids[0]]
        questioned = Questioned(Item((typical,), excluded=frozenset(known.references)))
        found = self._index.score(questioned, self._index.nearest(questioned)[:SIMILAR_WRITERS])
        similar = sorted((Candidate(w, m.score) for w, m in found.items()), key=lambda c: -c.score)
        outliers = tuple(misfit.ids[0] for misfit in sorting.misfits)
        return WriterProfile(dict(sorting.fit), outliers, tuple(similar))

    def writer_vectors(self) -> tuple[list[str], Floats]:
        return self._index.writers, self._index.mean_codes()


def _spread(things: list[T], most: int) -> list[T]:
    return things[:: max(1, -(-len(things) // most))]
