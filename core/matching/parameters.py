"""Alignment, devices and copies, for both kinds of writing."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

WARPING_PENALTY: Annotated[
    float,
    Parameter(
        "cost a step",
        "Tuned on the odd-numbered writers of SVC2004",
        "What DTW charges for each step off the diagonal.",
    ),
] = 6.0
WARPING_REACH: Annotated[
    int,
    Parameter(
        "steps",
        BY_HAND,
        "How far a warping path may leave the diagonal, which keeps time and memory linear.",
    ),
] = 200
RATE_TOLERANCE: Annotated[
    float,
    Parameter(
        "ratio", BY_HAND, "Sampling rates further apart than this point to different devices."
    ),
] = 1.3
COPY_RESIDUAL: Annotated[
    float,
    Parameter(
        "radii", BY_HAND, "A hand cannot repeat itself point for point more closely than this."
    ),
] = 0.004
FEWEST_POINTS_OF_A_COPY: Annotated[
    int, Parameter("points", BY_HAND, "Fewer points can agree by chance.")
] = 12
COPIED_STROKES: Annotated[
    int,
    Parameter(
        "strokes",
        BY_HAND,
        "So many strokes in a row must agree to show that one sample was cut from another.",
    ),
] = 4
