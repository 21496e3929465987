"""The `Scorer` of a gallery of signatures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from core.evidence.method import Shortlist, Unscored, WriterProfile
from core.evidence.signature import explanation
from core.evidence.signature.match import Search, SignatureMatch, match, recorded, unusable
from core.evidence.signature.model import SignatureModel
from core.ink.gallery import Gallery, Item
from core.ink.sample import Arrays, Floats
from core.matching.devices import judge_devices
from core.matching.signature.channels import Channels
from core.matching.signature.scoring import score_writer
from core.matching.signature.search import SignatureIndex
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.results import Candidate, Contribution, RocCurve

T = TypeVar("T")

SIMILAR_WRITERS = 5
_WRITERS_FOR_IMPORTANCE = 12
_SAMPLES_FOR_CHANNELS = 15


_NO_CANDIDATES = Unscored("The gallery holds no usable signature of any candidate.")


class SignatureScorer:
    """Scores signatures against a gallery's writers, whose references it keeps prepared."""

    def __init__(self, model: SignatureModel, gallery: Gallery, embeddings: Floats) -> None:
        self._model, self._gallery = model, gallery
        self._index = SignatureIndex(model, gallery, embeddings)

    def get_ready(self) -> None:
        self._index.pack_descriptors()
        self.roc_curves()

    def shortlist(self, items: Sequence[Item], top: int) -> Iterator[Shortlist[SignatureMatch]]:
        for item in items:
            questioned = QuestionedSet(item)
            if ranked := self._index.rank(questioned, top):
                search = Search(self._index.searched)
                candidates = tuple(Candidate(writer, found.score) for writer, found in ranked[:top])
                yield Shortlist(candidates, SignatureMatch(self._model, ranked[0][1], search))
            else:
                yield Shortlist((), _NO_CANDIDATES if questioned.parts else unusable(questioned))

    def score(self, item: Item, writers: Sequence[str]) -> Iterator[SignatureMatch | Unscored]:
        questioned = QuestionedSet(item)
        return (match(self._model, questioned, self._index.known(w, item)) for w in writers)

    def score_pair(self, first: Item, second: Item) -> list[SignatureMatch] | Unscored:
        sides, matches = [QuestionedSet(first), QuestionedSet(second)], []
        for side, other in (sides, sides[::-1]):
            parts = dict(enumerate(other.item.parts))
            found = match(
                self._model, side, ReferenceSet(self._model, parts, accepted=parts.keys())
            )
            if isinstance(found, Unscored):
                return unusable(other if side.parts else side)
            matches.append(replace(found, other_item=other))
        return matches

    def roc_curves(self, background: Arrays | None = None) -> tuple[RocCurve, ...]:
        """The gallery's own curves hold only for the channels that it usually records."""
        compared = recorded(background or {}, "channels")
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
            items.append(QuestionedSet(Item((references[last],))))
            sides.append(ReferenceSet(self._model, references, excluded={last}))
        pairs = [*zip(items, sides, strict=True), *zip(items, sides[1:], strict=False)]
        matches = (score_writer(self._model, item, known) for item, known in pairs)
        return explanation.importance([found.parts[0].best for found in matches if found])

    def profile(self, writer: str) -> WriterProfile:
        known = self._index.known(writer)
        if not known.recordings:
            return WriterProfile({}, (), ())
        same = judge_devices(known.devices, known.devices).same
        sorting = known.sorting(known.channels.between(known.units, same_device=same))
        typical = known.references[sorting.forms[0].ids[0]]
        questioned = QuestionedSet(Item((typical,), excluded=frozenset(known.references)))
        found = self._index.score(questioned, self._index.nearest(questioned)[:SIMILAR_WRITERS])
        similar = sorted((Candidate(w, m.score) for w, m in found.items()), key=lambda c: -c.score)
        outliers = tuple(misfit.ids[0] for misfit in sorting.outliers)
        return WriterProfile(dict(sorting.fit), outliers, tuple(similar))

    def writer_vectors(self) -> tuple[list[str], Floats]:
        return self._index.writers, self._index.mean_embeddings()


def _spread(things: list[T], most: int) -> list[T]:
    return things[:: max(1, -(-len(things) // most))]
