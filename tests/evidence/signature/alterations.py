"""What circumstance, and not the hand, can do to a recorded signature."""

from dataclasses import replace

import numpy as np

from core.formats.export import to_csv
from core.formats.options import ReadOptions
from core.formats.read import read_samples


def turned(sample, degrees):
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return replace(
        sample, x=cosine * sample.x - sine * sample.y, y=sine * sample.x + cosine * sample.y
    )


def mirrored(sample):
    return replace(sample, y=-sample.y)


def scaled(sample, factor):
    return replace(sample, x=factor * sample.x + 500, y=factor * sample.y - 200, sha256="")


def initials(sample, share=0.3):
    ink = sample.ink()
    return ink.subset(np.arange(len(ink)) < share * len(ink))


def without_pauses(sample):
    """Saved by a device that stamps its points evenly, and read again."""
    ink = sample.ink()
    saved = to_csv(replace(ink, time=np.arange(len(ink)) / 100))
    read = read_samples(saved, "even.csv")[0]
    return replace(ink, time=read.time, pauses_measured=read.pauses_measured)


def without(sample, *channels):
    return replace(sample, **dict.fromkeys(channels))


def as_on_a_web_pad(sample, width=300, interval=0.016, distance=5):
    """In whole pixels, keeping a point only after both the interval and the distance."""
    ink = sample.ink()
    pixel = max(np.ptp(ink.x), np.ptp(ink.y)) / width
    x, y = np.round(ink.x / pixel), np.round(ink.y / pixel)
    kept = []
    for start, stop in zip(*ink.stroke_bounds(), strict=True):
        kept.append(start)
        for at in range(start + 1, stop):
            moved = np.hypot(x[at] - x[kept[-1]], y[at] - y[kept[-1]]) > distance
            if at == stop - 1 or (moved and ink.time[at] - ink.time[kept[-1]] >= interval):
                kept.append(at)
    ink = replace(ink, x=x * pixel, y=y * pixel)
    return replace(ink, **{name: values[kept] for name, values in ink.points().items()})


def _points(ink, index):
    return replace(ink, **{name: values[index] for name, values in ink.points().items()})


def followed_by(first, second, pause):
    first, second = first.ink(), second.ink()
    later = second.points() | {
        "stroke": second.stroke - second.stroke[0] + first.stroke_count,
        "time": second.time - second.time[0] + first.time[-1] + pause,
    }
    return replace(first, **{n: np.append(v, later[n]) for n, v in first.points().items()})


def with_a_stray_point(sample):
    """After the signature, a width to its right."""
    point = _points(sample.ink(), [-1])
    return followed_by(sample, replace(point, x=point.x + np.ptp(sample.ink().x)), 0.1)


def with_a_spike(sample):
    """One point in the middle of a stroke lies a width too high."""
    ink = sample.ink()
    return replace(ink, y=ink.y + np.ptp(ink.x) * (np.arange(len(ink)) == len(ink) // 2))


def with_a_tap(sample):
    """A small tick near the start, two seconds before signing."""
    tap, size = _points(sample.ink(), np.zeros(5, int)), np.ptp(sample.ink().x)
    wobble = size * np.array([0, 0.003, 0.008, 0.01, 0.012])
    tap = replace(tap, x=tap.x - 0.1 * size + wobble, y=tap.y - wobble, time=np.arange(5) / 100)
    return followed_by(tap, sample, 2.0)


def with_a_rest(sample):
    """The pen trembles in place for a second at the end."""
    ink = sample.ink()
    step = np.median(np.diff(ink.time))
    count = round(1 / step)
    rested = _points(ink, np.minimum(np.arange(len(ink) + count), len(ink) - 1))
    after = np.maximum(np.arange(len(rested)) - len(ink) + 1, 0)
    x, y = np.random.default_rng(0).normal(0, np.ptp(ink.x) / 1000, (2, len(after))) * (after > 0)
    return replace(rested, x=rested.x + x, y=rested.y + y, time=rested.time + step * after)


def signed_twice(sample, again):
    ink = sample.ink()
    return followed_by(ink, replace(again, y=again.y - 1.5 * np.ptp(ink.y)), 1.5)


def stretch(sample, start, stop):
    """Between these shares of the points."""
    ink = sample.ink()
    share = np.arange(len(ink)) / len(ink)
    return ink.subset((share >= start) & (share < stop))


def some_strokes(sample):
    """Every stroke but a large one, as an examiner might select. Of one stroke, its middle."""
    ink = sample.ink()
    shares = np.bincount(ink.stroke) / len(ink)
    dropped = np.abs(shares - 0.3).argmin()
    return ink.subset(ink.stroke != dropped) if shares[dropped] < 0.6 else stretch(ink, 0.2, 0.8)


def _between(ink, places):
    """At fractional indices within strokes."""
    blended = {n: np.interp(places, range(len(ink)), v) for n, v in ink.points().items()}
    whole = {name: getattr(ink, name)[places.astype(int)] for name in ("stroke", "contact")}
    return replace(ink, **blended | whole, sha256="")


def at_rate(sample, rate=125):
    ink, places = sample.ink(), []
    for start, stop in zip(*ink.stroke_bounds(), strict=True):
        time = ink.time[start:stop]
        places += list(
            np.interp(np.arange(time[0], time[-1] + 1e-9, 1 / rate), time, range(start, stop))
        )
    return _between(ink, np.array(places))


def at_even_speed(sample):
    ink, places = sample.ink(), []
    along = np.append(0, np.hypot(np.diff(ink.x), np.diff(ink.y)).cumsum())
    for start, stop in zip(*ink.stroke_bounds(), strict=True):
        even = np.linspace(along[start], along[stop - 1], stop - start)
        places += list(np.interp(even, along[start:stop], range(start, stop)))
    return replace(_between(ink, np.array(places)), time=ink.time)


def warped(sample, amount=0.06):
    ink = sample.ink()
    width, height = np.ptp(ink.x), np.ptp(ink.y)
    across, up = (ink.x - ink.x.min()) / width, (ink.y - ink.y.min()) / height
    x = ink.x + amount * width * np.sin(np.pi * up + 1)
    return replace(ink, x=x, y=ink.y + amount * height * np.sin(2 * np.pi * across), sha256="")


def through_a_file(sample, edit=list, time=lambda seconds: seconds * 1000, heading="time_ms"):
    """Saved as a table whose rows are edited, and read again."""
    ink = sample.ink()
    columns = {"stroke": ink.stroke + 1, "x": ink.x, "y": ink.y, heading: time(ink.time)}
    columns |= {n: getattr(ink, n) for n in ink.channels if n not in ("x", "y", "time")}
    rows = edit(np.column_stack(list(columns.values())).tolist())
    lines = [",".join(columns), *(",".join(f"{value:.12g}" for value in row) for row in rows)]
    read = read_samples("\n".join(lines).encode(), "edited.csv", ReadOptions(y_axis="up"))[0]
    return replace(read, unit=sample.unit, format=sample.format)
