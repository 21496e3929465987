"""How one writer's writing varies, pooled over the writers of a population."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.ink.sample import Arrays, Floats, Integers
from core.matching.text import traits
from core.matching.text.embedding import has_stream, stored_vectors, stream_vector
from core.matching.text.parameters import (
    LONG_SAMPLE,
    MOST_FITTED_PIECES,
    PIECE_INK,
    SMALL_PIECES,
    THINNED_SAMPLES,
)
from core.matching.text.pieces import Piece, cut, thinned
from core.matching.text.streams import STREAMS, Stream
from core.matching.text.templates import EmbeddedSamples, evenly
from core.matching.text.whitening import Whitening
from core.progress import Progress


@dataclass(frozen=True, eq=False)
class Variation:
    """How one writer's writing varies. It is the same for every writer of a population."""

    whitenings: Mapping[Stream, Whitening]
    trait_spreads: Floats
    """(2, measurements): in any text, and in the same text."""

    @classmethod
    def fit(
        cls, known: EmbeddedSamples, rows: Integers, folds: Integers, progress: Progress
    ) -> "Variation":
        """From these rows. `folds` is by writer number."""
        if not len(rows):
            return cls({}, np.ones((2, len(traits.ANY_TEXT_WEIGHTS))))
        short, pieces, origins = _fitted_writing(known, rows)
        whitenings = {}
        for done, stream in enumerate(STREAMS):
            progress("Learning how writing varies", done, len(STREAMS))
            stored = short[has_stream(known.embeddings, stream, short)]
            suited = [at for at, piece in enumerate(pieces) if stream.suits(piece)]
            if len(owners := known.writers[np.append(stored, origins[suited])]):
                vectors = [stream_vector(stream, [pieces[at]]) for at in suited]
                blocks: list[Any] = [stored_vectors(known.embeddings, stream, stored), *vectors]
                stacked = np.vstack(blocks, dtype=np.float32)
                whitenings[stream] = Whitening.fit(stream, stacked, owners, folds)
        return cls(whitenings, _trait_spreads(known, rows))

    def whitening(self, stream: Stream) -> Whitening:
        """The shipped variation stands in for a stream that no fitted sample had."""
        return self.whitenings.get(stream) or Whitening.shipped(stream)

    def to_arrays(self, prefix: str) -> Arrays:
        """For storing within a model, under names that start with the prefix."""
        arrays = {f"{prefix}.trait_spreads": self.trait_spreads}
        for stream, whitening in self.whitenings.items():
            arrays |= whitening.to_arrays(f"{prefix}.{stream.name}")
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Variation":
        """The inverse of `to_arrays`."""
        names = {stream: f"{prefix}.{stream.name}" for stream in STREAMS}
        fitted = {stream: name for stream, name in names.items() if f"{name}.basis" in arrays}
        whitenings = {
            stream: Whitening.from_arrays(arrays, name) for stream, name in fitted.items()
        }
        return cls(whitenings, arrays[f"{prefix}.trait_spreads"])


def _fitted_writing(
    known: EmbeddedSamples, rows: Integers
) -> tuple[Integers, list[Piece], Integers]:
    """The rows whose stored vectors serve, then further pieces and the row that each comes from.

    A page's one vector hides how its lines vary, so a long sample is taken piece by piece. Copies
    at half the sampling rate teach the whitening to look past the rate.
    """
    ink, writers = known.embeddings["ink"][rows], known.writers[rows]
    small, most = SMALL_PIECES
    size, longest = (small, 2 * small) if ink.sum() <= small * most else (PIECE_INK, LONG_SAMPLE)
    sizes = np.where(ink > longest, ink / size, 1)
    each = MOST_FITTED_PIECES / len(np.unique(writers))
    chosen = np.sort(
        np.concatenate(
            [
                own[evenly(len(own), max(int(each / sizes[own].mean()), 2))]
                for own in pd.Series(writers).groupby(writers).indices.values()
            ]
        )
    )
    short, long = rows[chosen[sizes[chosen] == 1]], rows[chosen[sizes[chosen] > 1]]
    halved = rows[chosen[evenly(len(chosen), min(THINNED_SAMPLES, len(chosen) // 4))]]
    cuts = [cut(sample, size)[: int(each)] for sample in known.load(long.tolist())]
    cuts += [cut(thinned(sample))[:1] for sample in known.load(halved.tolist())]
    origins = np.repeat(np.append(long, halved), [len(pieces) for pieces in cuts])
    return short, [piece for pieces in cuts for piece in pieces], origins


def _trait_spreads(known: EmbeddedSamples, rows: Integers) -> Floats:
    values = traits.from_averageable(known.embeddings["traits"][rows])
    # A sample with no stated text shares it with no other, so it is a group of its own.
    texts = [text or row for row, text in zip(rows.tolist(), known.texts[rows], strict=True)]
    spreads = []
    for wording in ([""] * len(rows), texts):
        numbers: dict[object, int] = {}
        keys = zip(known.writers[rows].tolist(), wording, strict=True)
        groups = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        means = known.merged(rows, groups, streams=()).traits
        spreads.append(traits.usual_spreads(values, means, groups))
    return np.array(spreads)
