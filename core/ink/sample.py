"""One piece of online handwriting."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]
"""Stored without pickling, so numbers and fixed-width strings only."""
Embeddings = NDArray[Any]
"""A row for each sample, of the type that its method declares."""

Unit = Literal["mm", "px", "device"]

OPTIONAL_CHANNELS = ("time", "pressure", "azimuth", "altitude")
POINT_FIELDS = ("x", "y", "stroke", "contact", *OPTIONAL_CHANNELS)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sample:
    """Points in writing order, at least one of them in contact. Every value is finite.

    A channel that was not measured is None, never zero.
    """

    x: Floats
    y: Floats
    """Grows upwards."""
    stroke: Integers
    """Counts runs of contact from 0. A point in the air has the stroke before it, or 0."""
    contact: Flags
    time: Floats | None = None
    """Seconds from the first contact, strictly increasing."""
    pressure: Floats | None = None
    """The device's own levels, which are not a force."""
    azimuth: Floats | None = None
    """Where the pen's upper end points: degrees clockwise from the top of the page, below 360."""
    altitude: Floats | None = None
    """Degrees above the writing surface."""
    unit: Unit = "device"
    """Of x and y. Every physical length is converted to millimetres."""
    pauses_measured: bool = True
    """False where the time between strokes was not recorded and had to be filled in."""
    y_assumed: bool = False
    """True where neither the format nor the examiner said which way y grows."""
    recorded_duration: float | None = None
    """Latest minus earliest time of any point in seconds, before any repair."""
    clock_start: float | None = None
    """The file's own clock at the first contact, in seconds. Only the leak check may read it."""
    format: str = ""
    sha256: str = ""
    """Of the file that the sample was read from."""
    notes: tuple[str, ...] = ()
    """Every assumption and repair made in reading, one sentence each."""

    def __post_init__(self) -> None:
        for values in self.points().values():
            values.setflags(write=False)

    def __len__(self) -> int:
        return len(self.x)

    @property
    def channels(self) -> tuple[str, ...]:
        return ("x", "y", *(name for name in OPTIONAL_CHANNELS if getattr(self, name) is not None))

    @property
    def stroke_count(self) -> int:
        return int(self.stroke[-1]) + 1

    @property
    def duration(self) -> float | None:
        """Seconds from the first contact to the last, as repaired."""
        return None if self.time is None else float(np.ptp(self.time[self.contact]))

    @property
    def is_dot(self) -> bool:
        """Whether the pen never moved while in contact."""
        return bool(np.ptp(self.x[self.contact]) == 0 and np.ptp(self.y[self.contact]) == 0)

    def points(self) -> dict[str, NDArray[Any]]:
        """The per-point arrays that are present, by field name."""
        return {name: a for name in POINT_FIELDS if (a := getattr(self, name)) is not None}

    def ink(self) -> "Sample":
        """The points in contact."""
        if self.contact.all():
            return self
        inked: dict[str, Any] = {name: a[self.contact] for name, a in self.points().items()}
        return replace(self, **inked)

    def subset(self, keep: Flags) -> "Sample":
        """The flagged points, with strokes renumbered: a cut through a stroke splits it."""
        inked = keep & self.contact
        continues = np.concatenate(([False], inked[:-1] & (np.diff(self.stroke) == 0)))
        points: dict[str, Any] = {name: values[keep] for name, values in self.points().items()}
        points["stroke"] = np.maximum(np.cumsum(inked & ~continues) - 1, 0)[keep].astype(np.int32)
        if self.time is not None:
            points["time"] = points["time"] - self.time[inked.argmax()]
        return replace(self, **points)

    def stroke_bounds(self) -> tuple[Integers, Integers]:
        """Each stroke's first index, and the index after its last point in contact."""
        return self._stroke_bounds

    @cached_property
    def _stroke_bounds(self) -> tuple[Integers, Integers]:
        inked = self.contact.nonzero()[0]
        stroke = self.stroke[inked]
        edges = np.ones(len(inked) + 1, bool)
        edges[1:-1] = stroke[1:] != stroke[:-1]
        return inked[edges[:-1]], inked[edges[1:]] + 1
