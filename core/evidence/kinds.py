"""Whether a sample looks like running text, whatever it has been called."""

from collections.abc import Sequence

import numpy as np

from core.evidence.parameters import LONGEST_SIGNATURE, TEXT_INK, TEXT_STROKES, TEXT_WIDTH
from core.ink.sample import Sample
from core.matching.text.pieces import cut

LIKE_TEXT = "What is given as signatures looks like lines of text."

_LOOKED_AT = 15


def is_running_text(sample: Sample) -> bool:
    """Whether it is longer, wider or in more strokes than signatures are.

    The reverse cannot be told: a signature looks like any single word or character.
    """
    pieces = cut(sample)
    ink = sum(piece.ink for piece in pieces)
    if ink < TEXT_INK:
        return False
    width = np.ptp(sample.x[sample.contact]) / pieces[0].height
    return bool(ink > LONGEST_SIGNATURE or width > TEXT_WIDTH or sample.stroke_count > TEXT_STROKES)


def mostly_running_text(samples: Sequence[Sample]) -> bool:
    """Judged on a few, evenly spread."""
    looked_at = samples[:: len(samples) // _LOOKED_AT + 1]
    return 2 * sum(map(is_running_text, looked_at)) > len(looked_at)
