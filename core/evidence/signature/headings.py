"""The terms of the score, gathered under headings that an examiner would use."""

from core.features.measurements import MEASUREMENTS
from core.matching.signature.terms import ALIGNED_TERMS, TERMS

# fmt: off
_ALIGNED = (
    ("Shape", ("x", "y", "height"),
     "Where the pen is at matching moments, with size and position removed."),
    ("Stroke direction", ("sine", "cosine"),
     "Which way the pen is heading at matching moments."),
    ("Horizontal movement", ("vx", "ax"),
     "The pattern of velocity and acceleration across the page."),
    ("Vertical movement", ("vy", "ay"),
     "The pattern of velocity and acceleration up and down the page."),
    ("Speed pattern", ("speed", "raw_speed", "tangential"),
     "Where the pen is fast or slow, and how it speeds up and slows down."),
    ("Turns and loops", ("turning", "normal", "curvature"),
     "How tightly and how quickly the pen turns."),
    ("Impulses", ("jerk",),
     "Where the acceleration changes abruptly."),
    ("Relative timing", ("elapsed", "rhythm"),
     "The share of the whole time that each part takes."),
    ("Placing of lifts", ("lift",),
     "Where the pen leaves the surface."),
    ("Pressure pattern", ("pressure", "pressure_change"),
     "Where the pen presses harder or lighter, whatever the overall level."),
    ("Pen hold", ("lean_x", "lean_y", "altitude"),
     "How the pen leans at matching moments."),
)
_MEASURED = {
    "size": ("Size and proportions", "Width, height, their ratio and the length of the line."),
    "slant": ("Slant and slope", "The lean of the downstrokes and the slope of the whole."),
    "shape": ("Roundness", "How much the line curves and wavers overall."),
    "speed": ("Duration and pace", "How long the signature takes and how fast the pen moves."),
    "rhythm": ("Fluency", "Speed peaks, jerk, tremor and hesitation."),
    "lifts": ("Lifts and pauses", "How often the pen is lifted, and for how long."),
    "pressure": ("Pressure level", "How hard the pen presses overall, and how much that varies."),
    "pen angles": ("Pen steadiness", "The pen's elevation, and how much its angles vary."),
}
# fmt: on

_OF_FUNCTION = {function: label for label, functions, _ in _ALIGNED for function in functions}
_OF_MEASUREMENT = {m.name: _MEASURED[m.group][0] for m in MEASUREMENTS} | {"form": "Shape"}

LABELS = tuple(
    (_OF_FUNCTION if index < ALIGNED_TERMS else _OF_MEASUREMENT)[term.source]
    for index, term in enumerate(TERMS)
)
"""The heading of each of `TERMS`."""
MEANINGS = {label: meaning for label, _, meaning in _ALIGNED} | dict(_MEASURED.values())
