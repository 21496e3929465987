"""The views of a piece of writing that the engine compares, each with its own clock."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.ink.sample import Floats, Integers
from core.matching.text.frames import (
    ACCELERATION,
    COSINE,
    HEIGHT,
    LIFT,
    PRESSURE,
    SINE,
    SPEED,
    TURNING,
    stacked_frames,
)
from core.matching.text.parameters import (
    BASELINE_FRAMES,
    BLUR,
    LONGEST_PAUSE,
    LONGEST_REST,
    LONGEST_STEP,
    STANDARD_LIFT,
    STREAM_OFFSETS,
    STREAM_SIZES,
    STREAM_TICKS,
    STREAM_WEIGHTS,
)
from core.matching.text.pieces import Piece

Clock = Literal["path", "strokes", "time", "points"]
"""Length of line; time with a standard length for each lift; time as recorded; point order."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Stream:
    """One view of the writing: which channels it follows, and by which clock."""

    name: str
    label: str
    meaning: str
    clock: Clock
    channels: tuple[int, ...]

    @property
    def weight(self) -> float:
        """What its cosine counts for in the score."""
        return STREAM_WEIGHTS[self.name]

    @property
    def width(self) -> int:
        """The length of its Fisher vector."""
        components, dimensions = STREAM_SIZES[self.name]
        return components * (2 * dimensions + 1)

    @property
    def device_bound(self) -> bool:
        """Whether it can be compared only between recordings of one device."""
        return self.clock == "points" or PRESSURE in self.channels

    def suits(self, piece: Piece) -> bool:
        """Whether the piece has the channels that this stream needs."""
        if PRESSURE in self.channels and piece.pressure is None:
            return False
        if self.clock == "points":
            return piece.seconds is None
        if self.clock == "time" and not piece.pauses_measured:
            return False
        return self.clock == "path" or piece.seconds is not None

    def frames(self, piece: Piece) -> tuple[Floats, Integers]:
        """The frames as rows, and the step of the piece that each falls in."""
        return self.frames_at(piece, STREAM_TICKS[self.name], STREAM_OFFSETS[self.name])

    def frames_at(
        self, piece: Piece, tick: float, offsets: tuple[int, ...]
    ) -> tuple[Floats, Integers]:
        """As `frames`, with this step between frames and these neighbours."""
        pressure = np.zeros(len(piece.points)) if piece.pressure is None else piece.pressure
        return stacked_frames(
            piece.dx,
            piece.dy,
            piece.lifted,
            pressure,
            self._elapsed(piece) / tick,
            BLUR[self.clock != "path"],
            BASELINE_FRAMES,
            np.array(self.channels),
            np.array(offsets),
        )

    def _elapsed(self, piece: Piece) -> Floats:
        if self.clock == "path":
            return np.minimum(piece.lengths, LONGEST_STEP)
        seconds = STREAM_TICKS[self.name] if piece.seconds is None else piece.seconds
        if self.clock == "time":
            return np.minimum(seconds, LONGEST_PAUSE)
        standard_lift = STANDARD_LIFT * (1 + np.sqrt(piece.lengths))
        return np.where(piece.lifted, standard_lift, np.minimum(seconds, LONGEST_REST))


_SHAPE = (COSINE, SINE, TURNING, HEIGHT, LIFT)
_MOTION = (COSINE, SINE, SPEED, TURNING, ACCELERATION, HEIGHT, LIFT)

FORM = Stream(
    name="form",
    label="Letter forms",
    meaning="The bends, loops and joins of the line, over about half the height of a letter.",
    clock="path",
    channels=_SHAPE,
)
DETAIL = Stream(
    name="detail",
    label="Fine detail of the line",
    meaning="Hooks, corners and the starts and ends of strokes.",
    clock="path",
    channels=_SHAPE,
)
MOVEMENT = Stream(
    name="movement",
    label="Pen movement",
    meaning="How speed and direction change together, over about a tenth of a second.",
    clock="strokes",
    channels=_MOTION,
)
TIMING = Stream(
    name="timing",
    label="Timing of strokes and lifts",
    meaning="The sequence of movements and pauses, over about a third of a second.",
    clock="time",
    channels=(COSINE, SINE, SPEED, TURNING, HEIGHT, LIFT),
)
PRESSING = Stream(
    name="pressure",
    label="Pressure pattern",
    meaning="Where in a movement the pen presses harder or eases off.",
    clock="strokes",
    channels=(COSINE, SINE, SPEED, PRESSURE),
)
IMPULSE = Stream(
    name="impulse",
    label="Quick changes of movement",
    meaning="How the pen speeds up, brakes and turns, within a twentieth of a second.",
    clock="strokes",
    channels=_MOTION,
)
SPACING = Stream(
    name="spacing",
    label="Spacing of the points",
    meaning="Where the points of an untimed file crowd or spread, which follows speed.",
    clock="points",
    channels=_MOTION,
)
STREAMS = (FORM, DETAIL, MOVEMENT, TIMING, PRESSING, IMPULSE, SPACING)
