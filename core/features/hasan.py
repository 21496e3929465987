"""The 40 features of Hasan et al. 2022, in the order of their Table 2."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.features.feature import Feature
from core.features.quantities import circular_mean_and_spread, mean_and_spread
from core.features.trace import Trace, greatest, measurable
from core.ink.sample import Floats

Series = Callable[[Trace], Floats]


@dataclass(frozen=True)
class _Signal:
    """A series that the paper sums up over the whole, its first tenth and its last tenth."""

    name: str
    words: str
    symbol: str
    unit: str
    channel: str
    series: Series
    reading: str = ""
    circular: bool = False

    def statistics(self, part: str = "") -> tuple[Feature, Feature]:
        """The mean and the standard deviation of the whole, or of the "first" or "last" part."""
        summarise = circular_mean_and_spread if self.circular else mean_and_spread
        name = f"{part} {self.name}".strip().capitalize()
        where = f" in the {part} tenth" if part else ""
        span = f" over the {part} ⌈n/10⌉ values" if part else ""
        formulas = (
            (f"arg Σ exp(i {self.symbol})", f"√(−2 ln abs(mean exp(i {self.symbol})))")
            if self.circular
            else (f"mean {self.symbol}", f"sd {self.symbol}")
        )

        def both(trace: Trace) -> tuple[float, float]:
            values = self.series(trace)
            tenth = math.ceil(len(values) / 10)
            return summarise({"": values, "first": values[:tenth], "last": values[-tenth:]}[part])

        return (
            Feature(
                f"{name} mean",
                self.unit,
                f"Mean {self.words}{where}.",
                formulas[0] + span,
                lambda trace: both(trace)[0],
                (self.channel,),
                reading="" if part else self.reading,
                circular=self.circular,
            ),
            Feature(
                f"{name} std",
                self.unit,
                f"Standard deviation of {self.words}{where}.",
                formulas[1] + span,
                lambda trace: both(trace)[1],
                (self.channel,),
            ),
        )

    def features(self, *, with_peak: bool) -> tuple[Feature, ...]:
        peak = Feature(
            f"Max {self.name}",
            self.unit,
            f"Greatest {self.words}.",
            f"max {self.symbol}",
            lambda trace: greatest(self.series(trace)),
            (self.channel,),
        )
        peaks = (peak,) if with_peak else ()
        return (*self.statistics(), *peaks, *self.statistics("first"), *self.statistics("last"))


def _recorded(channel: str) -> Series:
    return lambda trace: getattr(trace.ink, channel)


def _step_speeds(trace: Trace) -> Floats:
    return np.abs(trace.steps) / trace.step_times


def _peak_step_acceleration(trace: Trace) -> float:
    follows = np.diff(np.flatnonzero(trace.drawn)) == 1
    return greatest((np.abs(np.diff(_step_speeds(trace))) / trace.step_times[1:])[follows])


def _pressure_rates(trace: Trace, sign: int) -> Floats:
    rates = np.diff(_recorded("pressure")(trace).astype(float))[trace.drawn] / trace.step_times
    return rates[rates * sign > 0]


_TIMED_PRESSURE = ("time", "pressure")

# fmt: off
SPEED = (
    *_Signal("speed", "speed", "s", "{length}/s", "time",
             lambda t: measurable(t.motion.speed)).features(with_peak=True),
    Feature("Piv", "{length}/s", "Peak instantaneous speed.",
            "max V, with V = step length / Δt", lambda t: greatest(_step_speeds(t)), ("time",),
            reading="Over single steps, where feature 3 uses central differences."),
)
ACCELERATION = (
    *_Signal("accel.", "acceleration", "abs(a)", "{length}/s²", "time",
             lambda t: np.abs(measurable(t.motion.acceleration)),
             reading="The size of the rate of change of speed: its signed mean is near zero for "
                     "every writer.").features(with_peak=True),
    Feature("Pia", "{length}/s²", "Peak instantaneous acceleration.",
            "max abs(ΔV) / Δt", _peak_step_acceleration, ("time",),
            reading="The formula divides speed by time. We divide the change of speed between "
                    "single steps, where feature 11 uses central differences."),
)
PRESSURE = _Signal("pressure", "pressure", "p", "levels", "pressure",
                   _recorded("pressure")).features(with_peak=True)
PEN_ANGLES = (
    *_Signal("azimuth", "pen direction", "φ", "°", "azimuth", _recorded("azimuth"),
             reading="Features 24 to 29 use circular statistics, so that 359° and 1° average "
                     "to 0°.", circular=True).features(with_peak=False),
    *_Signal("altitude", "pen elevation", "ψ", "°", "altitude",
             _recorded("altitude")).features(with_peak=False),
)
PRESSURE_CHANGE = (
    Feature("Positive pressure change mean", "levels/s", "Mean rate of rising pressure.",
            "mean Δp/Δt over Δp > 0", lambda t: mean_and_spread(_pressure_rates(t, 1))[0],
            _TIMED_PRESSURE, reading="Missing where pressure never rises."),
    Feature("Positive pressure changes std", "levels/s", "Standard deviation of that rate.",
            "sd Δp/Δt over Δp > 0", lambda t: mean_and_spread(_pressure_rates(t, 1))[1],
            _TIMED_PRESSURE),
    Feature("Max positive pressure change", "levels/s", "Fastest rise in pressure.",
            "max Δp/Δt over Δp > 0", lambda t: greatest(_pressure_rates(t, 1)), _TIMED_PRESSURE),
    Feature("Negative pressure change mean", "levels/s", "Mean rate of falling pressure.",
            "mean Δp/Δt over Δp < 0", lambda t: mean_and_spread(_pressure_rates(t, -1))[0],
            _TIMED_PRESSURE, reading="Negative, as printed. Missing where pressure never falls."),
    Feature("Negative pressure changes std", "levels/s", "Standard deviation of that rate.",
            "sd Δp/Δt over Δp < 0", lambda t: mean_and_spread(_pressure_rates(t, -1))[1],
            _TIMED_PRESSURE),
)
# fmt: on
