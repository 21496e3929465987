"""The names, units and meanings of the measurements that an examiner knows."""

import math
from dataclasses import dataclass

from core.ink.sample import Unit

UNIT_NAMES = {"mm": "mm", "px": "px", "device": "device units"}


@dataclass(frozen=True)
class Measurement:
    name: str
    label: str
    unit: str
    """`{length}` stands for the sample's length unit."""
    meaning: str
    group: str
    channels: tuple[str, ...] = ()
    """Needed besides x and y."""
    log_offset: float | None = None
    """Where given, values are best compared as log(value + log_offset)."""
    grows_with_text: bool = False
    needs_pauses: bool = False
    circular: bool = False

    @property
    def depends_on_unit(self) -> bool:
        return "{length}" in self.unit

    @property
    def log_scale(self) -> bool:
        return self.log_offset is not None

    def unit_in(self, length_unit: Unit) -> str:
        return self.unit.format(length=UNIT_NAMES[length_unit])

    def format(self, value: float, length_unit: Unit) -> str:
        return format_value(value, self.unit, length_unit)


def format_value(value: float, unit: str, length_unit: Unit) -> str:
    """The value to about three figures with its unit, as in "12.3 mm/s"."""
    if math.isnan(value):
        return "not measured"
    value = round(value, 6) + 0.0  # rounding noise is no measurement, and zero has no sign
    whole = abs(value) >= 100 or value == round(value)
    decimals = 0 if whole else min(2 - math.floor(math.log10(abs(value))), 6)
    unit = unit.format(length=UNIT_NAMES[length_unit])
    space = " " if unit[:1].isalpha() else ""
    return f"{value:,.{decimals}f}{space}{unit}"


_TIME, _PRESSURE = ("time",), ("pressure",)

# fmt: off
MEASUREMENTS = (
    Measurement("width", "Width", "{length}",
                "From the leftmost ink to the rightmost.", "size", (), 0, True),
    Measurement("height", "Height", "{length}",
                "From the lowest ink to the highest.", "size", (), 0, True),
    Measurement("aspect", "Width to height", "",
                "Width divided by height.", "size", (), 0, True),
    Measurement("path_length", "Length of line", "{length}",
                "The distance the pen travelled in contact.", "size", (), 0, True),
    Measurement("stroke_height", "Stroke height", "{length}",
                "The mean height of a stroke, each counting by its length.", "size", (), 0),
    Measurement("slant", "Slant", "°",
                "The lean of the downstrokes from upright, positive to the right.", "slant"),
    Measurement("line_slope", "Slope of the line", "°",
                "The slope of the straight line that best fits the ink, positive uphill.", "slant"),
    Measurement("curvature", "Curvature", "° per stroke height",
                "How far the line turns, either way, along one stroke height.", "shape", (), 1),
    Measurement("anticlockwise_share", "Anticlockwise turning", "%",
                "The share of all turning that is anticlockwise.", "shape"),
    Measurement("wavering", "Wavering", "per stroke height",
                "How often the line changes the way it turns, along one stroke height.",
                "shape", (), 0.1),
    Measurement("total_time", "Total time", "s",
                "From the first contact to the last.", "speed", _TIME, 0.01, True, True),
    Measurement("writing_time", "Writing time", "s",
                "The time with the pen in contact.", "speed", _TIME, 0.01, True),
    Measurement("mean_speed", "Mean speed", "{length}/s",
                "The pen's mean speed in contact.", "speed", _TIME, 0),
    Measurement("peak_speed", "Speed, 95th percentile", "{length}/s",
                "The speed that the pen exceeds for 5% of the writing time.", "speed", _TIME, 0),
    Measurement("relative_speed", "Speed for its size", "stroke heights/s",
                "Mean speed divided by stroke height.", "speed", _TIME, 0),
    Measurement("acceleration", "Acceleration", "{length}/s²",
                "The mean rate at which the pen speeds up or slows down.", "speed", _TIME, 0),
    Measurement("speed_variation", "Speed variation", "%",
                "The standard deviation of speed, as a share of its mean.", "rhythm", _TIME, 1),
    Measurement("speed_peaks", "Speed peaks", "",
                "Surges of speed that rise and fall by over a tenth of the mean speed.",
                "rhythm", _TIME, 1, True),
    Measurement("rhythm", "Rhythm", "peaks/s",
                "Speed peaks in a second of writing time.", "rhythm", _TIME, 0.5),
    Measurement("normalised_jerk", "Normalised jerk", "",
                "Unevenness of movement within a stroke, whatever its size and duration "
                "(Teulings et al. 1997). Fluent writing has little.", "rhythm", _TIME, 1),
    Measurement("tremor", "Tremor", "%",
                "The share of the pen's velocity that oscillates faster than about 8 Hz.",
                "rhythm", _TIME, 0.5),
    Measurement("hesitation", "Hesitation", "%",
                "The share of writing time spent below a tenth of the mean speed.",
                "rhythm", _TIME, 2),
    Measurement("strokes", "Strokes", "",
                "Runs of contact: one more than the pen lifts.", "lifts", (), 0, True),
    Measurement("stroke_length", "Line between lifts", "stroke heights",
                "The mean length of a stroke, divided by stroke height.", "lifts", (), 0),
    Measurement("air_time", "Time in the air", "s",
                "The time between strokes.", "lifts", _TIME, 0.1, True, True),
    Measurement("air_share", "Share of time in the air", "%",
                "Time in the air as a share of the total time.", "lifts", _TIME, needs_pauses=True),
    Measurement("pause", "Typical pause", "s",
                "The median time of a pen lift.", "lifts", _TIME, 0.01, needs_pauses=True),
    Measurement("mean_pressure", "Pressure", "levels",
                "The mean pressure in contact, in the device's own levels.", "pressure", _PRESSURE),
    Measurement("peak_pressure", "Pressure, 95th percentile", "levels",
                "The pressure that 5% of the points exceed.", "pressure", _PRESSURE),
    Measurement("pressure_variation", "Pressure variation", "%",
                "The standard deviation of pressure, as a share of its mean.",
                "pressure", _PRESSURE, 1),
    Measurement("azimuth", "Pen direction", "°",
                "The circular mean of the direction in which the pen leans.",
                "pen angles", ("azimuth",), circular=True),
    Measurement("azimuth_variation", "Pen direction variation", "°",
                "The circular standard deviation of that direction.",
                "pen angles", ("azimuth",), 0.5),
    Measurement("altitude", "Pen elevation", "°",
                "The mean angle between the pen and the surface.", "pen angles", ("altitude",)),
    Measurement("altitude_variation", "Pen elevation variation", "°",
                "The standard deviation of that angle.", "pen angles", ("altitude",), 0.5),
)
# fmt: on
