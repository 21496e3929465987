"""How fit a questioned sample is for comparison, judged from it alone. It moves no score."""

from dataclasses import dataclass

import numpy as np

from core.features.quantities import stroke_ranges
from core.features.smoothing import count_swings
from core.ink.details import Kind, Writing
from core.ink.quality import quality
from core.plurals import counted

LEAST_TURN = 0.05
"""Of a typical stroke's height: a smaller reversal of the pen is taken for unsteadiness."""
SIMPLE_SIGNATURE = 12
"""Turning points and strokes together. About 2% of real signatures have fewer."""
SHORT_TEXT = 50
"""Turning points. An English word has about 14."""


@dataclass(frozen=True, kw_only=True)
class Suitability:
    """Four short phrases, and a sentence for each thing that limits a comparison."""

    amount: str
    complexity: str
    sampling: str
    instrument: str
    concerns: tuple[str, ...]


def turning_points(writing: Writing) -> int:
    """How often the pen reverses between up and down or between left and right."""
    ink = writing.sample.ink()
    starts, stops = ink.stroke_bounds()
    lowest, highest = stroke_ranges(ink.y, starts)
    least = LEAST_TURN * float(np.average(highest - lowest, weights=stops - starts))
    stroke = ink.stroke.astype(np.int64)
    return sum(sum(count_swings(np.array(v, float), stroke, least)) for v in (ink.x, ink.y))


def suitability(writing: Writing, kind: Kind | None) -> Suitability:
    """Of one sample as it is compared, before any known writing is seen."""
    found, turns = quality(writing.sample), turning_points(writing)
    instrument = writing.details.instrument
    concerns = list(found.concerns)
    simple = kind != "text" and turns + found.strokes < SIMPLE_SIGNATURE
    if simple:
        concerns.append("The writing is very simple in form, so it is easy to imitate.")
    if kind == "text" and turns < SHORT_TEXT:
        concerns.append("There are only a few words, which show little of a writer's habits.")
    if instrument == "finger":
        concerns.append(
            "It was written with a finger, which can change a person's writing greatly, and may "
            "leave it unsuitable for comparison with writing made by a pen."
        )
    seconds = f", {found.ink_seconds:.1f} s in contact" if found.ink_seconds else ""
    rate = f"{found.rate:.0f} points a second" if found.rate else "No time"
    return Suitability(
        amount=counted(found.strokes, "stroke") + seconds,
        complexity=counted(turns, "turning point") + " (low)" * simple,
        sampling=rate + ", no pressure" * ("pressure" in found.missing_channels),
        instrument=instrument.capitalize() or "Not stated",
        concerns=tuple(concerns),
    )
