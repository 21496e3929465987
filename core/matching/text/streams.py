"""The views of a piece of writing that the engine compares, each with its own clock."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.ink.sample import Floats, Integers
from core.matching.text.frames import (
    COSINE,
    HEIGHT,
    LIFT,
    PRESSURE,
    SINE,
    SPEED,
    TURNING,
    stacked_frames,
)
from core.matching.text.pieces import LONGEST_STEP, Piece

Clock = Literal["path", "strokes", "time", "points"]
"""Length of line; time with a standard length for each lift; time as recorded; point order."""

_LONGEST_REST = 0.2
_LONGEST_PAUSE = 0.5
_POINT_SECONDS = 0.01


@dataclass(frozen=True, kw_only=True)
class Stream:
    name: str
    label: str
    meaning: str
    weight: float
    clock: Clock
    tick: float
    """Between frames, in stroke heights or seconds."""
    blur: float = 0.5
    channels: tuple[int, ...]
    offsets: tuple[int, ...] = (-6, -3, 0, 3, 6)
    dimensions: int = 24

    @property
    def device_bound(self) -> bool:
        return self.clock == "points" or PRESSURE in self.channels

    def suits(self, piece: Piece) -> bool:
        if PRESSURE in self.channels and piece.pressure is None:
            return False
        if self.clock == "points":
            return piece.seconds is None
        if self.clock == "time" and not piece.pauses_measured:
            return False
        return self.clock == "path" or piece.seconds is not None

    def frames(self, piece: Piece) -> tuple[Floats, Integers]:
        """The frames as rows, and the step of the piece that each falls in."""
        pressure = np.zeros(len(piece.points)) if piece.pressure is None else piece.pressure
        return stacked_frames(
            piece.dx,
            piece.dy,
            piece.lifted,
            pressure,
            self._elapsed(piece) / self.tick,
            self.blur,
            np.array(self.channels),
            np.array(self.offsets),
        )

    def _elapsed(self, piece: Piece) -> Floats:
        if self.clock == "path":
            return np.minimum(piece.lengths, LONGEST_STEP)
        seconds = _POINT_SECONDS if piece.seconds is None else piece.seconds
        if self.clock == "time":
            return np.minimum(seconds, _LONGEST_PAUSE)
        standard_lift = 0.04 + 0.04 * np.sqrt(piece.lengths)
        return np.where(piece.lifted, standard_lift, np.minimum(seconds, _LONGEST_REST))


STREAMS = (
    Stream(
        name="form",
        label="Letter forms",
        meaning="The bends, loops and joins of the line, over about half a stroke height.",
        weight=0.6,
        clock="path",
        tick=0.06,
        blur=0.7,
        channels=(COSINE, SINE, TURNING, HEIGHT, LIFT),
    ),
    Stream(
        name="detail",
        label="Fine detail of the line",
        meaning="Hooks, corners and the starts and ends of strokes.",
        weight=0.6,
        clock="path",
        tick=0.04,
        blur=0.7,
        channels=(COSINE, SINE, TURNING, HEIGHT, LIFT),
        offsets=(-3, -1, 1, 3),
        dimensions=16,
    ),
    Stream(
        name="movement",
        label="Pen movement",
        meaning="How speed and direction change together, over about a tenth of a second.",
        weight=1.3,
        clock="strokes",
        tick=0.01,
        channels=(COSINE, SINE, SPEED, TURNING, HEIGHT, LIFT),
    ),
    Stream(
        name="timing",
        label="Timing of strokes and lifts",
        meaning="The sequence of movements and pauses, over about a third of a second.",
        weight=1.0,
        clock="time",
        tick=0.025,
        channels=(COSINE, SINE, SPEED, HEIGHT, LIFT),
    ),
    Stream(
        name="pressure",
        label="Pressure pattern",
        meaning="Where in a movement the pen presses harder or eases off.",
        weight=1.5,
        clock="strokes",
        tick=0.01,
        channels=(COSINE, SINE, SPEED, PRESSURE),
        dimensions=16,
    ),
    Stream(
        name="spacing",
        label="Spacing of the points",
        meaning="Where the points of an untimed file crowd or spread, which follows speed.",
        weight=2.0,
        clock="points",
        tick=_POINT_SECONDS,
        channels=(COSINE, SINE, SPEED, HEIGHT, LIFT),
        offsets=(-3, -1, 0, 1, 3),
        dimensions=20,
    ),
)
