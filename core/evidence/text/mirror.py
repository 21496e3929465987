"""Notice writing that was read upside down, which would exclude its writer or name another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.ink.sample import Floats, Sample
from core.matching.text.embedding import stream_vector
from core.matching.text.parameters import LEAST_MIRRORED_INK, MIRROR_SHARE
from core.matching.text.pieces import cut
from core.matching.text.streams import FORM

_PARTS_LOOKED_AT = 3


def both_ways_up(samples: Sequence[Sample]) -> Floats | None:
    """The letter forms as read and as flipped, shaped (2, width). None for too little writing."""
    longest = sorted(samples, key=lambda sample: -len(sample))[:_PARTS_LOOKED_AT]
    pieces = [piece for sample in longest for piece in cut(sample)[:1]]
    if sum(piece.ink for piece in pieces) < LEAST_MIRRORED_INK:
        return None
    flipped = [replace(piece, dy=-piece.dy) for piece in pieces]
    return np.array([stream_vector(FORM, pieces), stream_vector(FORM, flipped)])


def is_upside_down(forms: Floats | None, centre: Floats) -> bool:
    """Whether the mirror image lies far nearer to the gallery's writing at large."""
    if forms is None:
        return False
    as_read, flipped = ((forms - centre) ** 2).sum(axis=1)
    return bool(flipped < MIRROR_SHARE * as_read)
