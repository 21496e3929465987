"""One framed piece of writing on a sheet: a recording, a stretch of one, or a scan."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

import numpy as np

from core.charts import palette
from core.charts.svg import Box
from core.evidence.ranges import unreliable
from core.features.catalogue import MEASUREMENTS, UNIT_NAMES
from core.features.measurements import measure
from core.features.profiles import Profile, profiles
from core.ink.details import Writing
from core.ink.provenance import format_family
from core.ink.sample import Flags, Floats, Integers, Sample
from core.matching.devices import Device


@dataclass(frozen=True, eq=False)
class Picture:
    """Part of a scan. Its coordinates are the whole scan's pixels, with y negative downwards."""

    jpeg: bytes
    box: Box
    dpi: float | None


@dataclass(frozen=True, eq=False)
class Panel:
    """What to draw in one frame, under its exhibit number."""

    label: str
    writing: Sample | Picture
    _: KW_ONLY
    caption: str = ""
    date: str = ""
    """ISO 8601, or empty."""
    colour: str = palette.KNOWN
    questioned: bool = False
    """Questioned writing stands in the first column."""
    row: int = 0
    """Panels of different rows never share a line."""
    cell: int = 0
    """The id by which annotations refer to it."""
    device: str = ""
    """Pressures, and lengths that are not millimetres, share a scale only within one device."""
    stretch: tuple[int, int] | None = None
    """The points of a detail. The rest is drawn faint."""
    left_out: Flags | None = None
    """Points that were not compared, which are drawn faint."""
    reasons: Mapping[str, Integers] = field(default_factory=dict)
    """Why points were left out, for the viewer to say."""
    shares: Floats | None = None
    """From 0 to 1 for each point. Chooses among `colours`, in place of the sheet's colouring."""
    colours: Sequence[str] = ()
    pins: Sequence[int] = ()
    """Points to be numbered."""
    over: "Panel | None" = None
    """A second recording in the same frame and the same coordinates."""

    @property
    def sample(self) -> Sample | None:
        return self.writing if isinstance(self.writing, Sample) else None

    @property
    def layers(self) -> list["Panel"]:
        return [self, self.over] if self.over else [self]

    @cached_property
    def in_stretch(self) -> Flags:
        """Of a recording, the points of its detail, or all."""
        flags = np.zeros(len(self.sample or ()), bool)
        flags[slice(*self.stretch or (None,))] = True
        return flags

    @cached_property
    def shown(self) -> Flags:
        """Of a recording, the points that are drawn in full strength."""
        return self.in_stretch if self.left_out is None else self.in_stretch & ~self.left_out

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        """Of the whole recording, by name."""
        return profiles(self.sample) if self.sample else {}

    @cached_property
    def measurements(self) -> dict[str, float]:
        """Of the writing that is shown, by name. NaN where it cannot be measured reliably."""
        if self.sample is None or not (self.shown & self.sample.contact).any():
            return {measurement.name: math.nan for measurement in MEASUREMENTS}
        shown = self.sample if self.shown.all() else self.sample.subset(self.shown)
        values = np.where(unreliable(shown), np.nan, measure(shown))
        return {m.name: value for m, value in zip(MEASUREMENTS, values.tolist(), strict=True)}

    @property
    def unit(self) -> str:
        """The name of the unit in which its lengths are stated."""
        if isinstance(self.writing, Picture):
            return "mm" if self.writing.dpi else "px"
        return UNIT_NAMES[self.writing.unit]

    @property
    def unit_length(self) -> float:
        """How many of that unit make one step of its coordinates."""
        dpi = self.writing.dpi if isinstance(self.writing, Picture) else None
        return 25.4 / dpi if dpi else 1.0

    @property
    def source(self) -> object:
        """Equal for panels that come from one kind of device."""
        return (self.device.casefold(), format_family(self.sample.format)) if self.sample else self

    @property
    def length_basis(self) -> object:
        """Equal for panels whose lengths can be compared."""
        return "mm" if self.unit == "mm" else (self.unit, self.source)

    def bounds(self, *, whole: bool, air: bool) -> Box:
        """Of what must be in view, in its own coordinates."""
        if isinstance(self.writing, Picture):
            return self.writing.box
        corners = []
        for layer in self.layers:
            if sample := layer.sample:
                seen = (layer.in_stretch | whole) & sample.contact
                if air:  # between strokes only: the pen may come from far away
                    first, *_, last = np.flatnonzero(seen)[[0, -1]]
                    seen[first:last] = True
                corners += [(f(sample.x[seen]), f(sample.y[seen])) for f in (np.min, np.max)]
        return Box(*np.min(corners, axis=0).tolist(), *np.max(corners, axis=0).tolist())

    @cached_property
    def stroke_height(self) -> float:
        """The height of a typical stroke, in its own coordinates; of a scan, its whole height."""
        if isinstance(self.writing, Picture):
            return min(self.writing.box.height, 10 / self.unit_length if self.writing.dpi else 1e9)
        ink = self.writing.ink()
        starts, stops = ink.stroke_bounds()
        heights = np.maximum.reduceat(ink.y, starts) - np.minimum.reduceat(ink.y, starts)
        return float(np.average(heights, weights=stops - starts))


def devices_of(writings: Iterable[Writing]) -> list[str]:
    """For `Panel.device`: the same word for writings that are judged to share a kind of device."""
    kinds: list[Device] = []
    words = []
    for device in map(Device.of, writings):
        number = next(
            (n for n, kind in enumerate(kinds) if not kind.difference(device)), len(kinds)
        )
        kinds += [device] * (number == len(kinds))
        words.append(str(number))
    return words
