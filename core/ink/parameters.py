"""The numbers by which files are read and repaired, and recordings judged."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

_KEEPS_CORPORA = "Set by hand, just beyond what sound files of the public corpora show"

# Pen lifts
LIFT_GAP: Annotated[
    float,
    Parameter(
        "usual time steps",
        BY_HAND,
        "Where nothing marks strokes, the pen was lifted if it moved during a gap this long.",
    ),
] = 4.0
LIFT_LEAP: Annotated[
    float,
    Parameter(
        "times the steps beside it",
        BY_HAND,
        "Blank rows, labels and zeros part strokes if the pen leaps this far at most of them.",
    ),
] = 1.5
LIGHT_END: Annotated[
    int,
    Parameter("points", BY_HAND, "A run without pressure up to this long is no sign of hover."),
] = 3
HOVER_TRAVEL: Annotated[
    float,
    Parameter(
        "diagonals of the writing",
        _KEEPS_CORPORA,
        "Part of a stroke that travels farther than this without pressure is the pen in the air.",
    ),
] = 0.7
HOVER_SHARE: Annotated[
    float,
    Parameter(
        "share of the points",
        _KEEPS_CORPORA,
        "Parts of strokes without pressure are the pen in the air if they make up more than this.",
    ),
] = 0.42
HOVER_END: Annotated[
    int,
    Parameter("points", BY_HAND, "A first or last run without pressure this long may be hover."),
] = 10
HOVER_MARGIN: Annotated[
    float,
    Parameter(
        "diagonals of the writing",
        _KEEPS_CORPORA,
        "Such a run is the pen in the air if it reaches this far outside the writing.",
    ),
] = 0.05
PLACEHOLDER_LEAP: Annotated[
    float,
    Parameter(
        "long steps",
        BY_HAND,
        "A row at a position such as (-1, -1) is no point if it lies this far from its neighbours.",
    ),
] = 3.0

# Stray points
LONG_STEP: Annotated[
    float,
    Parameter("quantile", BY_HAND, "Which of the pen's steps counts as the writing's long step."),
] = 0.9
FEWEST_STEPS: Annotated[
    int, Parameter("steps", BY_HAND, "With less writing than this, no point is called a stray.")
] = 20
LEAP_STEPS: Annotated[
    float, Parameter("long steps", BY_HAND, "A step this long within a stroke is a leap.")
] = 15.0
LONGEST_STRAY: Annotated[
    int, Parameter("points", BY_HAND, "The longest run of points that can be moved back as stray.")
] = 8
BRIEF: Annotated[
    int,
    Parameter(
        "points",
        BY_HAND,
        "The most points of a dot. More at a stroke's end may be writing after a dropout.",
    ),
] = 3
DOT_DISTANCE: Annotated[
    float,
    Parameter(
        "diagonals of the writing", BY_HAND, "A dot this far from the writing's centre is a stray."
    ),
] = 5.0
TAP_DISTANCE: Annotated[
    float,
    Parameter(
        "diagonals of the writing",
        _KEEPS_CORPORA,
        "A first or last dot is no ink if it lies this far outside the writing, and apart in time.",
    ),
] = 0.5
TAP_PAUSE: Annotated[
    float,
    Parameter("seconds", _KEEPS_CORPORA, "The least time between such a dot and the writing."),
] = 0.75
TAP_WRITING: Annotated[
    int,
    Parameter(
        "points",
        _KEEPS_CORPORA,
        "The least ink beside such a dot. Less may be a single letter, such as i or j.",
    ),
] = 80

# Time
SHORTEST_STEP: Annotated[
    float,
    Parameter("seconds", BY_HAND, "The shortest usual step, for choosing an undeclared unit."),
] = 5e-4
CREDIBLE_STEPS: Annotated[
    tuple[float, float],
    Parameter("seconds", BY_HAND, "A declared unit of time is believed if it gives such a step."),
] = (1e-4, 1.0)
SLOWEST_MICROSECOND_RATE: Annotated[
    float,
    Parameter(
        "points a second",
        BY_HAND,
        "Time that would be slower than this in microseconds is read as ticks of 100 ns.",
    ),
] = 28.0
COARSE_CLOCK: Annotated[
    float,
    Parameter(
        "seconds",
        BY_HAND,
        "A clock that advances by this much at a time, and slower than the points, gives no speed.",
    ),
] = 0.039
COARSE_SHARE: Annotated[
    float,
    Parameter(
        "share of the steps", BY_HAND, "A clock is slower than the points if it stands at so many."
    ),
] = 0.33
NEWEST_FIRST_SHARE: Annotated[
    float,
    Parameter(
        "share of the rows or strokes",
        BY_HAND,
        "A file runs newest first if this many end before the one above them begins.",
    ),
] = 0.9
FILLED_PAUSE: Annotated[
    float, Parameter("seconds", BY_HAND, "Put in for a lift whose length was not recorded.")
] = 0.15
CLOCK_JUMP: Annotated[
    float,
    Parameter(
        "seconds", BY_HAND, "A longer gap is a change of clock or of sitting, and is closed."
    ),
] = 600.0
LONGEST_WRAP: Annotated[
    float,
    Parameter("seconds", BY_HAND, "The longest step during which a counter is taken to run over."),
] = 5.0
LONGEST_BATCH: Annotated[
    int, Parameter("points", BY_HAND, "A longer stroke with a single time stamp has no time.")
] = 12
STEADY_TOLERANCE: Annotated[
    float, Parameter("usual time steps", BY_HAND, "How far a steady clock's step may be off.")
] = 0.15
STEADY_SHARE: Annotated[
    float,
    Parameter("share of the steps", BY_HAND, "A clock is steady if so many of its steps are."),
] = 0.8
STEP_SLACK: Annotated[
    float,
    Parameter(
        "usual time steps", BY_HAND, "Up to this long, a step in time counts as a usual one."
    ),
] = 1.5

# Channels and units
MISSING_SHARE: Annotated[
    float,
    Parameter(
        "share of the ink", BY_HAND, "Pressure or an angle that is missing more often is not used."
    ),
] = 0.05
CREDIBLE_SIZES: Annotated[
    tuple[float, float],
    Parameter("mm", BY_HAND, "ISO lengths are in the unit that makes the writing this large."),
] = (0.5, 500.0)
RESIZED: Annotated[
    float,
    Parameter("share of the size", BY_HAND, "Office ink whose frame differs by more was resized."),
] = 0.05

# The quality of a recording
LOW_RATE: Annotated[
    float,
    Parameter("points a second", BY_HAND, "Below it, peaks of speed fall between the points."),
] = 50.0
GAP_STEPS: Annotated[
    float, Parameter("usual time steps", BY_HAND, "A longer step within a stroke may be a gap.")
] = 3.5
SHORTEST_GAP: Annotated[
    float, Parameter("seconds", BY_HAND, "A shorter step within a stroke is never a gap.")
] = 0.04
SATURATED_SHARE: Annotated[
    float,
    Parameter(
        "share of the ink", BY_HAND, "Pressure is saturated if more is at its highest level."
    ),
] = 0.05
