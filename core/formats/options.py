"""What the examiner says about a file that the file does not say itself."""

from dataclasses import dataclass
from typing import Literal

from core.formats.units import DEGREES, LENGTH_UNITS, SECONDS

YAxis = Literal["up", "down"]

ROLES = (
    "x",
    "y",
    "time",
    "pressure",
    "contact",
    "stroke",
    "azimuth",
    "altitude",
    "tilt_x",
    "tilt_y",
)


@dataclass(frozen=True, kw_only=True)
class TableProfile:
    """How to read one kind of table. Each of `ROLES` holds a column's name, or nothing."""

    x: str
    y: str
    time: str = ""
    pressure: str = ""
    contact: str = ""
    stroke: str = ""
    azimuth: str = ""
    altitude: str = ""
    tilt_x: str = ""
    tilt_y: str = ""
    width: int = 0
    """The number of columns, which tells one kind of table without a header from another."""
    unit: str = ""
    counts_per_unit: float = 1.0
    y_axis: YAxis | None = None
    time_unit: str = ""
    time_is_step: bool = False
    """Whether the time column holds the time since the row before."""
    rate: float | None = None
    """Rows a second, for a table without a time column."""
    angle_unit: str = ""
    contact_above: float = 0.0
    """The pressure above which the pen touches, where no column says so."""

    def __post_init__(self) -> None:
        units = {"unit": LENGTH_UNITS, "time_unit": SECONDS, "angle_unit": DEGREES}
        for name, known in units.items():
            if getattr(self, name) not in ("", *known):
                raise ValueError(f"{name} must be one of {', '.join(known)}")
        if not (self.counts_per_unit > 0 and (self.rate is None or self.rate > 0)):
            raise ValueError("counts_per_unit and rate must be above zero")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Stored with each sample, so that its original can be read again in the same way."""

    unit: str = ""
    """Of x and y: "px", "device" or a key of `units.MILLIMETRES`."""
    y_axis: YAxis | None = None
    """The way y grows in the file."""
    swap_xy: bool = False
    table: TableProfile | None = None
    """Used for the tables that it fits. Other files are read as usual."""


AS_WRITTEN = ReadOptions()
