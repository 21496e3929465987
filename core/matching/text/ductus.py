"""The course of the line from its first stroke to its last, which follows the words it spells.

It is traced in stroke heights with each new line joined on, so the layout of a page plays no part.
"""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from core.ink.sample import Floats, Sample
from core.matching.text.frames import COSINE, HEIGHT, LIFT, SINE
from core.matching.text.local_alignment import best_local_gain
from core.matching.text.parameters import (
    CHANCE_GAIN,
    DUCTUS_STEP,
    FEWEST_FOR_CONTROL,
    MOST_TRACED_STEPS,
    SAME_WORD_GAIN,
    SAME_WORDS_COST,
    SAME_WORDS_GAIN,
    SAME_WORDS_WARPING,
    SHORT_COPY,
    SHUFFLED_STEPS,
)
from core.matching.text.pieces import cut
from core.matching.text.streams import FORM

_MOST_SHORT_PARTS = 48
_TRACING = replace(FORM, channels=(COSINE, SINE, HEIGHT, LIFT))
_traced: WeakKeyDictionary[Sample, Floats] = WeakKeyDictionary()


def ductus(sample: Sample) -> Floats:
    """Shaped (4, steps): direction, height and lift. It has no step where the pen never moved."""
    if sample not in _traced:  # kept for as long as the sample is
        steps = [_TRACING.frames_at(piece, DUCTUS_STEP, (0,))[0] for piece in cut(sample)]
        _traced[sample] = np.ascontiguousarray(np.vstack([np.empty((0, 4)), *steps]).T, np.float32)
    return _traced[sample]


def likeness_in_words(known: Sequence[Sample], questioned: Sequence[Sample]) -> Floats:
    """For each known sample. From 1 upwards, it is taken to hold a run of the questioned words.

    The run may begin and end anywhere, so it does not matter where lines and files were broken.
    One hand aligns well with itself in any words, so the alignment must beat a control: the
    questioned line with its letters in reverse order, which keeps the hand and loses the words.
    A single word has too few letters for that, and must agree from end to end instead.
    """
    traced = [steps for part in questioned if (steps := ductus(part)).size]
    if not traced:
        return np.zeros(len(known))
    asked = np.ascontiguousarray(np.hstack(traced)[:, :MOST_TRACED_STEPS])
    starts = range(0, asked.shape[1], SHUFFLED_STEPS)
    control = np.hstack([asked[:, at : at + SHUFFLED_STEPS] for at in reversed(starts)])
    (longest, factor), found = SHORT_COPY, np.zeros(len(known))
    short = [part for part in traced[:_MOST_SHORT_PARTS] if part.shape[1] < longest]
    for at, steps in enumerate(map(ductus, known)):
        length = steps.shape[1]
        if (shorter := min(length, asked.shape[1])) >= FEWEST_FOR_CONTROL:
            needed = SAME_WORDS_GAIN * max(shorter / CHANCE_GAIN[0], 1) ** CHANCE_GAIN[1]
            found[at] = _gain(steps, asked) / max(_gain(steps, control), 1) / needed
        for part in short:
            less, more = sorted((length, part.shape[1]))
            if more < factor * less:
                found[at] = max(found[at], _gain(steps, part) / less / SAME_WORD_GAIN)
    return found


def _gain(first: Floats, second: Floats) -> float:
    return best_local_gain(first, second, SAME_WORDS_COST, SAME_WORDS_WARPING)
