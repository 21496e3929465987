"""Grouping."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

EVEN_NAMES = "Tuned on the even-numbered signers of SigComp2009, SUSIG and SVC2004"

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
    float, Parameter("variance", EVEN_NAMES, "Added to each habit's variance within a hand.")
] = 0.3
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
CROWDING_CEILING: Annotated[
    float,
    Parameter(
        "score", EVEN_NAMES, "Neighbours more alike than this are taken for one large group."
    ),
] = 1.25
CROWDING_WEIGHT: Annotated[
    float, Parameter("share", EVEN_NAMES, "How much of the neighbours' mean score is subtracted.")
] = 0.9
SMALL_GROUP_ALLOWANCE: Annotated[
    float,
    Parameter("score", EVEN_NAMES, "A group of n needs this much more likeness, divided by n - 1."),
] = 1.5
WANTED_PRECISION: Annotated[
    float,
    Parameter(
        "share",
        BY_HAND,
        "At the default threshold, this share of joined pairs is by one hand in every corpus.",
    ),
] = 0.97
LEAST_SWING: Annotated[
    float,
    Parameter("spreads of a stroke", EVEN_NAMES, "A turning point needs this swing up or down."),
] = 0.4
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
] = 0.55
PARTNERS_TRIED: Annotated[
    int, Parameter("samples", BY_HAND, "How many others each sample is examined against, at most.")
] = 2
FEWEST_DRAWN_STEPS: Annotated[
    int, Parameter("steps", BY_HAND, "A sample with fewer is compared only as an identical file.")
] = 12
SAME_SHAPE: Annotated[
    float, Parameter("distance", EVEN_NAMES, "Signatures closer in shape are the same signature.")
] = 6.5
