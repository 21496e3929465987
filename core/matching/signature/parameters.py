"""Signatures."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

ODD_WRITERS = "Tuned on the odd-numbered writers of SVC2004"
ALL_WRITERS = "Set from the spread of all SVC2004 writers"
ALL_CORPORA = "Tuned on all the signature corpora"

JUMP: Annotated[
    float,
    Parameter(
        "ratio",
        BY_HAND,
        "A step so many times the median of its neighbours is a jump, which no pen drew.",
    ),
] = 5.0
JUMP_REACH: Annotated[
    int, Parameter("points", BY_HAND, "The neighbours on either side that a step is set against.")
] = 4
LONG_STEP: Annotated[
    float,
    Parameter("quantile", BY_HAND, "A jump is also over twice this quantile of all the steps."),
] = 0.9
OUTER_MARK: Annotated[
    float,
    Parameter(
        "share of the line",
        ALL_CORPORA,
        "Shorter marks before and after the signature are left out.",
    ),
] = 0.015
INNER_MARK: Annotated[
    float,
    Parameter("share of the line", ALL_CORPORA, "Shorter marks are left out wherever they come."),
] = 0.005
UNBROKEN_STEPS: Annotated[
    float,
    Parameter("usual steps", BY_HAND, "A longer time between two points is a gap in the stroke."),
] = 3.5
REST_RADIUS: Annotated[
    float, Parameter("radii", BY_HAND, "A pen that stays so near one place is at rest.")
] = 0.02
IDLE_S: Annotated[
    float,
    Parameter(
        "s", BY_HAND, "A longer rest is no part of the movement, and is left out altogether."
    ),
] = 0.4
LONGEST_REST_S: Annotated[
    float, Parameter("s", ALL_CORPORA, "A longer rest in contact counts as this long.")
] = 0.1
LONGEST_PAUSE_S: Annotated[
    float,
    Parameter(
        "s", ALL_CORPORA, "A longer pause between a signature's strokes counts as this long."
    ),
] = 0.3
JITTER_REACH: Annotated[
    int,
    Parameter(
        "points", ALL_CORPORA, "Jittery time steps are averaged over so many on either side."
    ),
] = 10
STEP_S: Annotated[
    float, Parameter("s", BY_HAND, "The time between two steps of the resampled signature.")
] = 0.01
LONGEST_LIFT_S: Annotated[
    float,
    Parameter(
        "s", ODD_WRITERS, "A longer pen lift counts as this long in any writing that is aligned."
    ),
] = 1.0
LONGEST_S: Annotated[
    float, Parameter("s", BY_HAND, "Longer writing is not aligned as a signature.")
] = 60.0
LOW_PASS_HZ: Annotated[int, Parameter("Hz", ODD_WRITERS, "Quicker movement is smoothed away.")] = 15
LOW_PASS_REACH: Annotated[
    int, Parameter("steps", BY_HAND, "The low-pass filter reaches so far on either side.")
] = 6
CREEP: Annotated[
    float,
    Parameter(
        "share of the mean speed",
        BY_HAND,
        "Added to the speed in finding a direction, so that a pen at rest has none.",
    ),
] = 0.01
LEAST_BEND: Annotated[
    float,
    Parameter(
        "radians a step", BY_HAND, "Added to the turning before the log of the curvature is taken."
    ),
] = 0.001
RADII_PER_S: Annotated[
    float, Parameter("radii a second", ALL_WRITERS, "The pace given to writing without a clock.")
] = 7.0
COARSER: Annotated[
    float,
    Parameter(
        "share", BY_HAND, "A sampling rate below this share of another is materially coarser."
    ),
] = 0.8
SHORT_INTERVAL: Annotated[
    float,
    Parameter(
        "quantile",
        BY_HAND,
        "A coarse recorder's least interval is this quantile of its time steps.",
    ),
] = 0.1
INTERVAL_MARGIN: Annotated[
    float, Parameter("share", BY_HAND, "Thinning keeps a point after this share of that interval.")
] = 0.9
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
DEGREES_OF_FREEDOM: Annotated[
    int,
    Parameter(
        "count",
        ODD_WRITERS,
        "Of the Student's t distribution by which a measurement's difference counts.",
    ),
] = 4
SHAPE_STEPS: Annotated[
    int,
    Parameter(
        "points", ALL_CORPORA, "The drawn line is compared at so many even steps along its length."
    ),
] = 64
SHAPE_WEIGHTS: Annotated[
    tuple[float, ...],
    Parameter(
        "weights",
        BY_HAND,
        "How much position, direction, pen lifts and turning count when two lines are aligned.",
    ),
] = (4.0, 5.0, 2.0, 3.0)
LEAST_SPREAD: Annotated[
    float,
    Parameter(
        "radii",
        BY_HAND,
        "Added to a line's width and height before they are evened out, so that a flat line "
        "stays flat.",
    ),
] = 0.1
CUSP: Annotated[
    float,
    Parameter(
        "share of a step",
        BY_HAND,
        "Where the line doubles back and advances less than this, its direction counts little.",
    ),
] = 0.2
PICTURE_CELLS: Annotated[
    tuple[int, ...],
    Parameter(
        "cells",
        ALL_CORPORA,
        "A picture of the ink has so many cells across and up, each with so many orientations.",
    ),
] = (10, 6, 6)
PICTURE_REACH: Annotated[
    tuple[float, ...],
    Parameter(
        "standard deviations",
        BY_HAND,
        "The outermost cells lie so far from the middle, across and up.",
    ),
] = (1.8, 2.0)
PICTURE_BLUR: Annotated[
    float, Parameter("cells", ALL_CORPORA, "The standard deviation of the picture's blur.")
] = 0.6
LEAST_PICTURE_DIFFERENCE: Annotated[
    float,
    Parameter(
        "cosine distance",
        BY_HAND,
        "Added to the difference of two pictures before its logarithm is taken.",
    ),
] = 0.001
LEAST_SHAPE_DIFFERENCE: Annotated[
    float,
    Parameter("radii", BY_HAND, "Added to a difference of shape before its logarithm is taken."),
] = 0.02
PART_SCALES: Annotated[
    tuple[float, ...],
    Parameter(
        "ratios of length",
        ALL_CORPORA,
        "A whole signature is tried at so many times the length of what may be a part of it.",
    ),
] = (1.0, 1.15, 1.35, 1.7, 2.2, 2.8)
PART_LIFT_SHARE: Annotated[
    float,
    Parameter(
        "share",
        ALL_CORPORA,
        "In seeking a part, the way through the air counts for this share of its length.",
    ),
] = 0.5
PART_PENALTY: Annotated[
    float,
    Parameter(
        "cost a step", ALL_CORPORA, "What seeking a part charges for each step off the diagonal."
    ),
] = 0.4
SKIP_COST: Annotated[
    tuple[float, ...],
    Parameter(
        "cost",
        ALL_CORPORA,
        "What it charges for skipping a stretch: where the part's pen is lifted, and elsewhere.",
    ),
] = (1.5, 6.0)
LIFT_COST: Annotated[
    float,
    Parameter(
        "cost a step", ALL_CORPORA, "The most that it charges for a step of the part in the air."
    ),
] = 0.7
SLIVER: Annotated[
    float,
    Parameter(
        "share of the line",
        BY_HAND,
        "A shorter stretch follows the rest of its stroke into the common part or out of it.",
    ),
] = 0.03
PART_GAIN: Annotated[
    float,
    Parameter(
        "log odds",
        ALL_CORPORA,
        "A part is compared in place of the whole only if it is so much more surely the same "
        "signature.",
    ),
] = 1.0
PART_REFERENCES: Annotated[
    int,
    Parameter(
        "references",
        BY_HAND,
        "So many references vote on which part of the questioned writing is the signature.",
    ),
] = 3
MORE_POINTS: Annotated[
    float,
    Parameter(
        "ratio",
        BY_HAND,
        "Writing with so many times the known signature's points is also tried on either side "
        "of its longest way through the air, as if signed twice.",
    ),
] = 1.3
LEAST_COMMON: Annotated[
    float,
    Parameter(
        "share", BY_HAND, "With less of the known signatures' writing in common, no ratio is given."
    ),
] = 0.4
PART_POWER: Annotated[
    float,
    Parameter(
        "exponent",
        ALL_CORPORA,
        "The score of a part is multiplied by its share of the signature, raised to this power.",
    ),
] = 0.5
NOISE_ORDER: Annotated[
    int,
    Parameter(
        "differences",
        ALL_CORPORA,
        "Positions are differenced so often to leave only the device's noise.",
    ),
] = 4
SAME_NOISE: Annotated[
    float,
    Parameter(
        "standard deviations",
        ALL_CORPORA,
        "Two recordings whose noise agrees so far beyond chance hold the same points.",
    ),
] = 5.0
SAME_LINE: Annotated[
    float,
    Parameter(
        "share of the line's length",
        ALL_CORPORA,
        "Two lines that a smooth warp brings this near each other are one line, copied or traced.",
    ),
] = 0.00033
COPY_STEPS: Annotated[
    int, Parameter("points", BY_HAND, "The lines are set against each other at so many steps.")
] = 160
COPY_DEGREE: Annotated[
    int, Parameter("degree", ALL_CORPORA, "The warp is a polynomial of this degree in x and y.")
] = 3
COPY_ROUNDS: Annotated[
    int, Parameter("rounds", BY_HAND, "The warp is refitted so many times to the nearest points.")
] = 3
COPY_REACH: Annotated[
    int, Parameter("steps", BY_HAND, "How far along the line a nearest point is sought.")
] = 6
COPY_DAMPING: Annotated[
    float,
    Parameter(
        "weight", BY_HAND, "Keeps points from sliding along the line while the warp is fitted."
    ),
] = 0.01
COPY_SHARE: Annotated[
    float,
    Parameter(
        "share",
        BY_HAND,
        "The share of the points, nearest first, over which the distance is averaged.",
    ),
] = 0.9
SHARED_NOISE: Annotated[
    float,
    Parameter(
        "correlation", ALL_CORPORA, "Their noise must also be correlated by at least this much."
    ),
] = 0.3
NEAR_SHAPE: Annotated[
    float,
    Parameter(
        "mean difference of direction",
        ALL_CORPORA,
        "Two known signatures are tested for one line only if they are nearer in shape than this.",
    ),
] = 0.18
COPY_LIKENESS: Annotated[
    float,
    Parameter(
        "log odds",
        BY_HAND,
        "A questioned signature that is less surely the same signature is not tested for one line.",
    ),
] = 3.0
COPY_CANDIDATES: Annotated[
    int,
    Parameter(
        "references",
        BY_HAND,
        "A questioned signature is tested for one line against so many of the nearest known ones.",
    ),
] = 2
SURE_PART: Annotated[
    float,
    Parameter(
        "log odds",
        ALL_CORPORA,
        "A part is scored only if it is at least so surely the same signature.",
    ),
] = 1.0
SURE_READING: Annotated[
    float,
    Parameter(
        "log odds",
        ALL_CORPORA,
        "Where the whole is a different signature as it lies, a turn or a part must be so "
        "surely the same, since many were tried. This is multiplied by 1 less the log of the "
        "share that is kept. A part that gains so much over the whole is used whatever it "
        "scores.",
    ),
] = 6.5
SURE_SCORE: Annotated[
    float,
    Parameter(
        "points of score",
        ALL_CORPORA,
        "A turn or a part that scores above this need not be so sure.",
    ),
] = 1.0
DIFFERENT_BELOW: Annotated[
    tuple[float, ...],
    Parameter(
        "log odds",
        ALL_CORPORA,
        "A signature is taken for a different one below the first of these if it is as quick as "
        "the known ones, and below the second if it is much slower, as clumsy imitations are. "
        "Without a clock the limit is 0.",
    ),
] = (1.0, -2.0)
MUCH_SLOWER: Annotated[
    float,
    Parameter(
        "ratio of times",
        ALL_CORPORA,
        "The limit falls from the first to the second with the log of the time taken, up to this.",
    ),
] = 3.3
BEST_SHARE: Annotated[
    float,
    Parameter(
        "share",
        ALL_CORPORA,
        "One summary leaves out all but this share of the signature, which matches best.",
    ),
] = 0.7
DIFFERENT_WEIGHT: Annotated[
    float,
    Parameter(
        "points of score",
        BY_HAND,
        "Added for each unit of log odds against its being the same signature, which ranks "
        "strangers below the clumsiest imitator.",
    ),
] = -3.0
SAME_FORM: Annotated[
    float,
    Parameter(
        "log odds",
        ALL_CORPORA,
        "Known signatures are of one form if they are on average so surely the same signature.",
    ),
] = -1.0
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
        ALL_CORPORA,
        "A known signature is plainly by another hand if it scores below this against the rest.",
    ),
] = -2.5
OUTLIER_GAP: Annotated[
    float,
    Parameter("points of score", ALL_CORPORA, "It must also lie this far below their median."),
] = 7.0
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
DESCRIPTOR_PARTS: Annotated[
    tuple[float, ...],
    Parameter(
        "shares", BY_HAND, "The prefilter seeks the questioned writing as a part of these lengths."
    ),
] = (0.75, 0.5)
TURNS_SEARCHED: Annotated[
    tuple[int, ...],
    Parameter("degrees", BY_HAND, "The prefilter tries these rotations, and two mirror images."),
] = (-30, 30, -60, 60, -90, 90, -135, 135, 180)
SHORTLIST: Annotated[
    int, Parameter("writers", BY_HAND, "The prefilter's nearest writers are scored in full.")
] = 10
WIDER_SHORTLIST: Annotated[
    int,
    Parameter(
        "writers",
        BY_HAND,
        "If none of those passes the threshold, the shape is checked against one reference of "
        "each writer down to this place.",
    ),
] = 30
POSED_SHORTLIST: Annotated[
    int,
    Parameter(
        "writers",
        BY_HAND,
        "If nobody then has the same signature, so many more are scored who are nearest when it "
        "is turned, mirrored or divided, and as many of whose signature it may be a part.",
    ),
] = 3
PROMOTED: Annotated[
    int,
    Parameter(
        "writers", BY_HAND, "At most so many of those, if they sign alike, are scored in full."
    ),
] = 4
MOST_POSED_REFERENCES: Annotated[
    int,
    Parameter(
        "references", BY_HAND, "No more references are searched in each other pose, or for a part."
    ),
] = 20000
ABSENT_NAMED: Annotated[
    float,
    Parameter(
        "share",
        BY_HAND,
        "How often a search may find a likeness when the writer is not in the gallery.",
    ),
] = 0.01
OWN_STRANGERS_SHARE: Annotated[
    float,
    Parameter(
        "share",
        BY_HAND,
        "A gallery raises a search's threshold to what its own best strangers reach in so many "
        "searches.",
    ),
] = 0.05
LOOK_ALIKES: Annotated[
    int,
    Parameter(
        "ratio",
        "Tuned on searches of SVC2004 task 2 and SUSIG",
        "A search meets strangers with a like line so many times oftener than random pairs "
        "suggest, since it also tries turns and parts.",
    ),
] = 50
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
SPLIT_POOL: Annotated[
    tuple[float, ...],
    Parameter(
        "points of score",
        ALL_WRITERS,
        "A pool is split if one signature scores below the first, and another is above 0 and "
        "higher by the second.",
    ),
] = (-1.0, 4.0)
SHORT_STROKE: Annotated[
    float,
    Parameter(
        "share of the line", BY_HAND, "A finding must not rest on a stroke as short as this."
    ),
] = 0.15
WITHIN_REACH: Annotated[
    float,
    Parameter(
        "points of score",
        ALL_CORPORA,
        "A finding against the writer is scored afresh without each short stroke, unless it "
        "lies further below 0 than this.",
    ),
] = 6.0
MOST_RESCORED_STROKES: Annotated[
    int,
    Parameter(
        "strokes", BY_HAND, "No more strokes than this are left out afresh, the most harmful first."
    ),
] = 12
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
CALIBRATION_EFFORT: Annotated[
    tuple[int, ...],
    Parameter(
        "counts",
        BY_HAND,
        "A gallery's calibration tries at most so many writers, genuine signatures in all, "
        "simulations of a writer, and strangers for each signature.",
    ),
] = (100, 300, 8, 3)
REFERENCE_COUNTS: Annotated[
    tuple[int, ...],
    Parameter(
        "references",
        BY_HAND,
        "Weights are kept for these counts and interpolated between them. The last takes the "
        "weights of the one before it.",
    ),
] = (1, 2, 5, 10)
RIDGE: Annotated[
    float,
    Parameter(
        "ridge penalty", ALL_CORPORA, "Holds the standardised weights of the score near zero."
    ),
] = 0.008
FLOOR: Annotated[
    float,
    Parameter(
        "quantile",
        ODD_WRITERS,
        "No term earns more than it does at this quantile of the genuine signatures.",
    ),
] = 0.1
LEAST_VARIANCE: Annotated[
    float, Parameter("variance", BY_HAND, "The least variance of a measurement within one writer.")
] = 0.001
STRANGERS_PASSED: Annotated[
    float,
    Parameter(
        "share",
        ALL_CORPORA,
        "The threshold for the same signature lets this share of other signers' signatures pass.",
    ),
] = 0.017
TRAINING_FOLDS: Annotated[
    int,
    Parameter(
        "folds",
        BY_HAND,
        "Training calibrates on scores from weights that did not see the writer, in so many folds.",
    ),
] = 4
TRAINING_DRAWS: Annotated[
    int,
    Parameter(
        "draws", BY_HAND, "Training draws each writer's references so many times for each count."
    ),
] = 2
TRAINING_TRIALS: Annotated[
    tuple[int, ...],
    Parameter(
        "signatures",
        BY_HAND,
        "Training tries at most so many genuine signatures, simulations and strangers' "
        "signatures against a writer.",
    ),
] = (20, 30, 10)
STRANGERS_TAIL: Annotated[
    tuple[float, float],
    Parameter(
        "shares",
        BY_HAND,
        "A search's threshold follows a normal curve fitted to strangers' scores between these "
        "upper shares.",
    ),
] = (0.1, 0.001)
COVERED_RATE: Annotated[
    float,
    Parameter(
        "quantile",
        BY_HAND,
        "A model covers the sampling rates above this quantile of its writers'.",
    ),
] = 0.05
