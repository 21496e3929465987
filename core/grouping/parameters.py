"""Grouping."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

EVEN_NAMES = "Tuned on the even-numbered signers of SigComp2009, SUSIG and SVC2004"
NAMED_HANDS = "Tuned on cross-validated scores of all signers of SigComp2009, SUSIG and SVC2004"

HABIT_STEP_S: Annotated[float, Parameter("s", BY_HAND, "The step at which habits are taken.")] = (
    0.01
)
LONGEST_STEP_S: Annotated[
    float, Parameter("s", BY_HAND, "For habits, a longer gap between two points counts as this.")
] = 0.1
HABIT_LAGS: Annotated[
    tuple[int, ...], Parameter("steps", BY_HAND, "The spans over which steadiness is measured.")
] = (1, 2, 4, 8, 16)
LANDING_S: Annotated[
    tuple[float, ...],
    Parameter("s", BY_HAND, "When the pen is looked at after it lands, and before it lifts."),
] = (0.02, 0.06, 0.15)
PROFILE_STEPS: Annotated[
    int, Parameter("steps", EVEN_NAMES, "The length of a signature's profile.")
] = 64
PROFILE_BAND: Annotated[
    int, Parameter("steps", BY_HAND, "How far two profiles may be warped against each other.")
] = 8
PROFILE_LIFT: Annotated[
    float, Parameter("share", BY_HAND, "How much of a pen lift's length counts in a profile.")
] = 0.3
PROFILE_WEIGHTS: Annotated[
    tuple[int, ...],
    Parameter(
        "weights",
        BY_HAND,
        "Of direction (2), place (2), lift, turning, pace, its slope, pressure and its slope.",
    ),
] = (6, 6, 6, 3, 4, 3, 3, 8, 5, 12)
LEAST_DISTANCE: Annotated[
    float, Parameter("distance", BY_HAND, "A smaller distance counts as this, before its log.")
] = 0.1
HABIT_LIMITS: Annotated[
    tuple[int, int],
    Parameter("spreads", BY_HAND, "Fitting clips a habit here, within hands and between them."),
] = (4, 12)
HABIT_SHRINKAGE: Annotated[
    float, Parameter("variance", NAMED_HANDS, "Added to each habit's variance within a hand.")
] = 0.5
OTHER_HAND_WEIGHT: Annotated[
    int, Parameter("ratio", BY_HAND, "The weight in fitting of pairs by two hands, against one.")
] = 3
TERM_PENALTY: Annotated[
    float, Parameter("ridge penalty", BY_HAND, "On the weights of the hand score.")
] = 0.003
CROWDING_NEIGHBOURS: Annotated[
    int, Parameter("signatures", EVEN_NAMES, "The nearest neighbours that show chance likeness.")
] = 15
CROWDING_RANGE: Annotated[
    tuple[int, int], Parameter("score", EVEN_NAMES, "Each neighbour's score is held within this.")
] = (-3, 3)
CROWDING_WEIGHT: Annotated[
    float, Parameter("factor", NAMED_HANDS, "How much of the neighbours' mean score is subtracted.")
] = 1.1
OWN_NEIGHBOURS: Annotated[
    int, Parameter("signatures", NAMED_HANDS, "How many neighbours may be of the group itself.")
] = 4
LARGE_GROUP_CROWDING: Annotated[
    float,
    Parameter("score", NAMED_HANDS, "Leaving the others out lowers the mean at most to this."),
] = 0.5
RELIEF_MEMBERS: Annotated[
    int, Parameter("signatures", BY_HAND, "On how many of each branch that is measured.")
] = 8
KNOWN_CROWDING: Annotated[
    float, Parameter("score", BY_HAND, "The most that neighbours count against known writing.")
] = 1.25
PAIR_ALLOWANCE: Annotated[
    float, Parameter("score", NAMED_HANDS, "A group of two needs this much more likeness.")
] = 3.5
ALLOWANCE_DECAY: Annotated[
    float,
    Parameter("power", NAMED_HANDS, "For a group of n, that is divided by n - 1 to this power."),
] = 1.5
WANTED_PRECISION: Annotated[
    float,
    Parameter(
        "share",
        BY_HAND,
        "At the default threshold, this share of joined pairs is by one hand in every corpus.",
    ),
] = 0.965
TEXT_MARGIN: Annotated[
    float,
    Parameter(
        "standard deviations",
        "Tuned on 60 writers of IAM-OnDB",
        "Added to the score that the best of a heap's strangers seldom reaches, as a whole writer.",
    ),
] = -1.0
NEAR_THRESHOLD: Annotated[
    float, Parameter("likeness", BY_HAND, "Texts more alike than this are read for the same words.")
] = -1.0
WORDS_CHECKED: Annotated[
    int, Parameter("texts", BY_HAND, "How many of each text's nearest are so read.")
] = 6
TRIAL_WRITERS: Annotated[
    int, Parameter("writers", BY_HAND, "Of a population, on whom the error for text is measured.")
] = 40
TRIAL_SAMPLES: Annotated[int, Parameter("samples", BY_HAND, "Of each of those writers.")] = 6
LEAST_SWING: Annotated[
    float,
    Parameter("spreads of a stroke", EVEN_NAMES, "A turning point needs this swing up or down."),
] = 0.4
FRAGMENT_STEP: Annotated[
    float,
    Parameter("spreads of a stroke", EVEN_NAMES, "Shorter steps add no length to a fragment."),
] = 0.1
FRAGMENT_SWINGS: Annotated[
    int, Parameter("swings", EVEN_NAMES, "The length of a fragment in the sweep for copies.")
] = 3
FRAGMENT_TERMS: Annotated[
    int, Parameter("cosine terms", EVEN_NAMES, "How finely a fragment is described.")
] = 7
FRAGMENT_NEIGHBOURS: Annotated[
    int, Parameter("fragments", BY_HAND, "How many of its nearest each fragment votes for.")
] = 5
FRAGMENT_REACH: Annotated[
    float, Parameter("distance", BY_HAND, "Fragments further apart than this give no vote.")
] = 0.2
LEAST_VOTE: Annotated[
    float, Parameter("vote", EVEN_NAMES, "A pair with less is not examined for a copy.")
] = 0.4
PARTNERS_TRIED: Annotated[
    int, Parameter("samples", BY_HAND, "How many others each sample is examined against, at most.")
] = 2
FEWEST_DRAWN_STEPS: Annotated[
    int, Parameter("steps", BY_HAND, "A sample with fewer is compared only as an identical file.")
] = 12
PREFILTER_BAND: Annotated[
    int, Parameter("steps", BY_HAND, "How far two coarse shapes may be warped against each other.")
] = 4
PLAINLY_SAME: Annotated[
    float, Parameter("distance", EVEN_NAMES, "Clusters of closer shapes are the same signature.")
] = 5.0
PLAINLY_DIFFERENT: Annotated[
    float, Parameter("distance", EVEN_NAMES, "Shapes further apart are different signatures.")
] = 10.0
NAMES_TRIED: Annotated[
    int, Parameter("signatures", BY_HAND, "How many of the nearest a cluster is held against.")
] = 3
NAME_REFERENCES: Annotated[
    int, Parameter("recordings", BY_HAND, "How many of a signature's nearest stand for it.")
] = 4
SURE_LOG_ODDS: Annotated[
    float,
    Parameter("log odds", EVEN_NAMES, "Needed for two sets to be taken for one signature."),
] = 4.0
