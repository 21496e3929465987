"""Share the streams' part of a score out among the strokes that earned it."""

from collections.abc import Sequence

import numpy as np

from core.ink.sample import Floats, Integers, Sample
from core.matching.text.pieces import Piece, cut
from core.matching.text.shipped import shipped
from core.matching.text.streams import STREAMS, Stream
from core.matching.text.templates import Templates
from core.matching.text.terms import Comparator

FEWEST_SECTIONS = 8
"""Writing of fewer strokes has them divided, or a single character would show nothing."""


def ink_map(
    samples: Sequence[Sample],
    questioned: Templates,
    known: Comparator,
    weights: Floats,
    values: Floats,
) -> list[Floats]:
    """For each point, an equal share of what its stroke adds to the score.

    `questioned` is the samples' template, and `known` holds one writer's. `weights` has the
    worth of each stream's term, and `values` what each added to the score. The map adds up to
    their sum.

    A Fisher vector is a sum over frames once its normalisation is held fixed, so the shares are
    exact for the whitening that the score used.
    """
    cuts = [cut(sample) for sample in samples]
    sections = [_sections(sample) for sample in samples]
    totals = [np.zeros(section[-1] + 1) for section in sections]
    for column, stream in enumerate(STREAMS):
        if not weights[column]:
            continue
        axis = known.axis(stream, questioned) * weights[column]
        suited = [(n, p) for n, own in enumerate(cuts) for p in own if stream.suits(p)]
        ink = sum(piece.ink for _, piece in suited)
        shares = [(n, p.ink / ink, *_shares(stream, p, sections[n], axis)) for n, p in suited]
        # What an ordinary stretch of line earns is taken off every stretch alike.
        rest = values[column] - sum(weight * earned.sum() for _, weight, _, earned, _ in shares)
        for part, weight, places, earned, extent in shares:
            totals[part][places] += weight * (earned + rest * extent)
    return [
        sample.contact * (total / np.maximum(np.bincount(section, sample.contact), 1))[section]
        for sample, section, total in zip(samples, sections, totals, strict=True)
    ]


def _shares(
    stream: Stream, piece: Piece, sections: Integers, axis: Floats
) -> tuple[Integers, Floats, Floats]:
    """The sections of a piece, what each earns along the axis, and its share of the frames."""
    frames, steps = stream.frames(piece)
    section_of = sections[piece.points[steps]]
    places, counts = np.unique(section_of, return_counts=True)
    earned = shipped(stream).mixture.vector_by_section(frames, section_of) @ axis
    return places, earned, counts / len(frames)


def _sections(sample: Sample) -> Integers:
    """A rising number for each point. A lift belongs to the stroke before it."""
    if sample.stroke_count >= FEWEST_SECTIONS:
        return sample.stroke
    inked = np.maximum(np.cumsum(sample.contact) - 1, 0)
    parts = inked * FEWEST_SECTIONS // (inked[-1] + 1)
    return np.unique(sample.stroke + parts, return_inverse=True)[1]
