"""What can befall a signature without any change of hand. Training shows the weights a few.

Each function takes a sample whose points are all in contact, and a source of chance.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from core.ink.sample import Floats, Sample
from core.ink.timing import middle

Accident = Callable[[Sample, np.random.Generator], Sample]


def _at(ink: Sample, places: Floats) -> Sample:
    """The sample at fractional indices, none of which lies in a pen lift."""
    index = np.arange(len(ink))
    points: dict[str, Any] = {n: np.interp(places, index, v) for n, v in ink.points().items()}
    return replace(ink, **points | {n: getattr(ink, n)[places.astype(int)] for n in _NOT_BLENDED})


_NOT_BLENDED = ("stroke", "contact")


def _joined(first: Sample, second: Sample, pause: float) -> Sample:
    later = second.points() | {"stroke": second.stroke + first.stroke_count}
    if first.time is not None:
        later["time"] = later["time"] - later["time"][0] + first.time[-1] + pause
    points: dict[str, Any] = {n: np.concatenate((v, later[n])) for n, v in first.points().items()}
    return replace(first, **points)


def stray_mark(ink: Sample, random: np.random.Generator) -> Sample:
    """A few points of the signature's start, up to its width away, before or after it."""
    mark = ink.subset(np.arange(len(ink)) < random.integers(1, 6))
    across, up = random.uniform(-1, 1, 2) * np.ptp(ink.x)
    mark = replace(mark, x=mark.x + across, y=mark.y + up)
    order = (mark, ink) if random.random() < 0.5 else (ink, mark)
    return _joined(*order, pause=random.uniform(0.1, 3))


def rest(ink: Sample, random: np.random.Generator) -> Sample:
    """The pen stands still for up to two seconds at the start or the end of a stroke."""
    if ink.time is None:
        return ink
    starts, stops = ink.stroke_bounds()
    at, step = random.choice([*starts, *stops - 1]), middle(np.diff(ink.time))
    index, count = np.arange(len(ink)), round(random.uniform(0.3, 2) / step)
    rested = _at(ink, np.insert(index, at, np.full(count, at)).astype(float))
    assert rested.time is not None
    return replace(rested, time=rested.time + step * (np.arange(len(rested)) - at).clip(0, count))


def resampled(ink: Sample, random: np.random.Generator) -> Sample:
    """Interpolated to a somewhat higher rate, which smooths the device's noise."""
    rate = random.uniform(1.05, 1.25)
    bounds = zip(*ink.stroke_bounds(), strict=True)
    places = [np.linspace(a, b - 1, round((b - 1 - a) * rate) + 1) for a, b in bounds]
    return _at(ink, np.concatenate(places))


def cut(ink: Sample, random: np.random.Generator) -> Sample:
    """Without up to half of its points, at the start or at the end."""
    kept = np.arange(len(ink)) < random.uniform(0.5, 0.9) * len(ink)
    return ink.subset(kept if random.random() < 0.5 else kept[::-1])


def false_start(ink: Sample, random: np.random.Generator) -> Sample:
    """Begun, or written in full, and then written again below."""
    first = ink.subset(np.arange(len(ink)) < random.uniform(0.3, 1.2) * len(ink))
    return _joined(replace(first, y=first.y + 1.5 * np.ptp(ink.y)), ink, random.uniform(0.5, 2))


ACCIDENTS: tuple[Accident, ...] = (stray_mark, rest, resampled, cut, false_start)
