"""What circumstance, and not the hand, can do to a recorded signature."""

from dataclasses import replace

import numpy as np

from core.formats.export import to_csv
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
