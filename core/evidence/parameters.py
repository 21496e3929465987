"""Ratios and outcomes, for both kinds of writing."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

_ON_BOTH_KINDS = "Set by hand, from the known writing of the signature and text corpora"

LEAST_SUPPORT: Annotated[
    int,
    Parameter(
        "ratio", BY_HAND, "A headline ratio nearer 1 than this, either way, is inconclusive."
    ),
] = 2
LEAST_RATIO_AGAINST_UNRELATED: Annotated[
    int,
    Parameter(
        "ratio",
        BY_HAND,
        "A candidate's ratio against an unrelated writer must pass this, before its bounds.",
    ),
] = 10
ONE_SESSION_LIMIT: Annotated[
    int, Parameter("ratio", BY_HAND, "The bound on a ratio whose calibration rests on one session.")
] = 100
ACROSS_DEVICES_LIMIT: Annotated[
    int,
    Parameter(
        "ratio",
        BY_HAND,
        "The bound on a ratio across devices, unless it was calibrated across them.",
    ),
] = 10
SCORE_PENALTY: Annotated[
    float,
    Parameter(
        "ridge penalty",
        BY_HAND,
        "Keeps trials that are perfectly separated from giving an infinite slope.",
    ),
] = 0.01
COVARIATE_PENALTY: Annotated[
    float,
    Parameter(
        "ridge penalty",
        BY_HAND,
        "Makes a condition, such as the amount of writing, earn its effect on the ratio.",
    ),
] = 1.0
BOUND_STEP: Annotated[
    float, Parameter("log10", BY_HAND, "The step in which the empirical bounds are searched for.")
] = 0.01
YEARS_APART: Annotated[
    float,
    Parameter(
        "years", BY_HAND, "With no known sample nearer in date, the result carries a caution."
    ),
] = 2.0
TEXT_INK: Annotated[
    float, Parameter("stroke heights", _ON_BOTH_KINDS, "Less line never looks like running text.")
] = 28.0
TEXT_WIDTH: Annotated[
    float, Parameter("stroke heights", _ON_BOTH_KINDS, "With more, wider writing looks like text.")
] = 14.0
TEXT_STROKES: Annotated[
    int, Parameter("strokes", _ON_BOTH_KINDS, "So does writing in more strokes than this.")
] = 24
LONGEST_SIGNATURE: Annotated[
    float, Parameter("stroke heights", _ON_BOTH_KINDS, "So does writing with more line than this.")
] = 80.0
