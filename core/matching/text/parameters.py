"""Text.

Amounts of writing are in stroke heights of line: about 10 for an English word, and 60 for a line.
"""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

_TUNED = "Tuned on the known writing of the text corpora, and on half of POH's writers"
_TUNED_ON_HALF = "Tuned on the questioned writing of half of the writers of IAM-OnDB and POH"
_TUNED_ON_CORPORA = "Tuned on the known writing of the text corpora, and on UNIPEN's collections"

# Pieces
PIECE_INK: Annotated[
    float,
    Parameter(
        "stroke heights", BY_HAND, "The length of line in a piece: about nine words of English."
    ),
] = 90.0
LONGEST_STEP: Annotated[
    float,
    Parameter(
        "stroke heights", BY_HAND, "A longer lift or gap in the recording counts as this long."
    ),
] = 4.0
NEW_LINE: Annotated[
    float, Parameter("stroke heights", BY_HAND, "A longer lift is taken for a change of line.")
] = 8.0
WORD_GAP: Annotated[
    float, Parameter("stroke heights", BY_HAND, "The gap with which a new line is joined on.")
] = 1.5
NO_LETTER: Annotated[
    float,
    Parameter(
        "times the usual height",
        BY_HAND,
        "A taller stroke, such as a frame, does not set the scale.",
    ),
] = 5.0
FEWEST_TO_OUTVOTE: Annotated[
    int, Parameter("strokes", BY_HAND, "With fewer strokes, none is judged too tall.")
] = 12
HEIGHT_FACTORS: Annotated[
    tuple[float, float],
    Parameter(
        "factors",
        BY_HAND,
        "The stroke height is the first times the height-weighted mean height, and at least the"
        " second times the mean size.",
    ),
] = (0.8, 0.1)
FEWEST_PRESSURE_LEVELS: Annotated[
    int,
    Parameter(
        "levels",
        BY_HAND,
        "A pressure channel with fewer only says whether the pen touches, and is ignored.",
    ),
] = 4

# Streams
STREAM_WEIGHTS: Annotated[
    dict[str, float], Parameter("weight", _TUNED_ON_HALF, "What each stream's cosine counts for.")
] = {
    "form": 0.8,
    "detail": 0.5,
    "movement": 1.4,
    "impulse": 1.5,
    "timing": 0.7,
    "pressure": 1.0,
    "spacing": 2.8,
}
STREAM_TICKS: Annotated[
    dict[str, float],
    Parameter("stroke heights or seconds", _TUNED, "The step from one frame to the next."),
] = {
    "form": 0.06,
    "detail": 0.04,
    "movement": 0.01,
    "impulse": 0.01,
    "timing": 0.025,
    "pressure": 0.01,
    "spacing": 0.01,
}
STREAM_OFFSETS: Annotated[
    dict[str, tuple[int, ...]],
    Parameter("frames", _TUNED, "The neighbours that a frame is stacked with."),
] = {
    "form": (-6, -3, 0, 3, 6),
    "detail": (-3, -1, 1, 3),
    "movement": (-6, -3, 0, 3, 6),
    "impulse": (-2, 2),
    "timing": (-6, -3, 0, 3, 6),
    "pressure": (-6, -3, 0, 3, 6),
    "spacing": (-3, -1, 0, 1, 3),
}
STREAM_SIZES: Annotated[
    dict[str, tuple[int, ...]],
    Parameter("Gaussians and dimensions", _TUNED, "The size of each stream's mixture."),
] = {
    "form": (42, 24),
    "detail": (32, 16),
    "movement": (42, 24),
    "impulse": (70, 14),
    "timing": (32, 24),
    "pressure": (32, 16),
    "spacing": (42, 24),
}
BLUR: Annotated[
    tuple[float, float],
    Parameter(
        "frames",
        _TUNED,
        "The smoothing of frames that are taken along the path, and of those taken in time.",
    ),
] = (0.7, 0.5)
BASELINE_FRAMES: Annotated[
    int,
    Parameter(
        "frames", BY_HAND, "Height is measured from the mean of so many frames on either side."
    ),
] = 100
LONGEST_REST: Annotated[
    float, Parameter("seconds", BY_HAND, "A longer rest in contact counts as this long.")
] = 0.2
LONGEST_PAUSE: Annotated[
    float, Parameter("seconds", BY_HAND, "A longer pause between strokes counts as this long.")
] = 0.5
STANDARD_LIFT: Annotated[
    float,
    Parameter(
        "seconds",
        BY_HAND,
        "Where pauses are ignored, a lift takes this times one plus the root of its length.",
    ),
] = 0.04

# Embeddings
SOFTNESS: Annotated[
    float,
    Parameter(
        "exponent",
        _TUNED,
        "Shares each frame among more Gaussians than the mixture would, which steadies short "
        "samples.",
    ),
] = 0.4
RELEVANCE: Annotated[
    float,
    Parameter(
        "times the expected frames",
        _TUNED,
        "Added to a Gaussian's frames before dividing by them, so that a seldom used one says "
        "little.",
    ),
] = 1.0
ROOT_FLOOR: Annotated[
    float, Parameter("squared value", BY_HAND, "Keeps the slope of the signed root finite at zero.")
] = 0.01
QUANTISATION_STEP: Annotated[
    float,
    Parameter(
        "root mean squares",
        "From Max (1960)",
        "The step between the 16 levels in which a known sample's vector is stored.",
    ),
] = 0.335

# Fitting the shipped arrays
TRAINING_PIECES: Annotated[
    int, Parameter("pieces", BY_HAND, "The most that one writer adds to the training set.")
] = 14
LEAST_TRAINING_INK: Annotated[
    float, Parameter("stroke heights", BY_HAND, "A shorter piece is left out of the training set.")
] = 12.0
TRAINING_PAUSE: Annotated[
    tuple[float, float, float],
    Parameter(
        "seconds, seconds and log spread",
        BY_HAND,
        "A pause that the training set lacks is the first, plus the second times the root of "
        "the lift's length, varied by the third.",
    ),
] = (0.06, 0.12, 0.4)
MIXTURE_FRAMES: Annotated[
    int, Parameter("frames", BY_HAND, "How many frames each mixture is fitted on.")
] = 60000
MIXTURE_ROUNDS: Annotated[
    int, Parameter("rounds", BY_HAND, "Rounds of expectation-maximisation.")
] = 15
ADDED_VARIANCE: Annotated[
    float, Parameter("variance", BY_HAND, "Added to each variance of a mixture.")
] = 0.03
SHIPPED_DIRECTIONS: Annotated[
    int,
    Parameter(
        "directions",
        BY_HAND,
        "How many directions of variation within a writer are shipped for each stream.",
    ),
] = 96
COLLECTION_AXES: Annotated[
    int,
    Parameter(
        "directions", BY_HAND, "How many directions that tell collections apart are shipped."
    ),
] = 20
COLLECTION_SHARES: Annotated[
    tuple[float, float],
    Parameter(
        "weights",
        BY_HAND,
        "Those directions avoid the differences between writers and between pieces, in these "
        "shares.",
    ),
] = (0.7, 0.3)

# Whitening
FOLDS: Annotated[
    int,
    Parameter(
        "folds",
        _TUNED,
        "Each writer is scored under a whitening that was fitted without their fold of the "
        "writers.",
    ),
] = 8
WHITENING_RANK: Annotated[
    int, Parameter("directions", _TUNED, "How many directions of variation the whitening damps.")
] = 320
SHRINKAGE: Annotated[
    float,
    Parameter(
        "times the mean variance", _TUNED, "Added to the diagonal of the covariance within writers."
    ),
] = 1.0
SHIPPED_SAMPLES: Annotated[
    int,
    Parameter(
        "samples", _TUNED, "The shipped variation counts like so many samples of the gallery."
    ),
] = 40
BETWEEN_WEIGHT: Annotated[
    float,
    Parameter(
        "weight",
        _TUNED,
        "Damps the directions along which many writers differ, where strangers are most often "
        "alike.",
    ),
] = 0.05
MOST_FITTED_WRITERS: Annotated[
    int, Parameter("writers", BY_HAND, "The most writers of a population that a fit uses.")
] = 400
MOST_FITTED_PIECES: Annotated[
    int, Parameter("pieces", BY_HAND, "The most writing that a whitening is fitted on.")
] = 8000
LONG_SAMPLE: Annotated[
    float,
    Parameter("stroke heights", BY_HAND, "A longer sample enters the whitening piece by piece."),
] = 250.0
SMALL_PIECES: Annotated[
    tuple[float, int],
    Parameter(
        "stroke heights, and pieces",
        _TUNED_ON_HALF,
        "Where all the writing makes no more than so many pieces of this size, it enters in those.",
    ),
] = (40.0, 800)
THINNED_SAMPLES: Annotated[
    int,
    Parameter(
        "samples", BY_HAND, "So many samples also enter the whitening at half their sampling rate."
    ),
] = 250

# The score
AMPLE_INK: Annotated[
    float,
    Parameter(
        "stroke heights",
        BY_HAND,
        "With less known writing, a cosine is corrected for the chance in the template.",
    ),
] = 600.0
EVEN_INK: Annotated[
    float,
    Parameter(
        "stroke heights",
        _TUNED,
        "With so much writing, chance and the writer's habits have equal shares in a template.",
    ),
] = 140.0
LEAST_CORRECTED_INK: Annotated[
    float,
    Parameter(
        "stroke heights",
        BY_HAND,
        "The correction for chance is held at its value for this much writing.",
    ),
] = 30.0
TRAIT_WEIGHTS: Annotated[
    dict[str, float],
    Parameter(
        "weight",
        _TUNED_ON_HALF,
        "What each named measurement counts for. The streams already hold most of what they say.",
    ),
] = {
    "mean_pressure": 0.008,
    "peak_pressure": 0.008,
    "azimuth": 0.02,
    "altitude": 0.02,
    "slant": 0.0015,
    "peak_speed": 0.0015,
    "acceleration": 0.0015,
    "pressure_variation": 0.0015,
    "azimuth_variation": 0.0015,
    "altitude_variation": 0.0015,
    "stroke_height": 0.0005,
    "mean_speed": 0.0005,
    "pause": 0.0005,
    "curvature": 0.0005,
    "anticlockwise_share": 0.0005,
    "wavering": 0.0005,
    "relative_speed": 0.0005,
    "speed_variation": 0.0005,
    "rhythm": 0.0005,
    "normalised_jerk": 0.0005,
    "tremor": 0.0005,
    "hesitation": 0.0005,
    "stroke_length": 0.0005,
    "air_share": 0.0005,
}
TRAIT_SPREADS: Annotated[
    dict[str, float],
    Parameter(
        "the measurement's comparable scale",
        BY_HAND,
        "A writer's spread in each measurement, until the gallery shows it.",
    ),
] = {
    "stroke_height": 0.2,
    "slant": 4.0,
    "line_slope": 5.0,
    "curvature": 0.15,
    "anticlockwise_share": 10.0,
    "mean_speed": 0.15,
    "peak_speed": 0.15,
    "relative_speed": 0.15,
    "acceleration": 0.2,
    "speed_variation": 0.15,
    "rhythm": 0.1,
    "normalised_jerk": 0.5,
    "tremor": 0.15,
    "hesitation": 0.4,
    "stroke_length": 0.25,
    "air_share": 10.0,
    "pressure_variation": 0.2,
    "azimuth": 10.0,
    "altitude": 4.0,
    "other": 0.3,
}
PRESSURE_SPREAD: Annotated[
    float,
    Parameter(
        "share of the mean level",
        BY_HAND,
        "The same for the level of pressure, since every device has levels of its own.",
    ),
] = 0.15
TRAIT_PRIOR_SAMPLES: Annotated[
    int, Parameter("samples", BY_HAND, "Those spreads count like so many samples.")
] = 5
TRAIT_FREEDOM: Annotated[
    int,
    Parameter(
        "degrees of freedom",
        BY_HAND,
        "Of Student's t, under which one wild measurement cannot decide the score.",
    ),
] = 4
SAME_TEXT_TRAIT_WEIGHT: Annotated[
    float,
    Parameter("weight", _TUNED, "What a measurement counts for against copies of the same text."),
] = 0.04
SAME_TEXT_PRESSURE: Annotated[
    tuple[float, float],
    Parameter(
        "weights",
        "Set with results on DigiLeTs in view",
        "What the pressure stream, and each level of pressure, count for against such copies.",
    ),
] = (2.0, 0.12)
ALIGNMENT_WEIGHT: Annotated[
    float,
    Parameter("weight", _TUNED, "What the alignment with copies of the same text counts for."),
] = 0.65
COPIES_ALIGNED: Annotated[
    int,
    Parameter(
        "samples", BY_HAND, "Of each writer, the latest so many copies of a text are aligned."
    ),
] = 5
ALIGNED_WRITERS: Annotated[
    tuple[int, int],
    Parameter(
        "writers",
        BY_HAND,
        "The first so many holders of a text are always aligned, and the second so many leaders"
        " besides.",
    ),
] = (100, 20)
ALIGNMENT_STEPS: Annotated[
    int, Parameter("steps", BY_HAND, "The most steps in which a copy is aligned.")
] = 500
ALIGNMENT_FLOOR: Annotated[
    float,
    Parameter(
        "cost a step", BY_HAND, "Added to an alignment's distance before its logarithm is taken."
    ),
] = 0.1
COMMON_CHANNELS: Annotated[
    float,
    Parameter(
        "share of writers",
        BY_HAND,
        "A channel is aligned where so many holders of the text share it with the questioned "
        "writing.",
    ),
] = 0.8
ENOUGH_HOLDERS: Annotated[
    int,
    Parameter(
        "writers",
        BY_HAND,
        "A term counts where so many writers have it, or half of a small gallery.",
    ),
] = 10
STRANGERS_STREAM: Annotated[
    tuple[float, float],
    Parameter(
        "mean and spread",
        BY_HAND,
        "A stranger's cosine, until the gallery has strangers to show it.",
    ),
] = (0.0, 0.3)
STRANGERS_TRAIT: Annotated[
    tuple[float, float], Parameter("mean and spread", BY_HAND, "The same for a measurement's term.")
] = (-2.0, 2.0)
STRANGERS_ALIGNMENT: Annotated[
    tuple[float, float], Parameter("mean and spread", BY_HAND, "The same for the alignment's term.")
] = (-2.0, 0.25)

# Populations
FEWEST_OTHER_WRITERS: Annotated[
    int,
    Parameter("writers", BY_HAND, "A ratio needs so many other writers who were recorded alike."),
] = 20
FEWEST_TESTED_WRITERS: Annotated[
    int, Parameter("writers", BY_HAND, "So many of them must have two or more samples.")
] = 10
DEVICE_SCALES: Annotated[
    dict[str, float],
    Parameter(
        "log or share",
        _TUNED_ON_CORPORA,
        "How much each trace of the device varies among writers who use one device.",
    ),
] = {
    "rate": 0.1,
    "jitter": 0.08,
    "height": 0.4,
    "resolution": 0.4,
    "repeats": 0.06,
    "roughness": 0.14,
}
LARGEST_DEVICE_GAP: Annotated[
    float, Parameter("squared scales", BY_HAND, "The most that one such trace adds to a distance.")
] = 20.0
OTHER_FORMAT: Annotated[
    float, Parameter("squared scales", BY_HAND, "What another file format adds to that distance.")
] = 6.0
DEVICE_LIMIT: Annotated[
    tuple[float, float, float],
    Parameter(
        "squared scales",
        _TUNED_ON_CORPORA,
        "A member's distance by device stays within the first, plus the second times the "
        "members' upper quartile, and within the third.",
    ),
] = (27.0, 1.4, 52.0)
LOOK_LIMIT: Annotated[
    tuple[float, float, float],
    Parameter(
        "times the training set's median",
        _TUNED_ON_CORPORA,
        "The same for the distance by the look of the writing. The two limits span an ellipse.",
    ),
] = (4.0, 1.9, 13.0)
USUAL_DISTANCES: Annotated[
    tuple[float, float],
    Parameter(
        "by device and by look",
        _TUNED_ON_CORPORA,
        "Two imagined members at these distances steady the quartiles of a small group.",
    ),
] = (3.0, 3.2)
NOISE_INK: Annotated[
    tuple[float, float],
    Parameter(
        "stroke heights",
        _TUNED_ON_CORPORA,
        "With so much writing, chance doubles the distance by device, and that by look.",
    ),
] = (10.0, 100.0)
FOREIGN_DISTANCE: Annotated[
    tuple[float, float],
    Parameter(
        "times the limit",
        _TUNED_ON_CORPORA,
        "There is no ratio if questioned and known samples both lie beyond the first, or "
        "questioned writing from the same device beyond the second.",
    ),
] = (1.25, 1.8)
GENERAL_COHORT: Annotated[
    int,
    Parameter(
        "writers",
        BY_HAND,
        "A writer of no population is ranked beside so many writers of the whole gallery.",
    ),
] = 200

# References
FEWEST_TO_JUDGE: Annotated[
    int, Parameter("samples", BY_HAND, "With fewer samples, none is judged an outlier.")
] = 4
OUTLIER_SHARE: Annotated[
    float,
    Parameter(
        "share",
        _TUNED,
        "An outlier agrees with its writer's other samples less than this share of what is "
        "usual for them.",
    ),
] = 0.5
OUTLIER_SPREADS: Annotated[
    float,
    Parameter("robust standard deviations", _TUNED, "It also lies so far below what is usual."),
] = 2.4
LEAST_AGREEMENT_SPREAD: Annotated[
    float,
    Parameter(
        "cosine",
        BY_HAND,
        "Such a standard deviation is at least this over the root of the number of samples.",
    ),
] = 0.14
OUTLIER_INK: Annotated[
    float,
    Parameter(
        "share of the median",
        BY_HAND,
        "A shorter sample is never an outlier, since it may differ by chance.",
    ),
] = 0.3
FINALISTS: Annotated[
    int,
    Parameter(
        "writers", BY_HAND, "So many leaders of a search are scored again without their outliers."
    ),
] = 5
COMMON_WORDS: Annotated[
    float,
    Parameter(
        "share of writers",
        BY_HAND,
        "Copies of the questioned words stay in the style score where so many of the population"
        " wrote them too.",
    ),
] = 0.5
DUCTUS_STEP: Annotated[
    float,
    Parameter(
        "stroke heights", _TUNED, "The step in which the line is traced to find the same words."
    ),
] = 0.25
SAME_WORDS_COST: Annotated[
    float,
    Parameter(
        "cost a step",
        _TUNED,
        "Two stretches of line that differ by less than this gain from being aligned.",
    ),
] = 1.0
SAME_WORDS_WARPING: Annotated[
    float, Parameter("cost a step", _TUNED, "What a step off the diagonal adds.")
] = 0.3
SHUFFLED_STEPS: Annotated[
    int,
    Parameter(
        "steps",
        _TUNED,
        "The control has the questioned line's stretches of this length, about a letter, in "
        "reverse order.",
    ),
] = 24
SAME_WORDS_GAIN: Annotated[
    float,
    Parameter(
        "times the control's gain",
        _TUNED,
        "A known sample whose best alignment gains so much repeats the questioned words.",
    ),
] = 2.3
CHANCE_GAIN: Annotated[
    tuple[int, float],
    Parameter(
        "steps, and exponent",
        _TUNED,
        "Beyond the first length, the gain that is needed grows with this power of the shorter "
        "side, as chance does.",
    ),
] = (350, 0.35)
FEWEST_FOR_CONTROL: Annotated[
    int, Parameter("steps", BY_HAND, "Shorter writing is not judged by the control.")
] = 60
SAME_WORD_GAIN: Annotated[
    float,
    Parameter(
        "gain a step",
        _TUNED,
        "A short sample that gains so much over its whole length is a copy too.",
    ),
] = 0.45
SHORT_COPY: Annotated[
    tuple[int, float],
    Parameter(
        "steps, and ratio",
        BY_HAND,
        "That holds below the first length, where neither side is the second times as long as "
        "the other.",
    ),
] = (200, 1.5)
COMMON_WORDS_POWER: Annotated[
    float,
    Parameter(
        "exponent",
        BY_HAND,
        "Unstated words are common if most others reach the known writing's likeness in words, "
        "raised to this.",
    ),
] = 0.3
MOST_TRACED_STEPS: Annotated[
    int,
    Parameter(
        "steps", BY_HAND, "The most questioned line that is looked for in the known writing."
    ),
] = 2500
LEAST_SCORE_FOR_WORDS: Annotated[
    float,
    Parameter(
        "score",
        BY_HAND,
        "Unstated copies can only add likeness, so they are not looked for below this.",
    ),
] = 1.0
WORDS_SAMPLED: Annotated[
    tuple[int, int],
    Parameter(
        "writers and samples",
        BY_HAND,
        "So many other writers, with so many samples each, show whether unstated words are common.",
    ),
] = (8, 8)

# Calibration
CALIBRATION_QUESTIONS: Annotated[
    int, Parameter("samples", BY_HAND, "How many known samples are treated as questioned.")
] = 800
CALIBRATION_EXCERPTS: Annotated[
    int, Parameter("samples", BY_HAND, "So many of them are also cut short.")
] = 250
SHORTEST_EXCERPT: Annotated[
    float, Parameter("stroke heights", BY_HAND, "The shortest such excerpt.")
] = 2.0
POOLED_SAMPLES: Annotated[
    int, Parameter("samples", BY_HAND, "The most that a pooled trial holds.")
] = 8
FEW_REFERENCES: Annotated[
    tuple[int, int],
    Parameter("samples", BY_HAND, "Further trials leave the writer so few known samples."),
] = (1, 4)
STRANGERS_A_TRIAL: Annotated[
    int, Parameter("writers", BY_HAND, "How many false claims go with each true one.")
] = 30
WRONGLY_NAMED: Annotated[
    float,
    Parameter(
        "share",
        "Set by hand, with results on IAM-OnDB in view",
        "The open-set threshold is passed in this share of the trials whose writer is absent.",
    ),
] = 0.012
LATER_DAY: Annotated[
    dict[str, float],
    Parameter(
        "factor",
        "Set with results on IAM-OnDB and POH in view",
        "The true writers' scores in the trials are lowered by this, by what was held out, "
        "since writing changes between documents and days.",
    ),
] = {"session": 1.0, "document": 0.83, "sample": 0.7}
TAIL_SCORES: Annotated[
    int,
    Parameter(
        "scores", BY_HAND, "The tail of the strangers' scores is fitted on so many of the highest."
    ),
] = 40
TAIL_SHARES: Annotated[
    tuple[float, float],
    Parameter("share", BY_HAND, "The least and the most of all scores that this may be."),
] = (0.001, 0.02)
INK_BAND: Annotated[
    tuple[float, int],
    Parameter(
        "log ink, and scores",
        BY_HAND,
        "Trials that lie the first from the usual amount get a tail of their own, if they hold "
        "the second.",
    ),
] = (0.8, 2000)

# Checks
INK_WANTED: Annotated[
    float,
    Parameter(
        "stroke heights", BY_HAND, "Less questioned writing, about three words, brings a caution."
    ),
] = 30.0
KNOWN_INK_WANTED: Annotated[
    float,
    Parameter("stroke heights", BY_HAND, "Less known writing, about four lines, brings a caution."),
] = 250.0
LABOURED: Annotated[
    float,
    Parameter(
        "times the writer's usual", BY_HAND, "Slower or more tremulous writing brings a caution."
    ),
] = 2.0
MIRROR_SHARE: Annotated[
    float,
    Parameter(
        "share",
        _TUNED,
        "Writing is upside down if flipping it leaves less than this of its squared distance "
        "from the population.",
    ),
] = 0.8
LEAST_MIRRORED_INK: Annotated[
    float,
    Parameter(
        "stroke heights",
        BY_HAND,
        "Less writing is not judged, since a character may resemble another upside down.",
    ),
] = 10.0
LEAST_INK_TO_SPLIT: Annotated[
    float,
    Parameter(
        "stroke heights",
        BY_HAND,
        "The least writing in either half of a pool that is tested for two authors.",
    ),
] = 30.0
MIXED_POOL: Annotated[
    tuple[float, float],
    Parameter(
        "log10 ratio, and score",
        BY_HAND,
        "A pool is mixed if its halves get less than the first, or with no calibration less "
        "than the second.",
    ),
] = (-1.0, 1.0)
