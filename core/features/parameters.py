"""The named measurements, which take part in both kinds of score."""

from typing import Annotated

from core.parameters import BY_HAND, Parameter

TIME_STEP: Annotated[
    float, Parameter("s", BY_HAND, "Movement is measured after resampling at this step.")
] = 0.01
TIME_SIGMA: Annotated[
    float,
    Parameter(
        "steps",
        BY_HAND,
        "Smoothing that halves 15 Hz, above which a hand adds little and a tablet adds noise.",
    ),
] = 1.2
TREMOR_SIGMA: Annotated[
    float,
    Parameter("steps", BY_HAND, "Smoothing that halves 8 Hz. What it removes counts as tremor."),
] = 2.3
PATH_STEP: Annotated[
    float, Parameter("stroke heights", BY_HAND, "Shape is measured after resampling at this step.")
] = 0.04
PATH_SIGMA: Annotated[
    float, Parameter("steps", BY_HAND, "The smoothing of the resampled line.")
] = 1.5
LEAST_BEND: Annotated[
    int, Parameter("degrees", BY_HAND, "A smaller change of direction does not count as wavering.")
] = 10
