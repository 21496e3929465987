"""Evenly spaced local descriptions of the pen's path, each stacked with its neighbours."""

import numpy as np

from core.compiled import compiled
from core.ink.sample import Flags, Floats, Integers

COSINE, SINE, SPEED, TURNING, ACCELERATION, HEIGHT, LIFT, PRESSURE = range(8)

_FIRST_TICK = 0.3137
"""Off the round numbers of any clock, so that rounding never moves a frame across a lift."""


@compiled
def stacked_frames(
    dx: Floats,
    dy: Floats,
    lifted: Flags,
    pressure: Floats,
    ticks: Floats,
    blur: float,
    baseline: int,
    channels: Integers,
    offsets: Integers,
) -> tuple[Floats, Integers]:
    """Frames, shaped (ticks, offsets × channels), and the step that each falls in.

    `dx`, `dy`, `lifted` and `ticks` have a value for each step between points, and `pressure` one
    for each point. `blur` and `baseline` are in frames.
    """
    count = max(int(ticks.sum() - _FIRST_TICK), 0) + 1
    x, y, force = np.empty(count), np.empty(count), np.empty(count)
    steps = np.empty(count, np.int64)
    step, began, left, bottom = 0, 0.0, 0.0, 0.0
    for i in range(count):
        now = i + _FIRST_TICK
        while step < len(ticks) - 1 and began + ticks[step] <= now:
            began, left, bottom = began + ticks[step], left + dx[step], bottom + dy[step]
            step += 1
        share = min(1.0, (now - began) / max(ticks[step], 1e-9))
        x[i], y[i], steps[i] = left + share * dx[step], bottom + share * dy[step], step
        force[i] = (
            0.0 if lifted[step] else pressure[step] * (1 - share) + pressure[step + 1] * share
        )

    local = _describe(_blurred(x, blur), _blurred(y, blur), baseline)
    pressed = _blurred(force, blur)
    for i in range(count):
        local[i, LIFT], local[i, PRESSURE] = lifted[steps[i]], pressed[i]

    stacked = np.empty((count, len(offsets) * len(channels)), np.float64)
    for i in range(count):
        for k in range(len(offsets)):
            neighbour = min(max(i + offsets[k], 0), count - 1)
            for c in range(len(channels)):
                stacked[i, k * len(channels) + c] = local[neighbour, channels[c]]
    return stacked, steps


@compiled
def _describe(x: Floats, y: Floats, baseline: int) -> Floats:
    count = len(x)
    local = np.empty((count, PRESSURE + 1), np.float64)
    total = np.zeros(count + 1)
    for i in range(count):
        total[i + 1] = total[i] + y[i]
    for i in range(count):
        before, after = max(i - 1, 0), min(i + 1, count - 1)
        vx = (x[after] - x[before]) / max(after - before, 1)
        vy = (y[after] - y[before]) / max(after - before, 1)
        # The small constants give a pen at rest no direction and a finite log speed.
        speed = np.sqrt(vx * vx + vy * vy + 1e-5)
        local[i, COSINE], local[i, SINE] = vx / speed, vy / speed
        local[i, SPEED] = np.log(speed + 0.01)
        first, last = max(i - baseline, 0), min(i + baseline + 1, count)
        height = y[i] - (total[last] - total[first]) / (last - first)
        local[i, HEIGHT] = height / np.sqrt(1 + height * height / 4)
    for i in range(count):
        before, after = max(i - 1, 0), min(i + 1, count - 1)
        turn = local[before, COSINE] * local[after, SINE]
        turn -= local[before, SINE] * local[after, COSINE]
        local[i, TURNING] = turn / np.sqrt(np.sqrt(turn * turn + 1e-6))
        change = local[after, SPEED] - local[before, SPEED]
        local[i, ACCELERATION] = change / np.sqrt(1 + change * change)
    return local


@compiled
def _blurred(values: Floats, sigma: float) -> Floats:
    reach, count = int(3 * sigma + 0.5), len(values)
    result, total = np.zeros(count), 0.0
    for shift in range(-reach, reach + 1):
        weight = np.exp(-0.5 * (shift / sigma) ** 2)
        total += weight
        for i in range(count):
            result[i] += weight * values[min(max(i + shift, 0), count - 1)]
    for i in range(count):
        result[i] /= total
    return result
