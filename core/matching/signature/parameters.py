"""Signatures."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

ODD_WRITERS = "Tuned on the odd-numbered writers of SVC2004"
ALL_WRITERS = "Set from the spread of all SVC2004 writers"

STEP_S: Annotated[
    float, Parameter("s", BY_HAND, "The time between two steps of the resampled signature.")
] = 0.01
LONGEST_LIFT_S: Annotated[
    float, Parameter("s", ODD_WRITERS, "A longer pen lift counts as this long.")
] = 1.0
LONGEST_S: Annotated[
    float, Parameter("s", BY_HAND, "Longer writing is not aligned as a signature.")
] = 60.0
LOW_PASS_HZ: Annotated[int, Parameter("Hz", ODD_WRITERS, "Quicker movement is smoothed away.")] = 15
RADII_PER_S: Annotated[
    float, Parameter("radii a second", ALL_WRITERS, "The pace given to writing without a clock.")
] = 7.0
COARSER: Annotated[
    float,
    Parameter(
        "share", BY_HAND, "A sampling rate below this share of another is materially coarser."
    ),
] = 0.8
STRIDE: Annotated[
    int, Parameter("steps", BY_HAND, "The length of the blocks in which differences are gathered.")
] = 4
DRIFT_REACH: Annotated[
    int,
    Parameter(
        "steps", ODD_WRITERS, "A signed difference is averaged over so many steps on either side."
    ),
] = 10
RHYTHM_REACH: Annotated[
    int,
    Parameter(
        "steps",
        ODD_WRITERS,
        "The local stretch of time is measured over so many steps on either side.",
    ),
] = 5
LEAST_DIFFERENCE: Annotated[
    float,
    Parameter(
        "standard deviations", BY_HAND, "Added to a difference before its logarithm is taken."
    ),
] = 2e-3
POPULATION_SHARE: Annotated[
    float,
    Parameter(
        "share",
        ODD_WRITERS,
        "The part of a measurement's variance that is taken from the population, since a few "
        "signatures say little about the writer's own.",
    ),
] = 0.8
SAME_FORM: Annotated[
    float,
    Parameter(
        "likeness of form",
        ALL_WRITERS,
        "Genuine signatures rarely miss this likeness, and strangers rarely reach it.",
    ),
] = 1.0
NATURAL_TURN: Annotated[
    float,
    Parameter(
        "degrees", ALL_WRITERS, "A smaller rotation is part of how a writer varies, and is left in."
    ),
] = 8.0
LEAST_AGREEMENT: Annotated[
    float,
    Parameter(
        "correlation", ALL_WRITERS, "Below this, two signatures are unlike however one is turned."
    ),
] = 0.6
POSE_REFERENCES: Annotated[
    int, Parameter("references", BY_HAND, "The rotation is judged against so many references.")
] = 4
MIRROR_GAIN: Annotated[
    float,
    Parameter(
        "points of score", ALL_WRITERS, "A mirror image is used only if it fits so much better."
    ),
] = 5.0
TURNED_PAD: Annotated[
    float, Parameter("degrees", BY_HAND, "Beyond this rotation, pen angles are left out.")
] = 20.0
OTHER_SCALE: Annotated[
    float, Parameter("ratio", ALL_WRITERS, "Beyond this difference in size, size is left out.")
] = 1.7
OTHER_PRESSURE_SCALE: Annotated[
    float,
    Parameter("ratio", ALL_WRITERS, "Beyond this difference in pressure, pressure is left out."),
] = 3.0
LESS_TURNING: Annotated[
    float,
    Parameter(
        "share",
        ALL_WRITERS,
        "With less of the known signatures' turning, and less of their time, a signature is of "
        "another form.",
    ),
] = 0.62
LESS_TIME: Annotated[
    float, Parameter("share", ALL_WRITERS, "The share of the known signatures' time in that test.")
] = 0.7
MORE_TURNING: Annotated[
    float,
    Parameter(
        "ratio", ALL_WRITERS, "With so many times their turning, a signature is of another form."
    ),
] = 2.5
MOST_REFERENCES: Annotated[
    int,
    Parameter(
        "references",
        BY_HAND,
        "No more of a writer's signatures are used, since every pair of them is aligned.",
    ),
] = 40
OUTLIER_SCORE: Annotated[
    float,
    Parameter(
        "points of score",
        ALL_WRITERS,
        "An outlier scores below this against the writer's other signatures.",
    ),
] = -1.0
OUTLIER_GAP: Annotated[
    float,
    Parameter("points of score", ALL_WRITERS, "An outlier also lies this far below their median."),
] = 4.0
FEWEST_TO_OUTVOTE: Annotated[
    int,
    Parameter(
        "references", BY_HAND, "It takes so many references that agree to set another aside."
    ),
] = 3
MAJORITY: Annotated[
    float, Parameter("share", BY_HAND, "At least this share of a writer's references stays in use.")
] = 0.75
DESCRIPTOR_STEPS: Annotated[
    int,
    Parameter(
        "points", BY_HAND, "The length of the coarse descriptor that a search compares first."
    ),
] = 48
DESCRIPTOR_BAND: Annotated[
    int, Parameter("steps", BY_HAND, "How far the prefilter may warp a descriptor.")
] = 8
PLACE_WEIGHT: Annotated[
    float, Parameter("weight", ODD_WRITERS, "How much position counts in the prefilter.")
] = 8.0
DIRECTION_WEIGHT: Annotated[
    float, Parameter("weight", ODD_WRITERS, "How much direction counts in the prefilter.")
] = 8.0
LIFT_WEIGHT: Annotated[
    float, Parameter("weight", ODD_WRITERS, "How much a pen lift counts in the prefilter.")
] = 16.0
SHORTLIST: Annotated[
    int, Parameter("writers", BY_HAND, "The prefilter's nearest writers are scored in full.")
] = 10
WIDER_SHORTLIST: Annotated[
    int,
    Parameter(
        "writers",
        BY_HAND,
        "If none of those passes the threshold, writers down to this place are checked against "
        "one reference each.",
    ),
] = 30
POSED_SHORTLIST: Annotated[
    int,
    Parameter("writers", BY_HAND, "So are the nearest when the signature is turned or mirrored."),
] = 3
PROMOTED: Annotated[
    int, Parameter("writers", BY_HAND, "The best of those further writers are scored in full.")
] = 4
MOST_POSED_REFERENCES: Annotated[
    int, Parameter("references", BY_HAND, "No more references are searched in each other pose.")
] = 20_000
ABSENT_NAMED: Annotated[
    float,
    Parameter(
        "share",
        BY_HAND,
        "How often a search may find a likeness when the writer is not in the gallery.",
    ),
] = 0.01
LOOK_ALIKES: Annotated[
    int,
    Parameter(
        "ratio",
        ALL_WRITERS,
        "Strangers with a like line are so many times commoner than a normal curve allows.",
    ),
] = 10
LEAST_TURNING: Annotated[
    float, Parameter("degrees", BY_HAND, "A line that turns less in all gets no ratio.")
] = 120.0
REFERENCES_WANTED: Annotated[
    int, Parameter("references", BY_HAND, "With fewer, the result carries a caution.")
] = 5
SECONDS_WANTED: Annotated[
    float, Parameter("s", ALL_WRITERS, "With less writing, the result carries a caution.")
] = 0.7
TURNS_WANTED: Annotated[
    float, Parameter("full turns", ALL_WRITERS, "The same for writing without a clock.")
] = 3.0
CLOSEST_REPEAT: Annotated[
    float,
    Parameter(
        "radii",
        ALL_WRITERS,
        "No two genuine signatures came closer, so a nearer one may be a copy.",
    ),
] = 0.03
LABOURED: Annotated[
    float,
    Parameter(
        "ratio",
        ALL_WRITERS,
        "So many times the slowest or most tremulous known signature earns a caution.",
    ),
] = 1.4
MIXED_SCORE: Annotated[
    float,
    Parameter(
        "points of score",
        ALL_WRITERS,
        "Pooled signatures that score lower against each other earn a caution.",
    ),
] = -2.5
POOL_SAMPLE: Annotated[
    int,
    Parameter(
        "signatures", BY_HAND, "So many of a pool's signatures are compared with each other."
    ),
] = 8
FEWEST_CALIBRATION_WRITERS: Annotated[
    int,
    Parameter("writers", BY_HAND, "A gallery needs so many writers for a calibration of its own."),
] = 20
FEWEST_CALIBRATION_TRIALS: Annotated[
    int, Parameter("trials", BY_HAND, "It also needs so many trials of each kind.")
] = 50
