"""Notice writing that was read upside down, which would exclude its writer or name another."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.evidence.text.strength import Strength
from core.ink.details import Writing
from core.matching.text.model import StyleModel
from core.matching.text.pieces import cut

_PLAIN_GAIN = 1.5
"""In log density a frame. Flipping a line of upright writing loses about 6."""
_LEAST_INK = 10.0
"""A single character may well resemble another one upside down."""
_FAR_BETTER = 2.0
_DECISIVE = 1.4
"""Times the naming score, which upside-down writing often passes by chance."""
_PARTS_LOOKED_AT = 3


def seems_mirrored(
    style: StyleModel,
    strength: Strength | None,
    parts: Sequence[Writing],
    known: Sequence[Writing],
    *,
    ink: float,
    writers: int,
    score: float,
    score_of: Callable[[Sequence[Writing]], float],
) -> bool:
    """`score` is that of the writing as it was read, and `score_of` gives it for other parts."""
    naming = strength.naming_score(writers, ink) if strength else None
    if naming and score >= _DECISIVE * naming:
        return False
    gain = _gain_by_flipping(style, parts)
    if gain > _PLAIN_GAIN and ink >= _LEAST_INK:
        return True
    known_gain = _gain_by_flipping(style, known)
    if min(known_gain, -gain) > _PLAIN_GAIN and ink >= _LEAST_INK:
        return True
    # Mirrored writing is so unusual that it always fits some unusual writer, so a better score
    # counts only where one side or the other looks upside down by itself.
    if naming is None or max(gain, known_gain) <= 0:
        return False
    flipped = [Writing(replace(part.sample, y=-part.sample.y), part.details) for part in parts]
    return score_of(flipped) >= max(naming, score + _FAR_BETTER)


def plainly_upside_down(style: StyleModel, parts: Sequence[Writing], ink: float) -> bool:
    """By itself, with no known writing to hold it against."""
    return ink >= _LEAST_INK and _gain_by_flipping(style, parts) > _PLAIN_GAIN


def _gain_by_flipping(style: StyleModel, parts: Sequence[Writing]) -> float:
    """How much more the mirror image looks like the gallery's writing at large."""
    longest = sorted(parts, key=lambda part: -len(part.sample))[:_PARTS_LOOKED_AT]
    pieces = [piece for part in longest for piece in cut(part.sample)[:1]]
    if not pieces or not style.encoders:
        return 0.0
    form = style.encoders[0]
    gains = [
        sign * piece.ink * form.vocabulary.log_density(form.stream.frames(either)[0][::3])
        for piece in pieces
        for sign, either in ((-1, piece), (1, replace(piece, dy=-piece.dy)))
    ]
    return sum(gains) / sum(piece.ink for piece in pieces)
