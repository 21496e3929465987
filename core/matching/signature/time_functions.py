"""The time functions that are aligned and compared, from a pen's evenly spaced tracks."""

import math

import numpy as np

from core.compiled import compiled
from core.ink.sample import Floats
from core.matching.signature.parameters import CREEP, LEAST_BEND

ALIGNED = ("vx", "vy", "speed", "sine", "cosine", "ax", "ay", "turning", "pressure", "lift")
_STANDARDISED = ("height", "tangential", "normal", "jerk", "curvature", "pressure_change")
_IN_OWN_UNITS = ("x", "y", "raw_speed", "lean_x", "lean_y", "altitude", "elapsed")
FUNCTIONS = (*ALIGNED, *_STANDARDISED, *_IN_OWN_UNITS)
COLUMN = {name: index for index, name in enumerate(FUNCTIONS)}

X, Y, PRESSURE, LEAN_X, LEAN_Y, ALTITUDE, LIFT = range(7)
"""The rows of the tracks."""

_SCALED = np.array([name != "lift" and name not in _IN_OWN_UNITS for name in FUNCTIONS])


@compiled
def time_functions(tracks: Floats) -> Floats:
    """(step, function) in float32, in the order of `FUNCTIONS`."""
    x, y, pressure, count = tracks[X], tracks[Y], tracks[PRESSURE], tracks.shape[1]
    vx, vy, pressure_change = _slope(x), _slope(y), _slope(pressure)
    speed = np.empty(count)
    for i in range(count):
        speed[i] = math.sqrt(vx[i] ** 2 + vy[i] ** 2)
    ax, ay, tangential = _slope(vx), _slope(vy), _slope(speed)
    jx, jy = _slope(ax), _slope(ay)
    creep = CREEP * speed.sum() / count + 1e-9

    functions = np.empty((count, len(_SCALED)))
    for i in range(count):
        moving = speed[i] + creep
        sine, cosine = vy[i] / moving, vx[i] / moving
        normal = cosine * ay[i] - sine * ax[i]
        turning = math.atan(normal / moving)
        jerk = math.sqrt(jx[i] ** 2 + jy[i] ** 2)
        curvature = math.log((abs(turning) + LEAST_BEND) / moving)
        moves = (vx[i], vy[i], speed[i], sine, cosine, ax[i], ay[i], turning)
        aligned = (*moves, pressure[i], tracks[LIFT, i])
        standardised = (y[i], tangential[i], normal, jerk, curvature, pressure_change[i])
        pen = (tracks[LEAN_X, i], tracks[LEAN_Y, i], tracks[ALTITUDE, i])
        in_own_units = (x[i], y[i], speed[i], *pen, i / (count - 1))
        for column, value in enumerate((*aligned, *standardised, *in_own_units)):
            functions[i, column] = value
    return _standardised(functions)


@compiled
def _slope(values: Floats) -> Floats:
    slope = np.empty(len(values))
    for i in range(len(values)):
        inner = min(max(i, 1), len(values) - 2)
        slope[i] = (values[inner + 1] - values[inner - 1]) / 2
    return slope


@compiled
def _standardised(functions: Floats) -> Floats:
    count, width = functions.shape
    result = np.empty((count, width), np.float32)
    for column in range(width):
        values, mean, spread = functions[:, column], 0.0, 1.0
        if _SCALED[column]:
            mean, squares = values.sum() / count, 0.0
            for value in values:
                squares += (value - mean) ** 2
            spread = math.sqrt(squares / count) + 1e-9
        for i in range(count):
            result[i, column] = (values[i] - mean) / spread
    return result
