"""Kutzner et al. 2019, features 52 to 67."""

from collections.abc import Callable

from core.features.feature import Feature
from core.features.quantities import ratio
from core.features.trace import Trace
from core.ink.sample import Flags, Floats

TIME = ("time",)


def time_moving(trace: Trace, steps: Flags) -> float:
    """Equations 27 and 28."""
    return float(trace.step_times[steps].sum())


def _moment(name: str, event: str, formula: str, series: Callable[[Trace], Floats]) -> Feature:
    """Equations 21 to 26."""
    return Feature(
        name,
        "s",
        f"When the pen {event}.",
        f"t at {formula}",
        lambda trace: trace.time_of_greatest(series(trace)),
        TIME,
        reading="Counted from the first contact. Of equal peaks, the first.",
        needs_pauses=True,
    )


# fmt: off
TEMPORAL = (
    Feature("TEMP_TIME", "s", "From the first contact to the last.",
            "T", lambda t: t.time[-1], TIME, needs_pauses=True),
    Feature("TEMP_RELATIVE_WRITING_DURATION", "", "Share of the time with the pen in contact.",
            "Σ Δt / T", lambda t: ratio(t.writing_time, t.time[-1]), TIME, needs_pauses=True),
    _moment("TEMP_TIME_V_MAX", "is fastest", "max s", lambda t: t.motion.speed),
    Feature("TEMP_RELATION_TIME_GAP_ALL", "s", "Total time over the number of gaps.",
            "T / max(S − 1, 1)", lambda t: t.time[-1] / max(t.strokes - 1, 1), TIME,
            reading="Writing without a gap counts as having one.", needs_pauses=True),
    _moment("TEMP_TIME_MIN_X", "is furthest left", "min x", lambda t: -t.x),
    _moment("TEMP_TIME_MIN_Y", "is lowest", "min y", lambda t: -t.y),
    _moment("TEMP_TIME_MAX_X", "is furthest right", "max x", lambda t: t.x),
    _moment("TEMP_TIME_MAX_Y", "is highest", "max y", lambda t: t.y),
    _moment("TEMP_TIME_VX_MAX", "moves right fastest", "max vx", lambda t: t.motion.vx),
    _moment("TEMP_TIME_VY_MAX", "moves up fastest", "max vy", lambda t: t.motion.vy),
    _moment("TEMP_TIME_VX_MIN", "moves left fastest", "min vx", lambda t: -t.motion.vx),
    _moment("TEMP_TIME_VY_MIN", "moves down fastest", "min vy", lambda t: -t.motion.vy),
    Feature("TEMP_TIME_X_POS", "s", "Time in contact, not moving left.",
            "Σ Δt over Δx ≥ 0", lambda t: time_moving(t, t.steps.real >= 0), TIME,
            reading="The formula's x is read as the step in x."),
    Feature("TEMP_TIME_Y_POS", "s", "Time in contact, not moving down.",
            "Σ Δt over Δy ≥ 0", lambda t: time_moving(t, t.steps.imag >= 0), TIME,
            reading="As feature 64."),
    Feature("TEMP_TIME_X_NEG", "s", "Time in contact, moving left.",
            "Σ Δt over Δx < 0", lambda t: time_moving(t, t.steps.real < 0), TIME,
            reading="As feature 64."),
    Feature("TEMP_TIME_Y_NEG", "s", "Time in contact, moving down.",
            "Σ Δt over Δy < 0", lambda t: time_moving(t, t.steps.imag < 0), TIME,
            reading="As feature 64."),
)
# fmt: on
