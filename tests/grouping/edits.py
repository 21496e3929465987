"""Ways in which a forger might edit a recording before pasting it."""

from dataclasses import replace

import numpy as np


def _placed(ink, position):
    return replace(ink, x=position.real.copy(), y=position.imag.copy())


def _position(ink):
    position = ink.x + 1j * ink.y
    return position - position.mean()


def moved(ink, rng):
    position = _position(ink)
    shift = np.ptp(ink.x) * complex(*rng.uniform(1, 3, 2))
    return _placed(ink, position * rng.uniform(0.6, 1.6) + shift)


def turned(ink, rng):
    return _placed(ink, _position(ink) * np.exp(1j * np.radians(rng.uniform(-40, 40))))


def stretched(ink, rng):
    wider, shear = rng.uniform(0.8, 1.25), rng.uniform(-0.15, 0.15)
    return replace(ink, x=ink.x * wider + shear * ink.y)


def resampled(ink, rng):
    step, points = 1 / rng.choice([60, 75, 125, 133]), []
    for start, stop in zip(*ink.stroke_bounds(), strict=True):
        time = ink.time[start:stop]
        grid = np.append(np.arange(time[0], time[-1] - step / 4, step), time[-1])
        points.append(np.interp(grid, time, np.arange(start, stop)))
    at, index = np.concatenate(points), np.arange(len(ink))
    new = {name: np.interp(at, index, values) for name, values in ink.points().items()}
    return replace(ink, **new | {"stroke": new["stroke"].astype(int), "contact": at >= 0})


def cut(ink, rng):
    share, first = rng.uniform(0.1, 0.3), rng.choice([0, 0.5, 1])
    along = np.arange(len(ink)) / len(ink)
    return ink.subset((along >= share * first) & (along < 1 - share * (1 - first)))


def retimed(ink, rng):
    steps = np.abs(np.diff(_position(ink)))
    clock = np.append(0, (steps + steps.mean() / 100).cumsum())
    return replace(ink, time=clock / clock[-1] * ink.time[-1] * rng.uniform(0.7, 1.5))


def warped(ink, rng):
    """By waves across the writing, of 2 to 6% of its radius."""
    position = _position(ink)
    across = 2 * np.pi * position.real / np.ptp(position.real)
    waves = np.sin(across + rng.uniform(0, 7)) + 1j * np.sin(across + rng.uniform(0, 7))
    return _placed(ink, position + rng.uniform(0.02, 0.06) * position.std() * waves)


def jittered(ink, rng):
    position = _position(ink)
    noise = rng.normal(size=len(ink)) + 1j * rng.normal(size=len(ink))
    return _placed(ink, position + 0.003 * position.std() * noise)


def dotted(ink, rng):
    new = {name: np.append(values, [values[-1]] * 3) for name, values in ink.points().items()}
    new["stroke"][-3:] += 1
    new["time"][-3:] += [0.2, 0.21, 0.22]
    new["x"][-3:] = ink.x.max() + np.ptp(ink.x) * np.array([0.1, 0.101, 0.102])
    return replace(ink, **new)


EDITS = (turned, stretched, resampled, cut, retimed, warped, jittered, dotted)


def edited(sample, edits, rng):
    """A copy with these edits, moved and scaled as well."""
    ink = replace(sample.ink(), sha256="")
    for edit in (*edits, moved):
        ink = edit(ink, rng)
    return ink
