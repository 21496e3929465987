"""The fitted engine, and the code in which it sums up a sample."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from core.features.measurements import NAMES
from core.ink.provenance import format_family
from core.ink.sample import OPTIONAL_CHANNELS, Floats, Sample, Unit
from core.matching.devices import sampling_rate
from core.matching.text import traits
from core.matching.text.discriminant import Discriminant
from core.matching.text.pieces import Piece, cut
from core.matching.text.streams import STREAMS, Stream
from core.matching.text.vocabulary import Vocabulary

# A code's columns: these facts, the named measurements, then a block for each fitted stream.
# NaN stands for whatever the sample lacks.
INK, FORMAT, CHANNELS, UNIT, RATE = range(5)
TRAITS = slice(RATE + 1, RATE + 2 + len(NAMES))
UNITS = get_args(Unit)

_PIECES_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Encoder:
    stream: Stream
    vocabulary: Vocabulary
    discriminant: Discriminant


@dataclass(frozen=True, eq=False)
class Cuttings:
    """The pieces of several samples, in order."""

    pieces: list[Piece]
    owners: NDArray[np.intp]
    samples: int

    @classmethod
    def of(cls, cuts: Sequence[Sequence[Piece]]) -> "Cuttings":
        owners = np.repeat(np.arange(len(cuts)), [len(pieces) for pieces in cuts])
        return cls([piece for pieces in cuts for piece in pieces], owners, len(cuts))

    def suiting(self, stream: Stream) -> "Cuttings":
        kept = [index for index, piece in enumerate(self.pieces) if stream.suits(piece)]
        return Cuttings([self.pieces[index] for index in kept], self.owners[kept], self.samples)

    def vectors(self, stream: Stream, vocabulary: Vocabulary) -> Iterator[Floats]:
        """The Fisher vector of each piece, some rows at a time."""
        for start in range(0, len(self.pieces), _PIECES_AT_ONCE):
            batch = self.pieces[start : start + _PIECES_AT_ONCE]
            yield np.stack([vocabulary.vector(stream.frames(piece)[0]) for piece in batch])

    def averaged(self, rows: Floats) -> Floats:
        """From a row for each piece to a row for each sample, weighted by ink."""
        ink = np.array([piece.ink for piece in self.pieces])
        present, starts = np.unique(self.owners, return_index=True)
        means = np.full((self.samples, rows.shape[1]), np.nan, np.float32)
        sums = np.add.reduceat(rows * ink[:, None], starts)
        means[present] = sums / np.add.reduceat(ink, starts)[:, None]
        return means


@dataclass(frozen=True, eq=False)
class StyleModel:
    encoders: tuple[Encoder, ...]
    spreads: Floats
    """Of each named measurement within a writer: in any text, and in the same text."""

    @cached_property
    def blocks(self) -> dict[Stream, slice]:
        """The columns of each stream in a code."""
        ends = np.cumsum([TRAITS.stop, *(len(e.discriminant.offset) for e in self.encoders)])
        return {e.stream: slice(*ends[i : i + 2]) for i, e in enumerate(self.encoders)}

    @property
    def width(self) -> int:
        return int(max((block.stop for block in self.blocks.values()), default=TRAITS.stop))

    def encode(self, samples: Sequence[Sample]) -> Floats:
        cuts = [cut(sample) for sample in samples]
        cuttings = Cuttings.of(cuts)
        codes = np.full((len(samples), self.width), np.nan, np.float32)
        for row, (sample, pieces) in enumerate(zip(samples, cuts, strict=True)):
            codes[row, : TRAITS.stop] = describe(sample, pieces)
        for encoder in self.encoders:
            suited = cuttings.suiting(encoder.stream)
            if suited.pieces:
                batches = suited.vectors(encoder.stream, encoder.vocabulary)
                rows = np.vstack([encoder.discriminant.project(batch) for batch in batches])
                codes[:, self.blocks[encoder.stream]] = suited.averaged(rows)
        return codes

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {"style.spreads": self.spreads}
        for encoder in self.encoders:
            for part in (encoder.vocabulary, encoder.discriminant):
                prefix = f"style.{encoder.stream.name}"
                arrays |= {f"{prefix}.{f.name}": getattr(part, f.name) for f in fields(part)}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "StyleModel":
        def restored(kind: Any, stream: Stream) -> Any:
            return kind(*(arrays[f"style.{stream.name}.{f.name}"] for f in fields(kind)))

        encoders = tuple(
            Encoder(stream, restored(Vocabulary, stream), restored(Discriminant, stream))
            for stream in STREAMS
            if f"style.{stream.name}.axes" in arrays
        )
        return cls(encoders, arrays["style.spreads"])


def describe(sample: Sample, pieces: Sequence[Piece]) -> Floats:
    """The part of a code that needs no model."""
    facts, family = np.empty(TRAITS.stop), format_family(sample.format)
    facts[INK] = sum(piece.ink for piece in pieces)
    facts[FORMAT] = zlib.crc32(family.encode()) % 2**24  # float32 holds 24 bits exactly
    facts[CHANNELS] = sum(2**i for i, c in enumerate(OPTIONAL_CHANNELS) if c in sample.channels)
    facts[UNIT] = UNITS.index(sample.unit)
    facts[RATE] = sampling_rate(sample) or np.nan
    facts[TRAITS] = traits.averageable(sample)
    return facts
