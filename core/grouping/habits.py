"""Numbers that describe how a hand moves, whatever it writes.

Imitators of one signature draw the same line, so they are told apart by how they draw it: how
steadily, how hard, and with the pen leaning which way. Amounts are logarithms, so that a
device's scale cancels from the difference between two samples.
"""

import numpy as np

from core.compiled import compiled
from core.grouping.parameters import HABIT_LAGS, HABIT_STEP_S, LANDING_S, LONGEST_STEP_S
from core.ink.sample import Floats, Sample

HABIT_COUNTS = (13, 66, 116, 142)
"""Where the habits of shape, timing, pressure and pen angles end."""

_TINY = 1e-9
_QUANTILES = np.array([0.1, 0.25, 0.5, 0.75, 0.9, 0.97])
_X, _Y, _STROKE, _PRESSURE, _LEAN_X, _LEAN_Y = range(6)


def habits(ink: Sample) -> Floats:
    """The habits of shape, then those of timing, pressure and pen angles, or 0 without a clock.

    `ink` holds points in contact only, and some stroke of it has a length.
    """
    position = ink.x + 1j * ink.y
    drawn = ink.stroke[1:] == ink.stroke[:-1]
    line = _Line(np.diff(position)[drawn], (position[1:] + position[:-1])[drawn] / 2)
    sizes = np.log([line.length, ink.stroke_count, *line.spread])
    found = np.zeros(HABIT_COUNTS[-1], np.float32)
    found[: HABIT_COUNTS[0]] = np.concatenate((sizes, line.directions()))
    if ink.time is not None:
        found[HABIT_COUNTS[0] :] = _movement(ink, ink.time, line.length)
    return found


class _Line:
    """Steps of the pen, each weighted by its length, so that a rest counts for nothing."""

    def __init__(self, steps: Floats, places: Floats) -> None:
        self.lengths = np.abs(steps)
        self.length = self.lengths.sum() + _TINY
        self.weights = self.lengths / self.length
        self._heading = steps / (self.lengths + _TINY)
        centred = places - places @ self.weights
        axes = np.array([centred.real, centred.imag])
        self.spread = np.sqrt(axes**2 @ self.weights) + self.length / 1000
        self._places = axes / self.spread[:, None]

    def _harmonics(self, count: int) -> Floats:
        powers = np.cumprod(np.broadcast_to(self._heading, (count, len(self._heading))), axis=0)
        return np.concatenate((powers.real, powers.imag))

    def directions(self) -> Floats:
        """The slope of the writing, and the first harmonics of the line's direction."""
        return np.vstack((self._places.prod(axis=0), self._harmonics(4))) @ self.weights

    def trends(self, values: Floats) -> Floats:
        """For each row: its mean, its log spread, and how it goes with direction and place."""
        means = values @ self.weights
        centred = (values - means[:, None]) * self.weights
        spreads = np.log(np.abs(centred).sum(axis=1) + 2e-3)
        bases = np.concatenate((self._harmonics(2), self._places))
        return np.column_stack((means, spreads, centred @ bases.T))


def _movement(ink: Sample, time: Floats, length: float) -> Floats:
    seconds = np.diff(time)
    clock = np.concatenate(([0.0], np.minimum(seconds, LONGEST_STEP_S).cumsum()))
    recorded = np.zeros((6, len(ink)))
    recorded[_X], recorded[_Y], recorded[_STROKE] = ink.x, ink.y, ink.stroke
    if ink.pressure is not None:
        recorded[_PRESSURE] = np.maximum(ink.pressure, 0)
    if ink.azimuth is not None and ink.altitude is not None:
        lean = np.cos(np.radians(ink.altitude)) * np.exp(1j * np.radians(ink.azimuth))
        recorded[_LEAN_X], recorded[_LEAN_Y] = lean.real, lean.imag
    level = recorded[_PRESSURE].mean() + _TINY
    recorded[_PRESSURE] /= level

    def at(moments: Floats) -> Floats:
        return np.array([np.interp(moments, clock, row) for row in recorded])

    tracks = at(np.arange(max(int(clock[-1] / HABIT_STEP_S), 5)) * HABIT_STEP_S)
    rough = _roughness(tracks)

    inked = tracks[_STROKE, 4:] == tracks[_STROKE, :-4]
    inked |= not inked.any()
    position, pen = tracks[_X] + 1j * tracks[_Y], tracks[_PRESSURE:, 2:-2][:, inked]
    line = _Line((position[4:] - position[:-4])[inked], position[2:-2][inked])
    speed = np.log(line.lengths + line.length / len(line.lengths) / 50)
    trends = line.trends(np.vstack((speed, pen)))
    speeds, pressures = np.sort([speed, pen[0]])[:, (_QUANTILES * len(speed)).astype(int)]

    # How the pen sets off after landing, and comes to its end before lifting.
    starts, stops = ink.stroke_bounds()
    first, last = clock[starts], clock[stops - 1]
    after = np.array([0, *LANDING_S])[:, None]
    ends = at(np.array([np.minimum(first + after, last), np.maximum(last - after, first)]))
    moved = np.hypot(*(ends[:_STROKE, :, 1:] - ends[:_STROKE, :, :1]))
    pauses = seconds[stops[:-1] - 1]
    durations = [clock[-1] + _TINY, pauses.sum() + 0.3, pauses.sum() / max(len(pauses), 1) + 0.1]
    setting_off = np.log(moved + length / 10_000).mean(axis=2)
    pressing = ends[_PRESSURE, :, 1:].mean(axis=2)
    timing = rough[:, :6], trends[0], speeds, setting_off, np.log(durations)
    pressure = rough[:, 6:12], trends[1], np.log(level * (pressures + 0.01)), pressing
    return np.concatenate((*timing, *pressure, rough[:, 12:], trends[2:]), axis=None)


@compiled(fastmath=True)
def _roughness(tracks: Floats) -> Floats:
    """(lag, measure): how much each track moves and bends over spans within one stroke.

    The six measures of position come first, then six of pressure and two of the pen's lean.
    """
    found = np.zeros((len(HABIT_LAGS), 14))
    move, bend = np.empty(6), np.empty(6)
    for row, lag in enumerate(HABIT_LAGS):
        sums, count = found[row], 0
        for i in range(lag, tracks.shape[1] - lag):
            if tracks[_STROKE, i - lag] != tracks[_STROKE, i + lag]:
                continue
            for track in range(6):
                before, after = tracks[track, i - lag], tracks[track, i + lag]
                move[track], bend[track] = after - before, after + before - 2 * tracks[track, i]
            speed = np.sqrt(move[_X] ** 2 + move[_Y] ** 2) + _TINY
            bent = np.sqrt(bend[_X] ** 2 + bend[_Y] ** 2)
            along = (bend[_X] * move[_X] + bend[_Y] * move[_Y]) / speed
            across = (bend[_Y] * move[_X] - bend[_X] * move[_Y]) / speed
            press, lean = bend[_PRESSURE], abs(bend[_LEAN_X]) + abs(bend[_LEAN_Y])
            measures = (
                *(speed, abs(along), abs(across), abs(bend[_X]), abs(bend[_Y])),
                *(bent / (speed + bent), abs(move[_PRESSURE]), abs(press)),
                *(move[_PRESSURE], press * along, press * bend[_X], press * bend[_Y]),
                *(abs(move[_LEAN_X]) + abs(move[_LEAN_Y]), lean),
            )
            for column, value in enumerate(measures):
                sums[column] += value
            count += 1
        if count == 0:  # every stroke is shorter than this span
            for column in range(14):
                sums[column] = found[max(row - 1, 0), column]
            continue
        sums[8] /= sums[6] + _TINY
        for column, size in ((9, sums[1]), (10, sums[3]), (11, sums[4])):
            sums[column] *= count / (sums[7] * size + _TINY)
        for column in (0, 1, 2, 3, 4, 5, 6, 7, 12, 13):
            sums[column] = np.log(sums[column] / count + _TINY)
    return found
