"""Whether a sample looks like running text, whatever it has been called."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from core.evidence.method import Match, Withheld
from core.evidence.parameters import LONGEST_SIGNATURE, TEXT_INK, TEXT_STROKES, TEXT_WIDTH
from core.ink.sample import Sample
from core.matching.text.pieces import cut
from core.results import Caution

LIKE_TEXT = "What is given as signatures looks like lines of text."

_LOOKED_AT, _KNOWN_LOOKED_AT = 15, 3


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


def text_as_signature(match: Match) -> Withheld | Caution | None:
    """A check for signatures. Lines that spell different words would always seem a simulation."""
    material = match.material
    asked = [part.sample for part in material.questioned]
    known = [writing.sample for writing in islice(material.used.values(), _KNOWN_LOOKED_AT)]
    like_text = [mostly_running_text(side) for side in (asked, known)]
    if all(like_text):
        from core.matching.text.ductus import likeness_in_words

        if likeness_in_words(known, asked).max() < 1:
            return Withheld(
                "Both sides look like lines of text in different words, and were given as "
                "signatures. The method for signatures compares only repeats of one writing."
            )
    if not any(like_text):
        return None
    return Caution("other_kind", LIKE_TEXT, "If it is text, correct its kind and compare again.")
