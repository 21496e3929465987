"""A sample's embedding: all that a search needs of it. It depends on no other sample."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from core.features.measurements import NAMES
from core.ink.provenance import format_family
from core.ink.sample import OPTIONAL_CHANNELS, Embeddings, Floats, Integers, Sample, Unit
from core.matching.text import conditions, traits
from core.matching.text.parameters import QUANTISATION_STEP
from core.matching.text.pieces import Piece, cut
from core.matching.text.quantisation import add_quantised, quantised
from core.matching.text.shipped import shipped
from core.matching.text.streams import IMPULSE, SPACING, STREAMS, Stream

UNITS = get_args(Unit)

_sizes = [stream.width // 2 for stream in STREAMS]
_STARTS = dict(zip(STREAMS, np.cumsum([0, *_sizes[:-1]]).tolist(), strict=True))
_STARTS[SPACING] = _STARTS[IMPULSE]  # no sample has both

EMBEDDING = np.dtype(
    [
        ("ink", "<f4"),
        ("format", "<u4"),
        ("channels", "u1"),
        ("unit", "u1"),
        ("traits", "<f4", len(NAMES) + 1),
        ("conditions", "<f4", conditions.WIDTH),
        ("steps", "<f4", len(STREAMS)),
        ("levels", "u1", max(start + stream.width // 2 for stream, start in _STARTS.items())),
    ],
    align=True,
)
"""`ink` is in stroke heights of line, and 0 for a dot. NaN stands for a value that the sample
lacks. `steps` is 0 for a stream that it lacks, and `levels` holds the quantised vectors.
"""


@dataclass(frozen=True, eq=False)
class Encoded:
    """Some samples' embeddings, with their vectors as they were before rounding."""

    embeddings: Embeddings
    vectors: Sequence[Mapping[Stream, Floats]]

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Encoded":
        """One row for each sample."""
        embeddings = np.zeros(len(samples), EMBEDDING)
        return cls(embeddings, [_fill(embeddings[row], s) for row, s in enumerate(samples)])


def encode(samples: Sequence[Sample]) -> Embeddings:
    """An `EMBEDDING` for each sample."""
    embeddings = np.zeros(len(samples), EMBEDDING)
    for row, sample in enumerate(samples):
        _fill(embeddings[row], sample)
    return embeddings


def stream_vector(stream: Stream, pieces: Sequence[Piece]) -> Floats | None:
    """The mean Fisher vector by ink, shaped (width,). None where no piece suits the stream."""
    suited, mixture = [piece for piece in pieces if stream.suits(piece)], shipped(stream).mixture
    if not suited:
        return None
    total = sum(piece.ink * mixture.vector(stream.frames(piece)[0]) for piece in suited)
    return np.divide(total, sum(piece.ink for piece in suited))


def summed_vectors(
    embeddings: Embeddings, stream: Stream, rows: Integers, weights: Floats, groups: Integers
) -> Floats:
    """The weighted sum of these rows' stored vectors by group, shaped (groups, width)."""
    packed = embeddings.view(np.uint8).reshape(len(embeddings), EMBEDDING.itemsize)
    start = EMBEDDING.fields["levels"][1] + _STARTS[stream]  # type: ignore[index]
    steps = (embeddings["steps"][rows, STREAMS.index(stream)] * weights).astype(np.float32)
    sums = np.zeros((groups.max(initial=-1) + 1, stream.width), np.float32)
    add_quantised(packed, start, rows.astype(np.int64), steps, groups.astype(np.int64), sums)
    return sums


def stored_vectors(embeddings: Embeddings, stream: Stream, rows: Integers) -> Floats:
    """Shaped (rows, width). A row is zero where its sample lacks the stream."""
    return summed_vectors(embeddings, stream, rows, np.ones(len(rows)), np.arange(len(rows)))


def has_stream(embeddings: Embeddings, stream: Stream, rows: Integers) -> np.ndarray:
    """A flag for each of these rows."""
    return embeddings["steps"][rows, STREAMS.index(stream)] > 0


def _fill(embedding: np.void, sample: Sample) -> dict[Stream, Floats]:
    pieces = cut(sample)
    vectors = {s: vector for s in STREAMS if (vector := stream_vector(s, pieces)) is not None}
    embedding["ink"] = sum(piece.ink for piece in pieces)
    embedding["format"] = zlib.crc32(format_family(sample.format).encode())
    embedding["channels"] = sum(
        2**bit for bit, name in enumerate(OPTIONAL_CHANNELS) if name in sample.channels
    )
    embedding["unit"] = UNITS.index(sample.unit)
    embedding["traits"] = traits.averageable(sample)
    embedding["conditions"] = conditions.of_sample(sample, pieces, vectors)
    for stream, vector in vectors.items():
        step = QUANTISATION_STEP * np.sqrt(np.mean(vector * vector))
        embedding["steps"][STREAMS.index(stream)] = step
        embedding["levels"][_STARTS[stream] :][: stream.width // 2] = quantised(vector, step)
    return {stream: vector.astype(np.float32) for stream, vector in vectors.items()}
