"""Arranging panels in a grid, and choosing the scale of each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from core.charts.panel import Panel
from core.charts.svg import Box
from core.records import Look

GAP = 2.0
PADDING = 3.0
"""Between the ink and its frame."""

_NARROWEST = 34.0
_LEGIBLE_STROKE = 3.0
_ROUND_SCALES = np.outer(10.0 ** np.arange(6), (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)).ravel()


@dataclass(frozen=True, eq=False)
class Grid:
    """Lengths are millimetres of paper."""

    lines: list[list[Panel | None]]
    width: float
    cell_width: float
    bounds: dict[Panel, Box]
    magnification: dict[Panel, float]
    """Millimetres of paper for one of the panel's length unit."""

    def scale(self, panel: Panel) -> float:
        """Millimetres of paper for one step of the panel's coordinates."""
        return self.magnification[panel] * panel.unit_length

    def frame_height(self, line: Sequence[Panel | None]) -> float:
        writing = max(self.bounds[panel].height * self.scale(panel) for panel in line if panel)
        return max(writing, 8) + 2 * PADDING

    def shows(self, panel: Panel, x: float, y: float) -> bool:
        """Whether a place in the panel's own coordinates lies within its frame."""
        line = next(line for line in self.lines if panel in line)
        off_centre = abs(np.subtract((x, y), self.bounds[panel].centre)) * self.scale(panel)
        return bool(
            np.all(off_centre <= np.array([self.cell_width, self.frame_height(line)]) / 2 + 0.1)
        )

    @property
    def has_one_scale(self) -> bool:
        return len({(p.length_basis, m) for p, m in self.magnification.items()}) == 1


def arrange(
    bounds: dict[Panel, Box],
    look: Look,
    *,
    width: float,
    widest: float,
    highest: float,
    columns: int | None,
) -> Grid:
    """A grid in which each panel shows what lies within its `bounds`.

    No writing gets over `highest`. For true size, `width` may grow as far as `widest`.
    """
    panels = list(bounds)
    sizes = {p: np.array([b.width, b.height]) * p.unit_length for p, b in bounds.items()}
    legible = np.median([_legible_size(panel, bounds[panel]) for panel in panels], axis=0)
    real = [sizes[panel] for panel in panels if panel.unit == "mm"]
    needed = np.max(real, axis=0) if real else np.full(2, np.inf)
    true_size = look.scale == "true" and needed[0] + 2 * PADDING <= widest and needed[1] <= highest
    least = max(_NARROWEST, (needed if true_size else legible)[0] + 2 * PADDING)
    if needed[0] + 2 * PADDING < (width - GAP) / 2:  # a signature is not drawn smaller than life
        least = max(least, needed[0] + 2 * PADDING)
    if true_size:
        width = max(width, least)
    fitting = max(int((width + GAP) // (least + GAP)), 1)
    if columns is None:
        columns = min(fitting, _enough_columns(panels, few=not true_size))
    elif true_size:
        columns = min(columns, fitting)
    cell_width = (width + GAP) / columns - GAP
    tallest = min(max(min(0.75 * cell_width, 70), 1.5 * legible[1]), highest)
    room = np.array([cell_width - 2 * PADDING, tallest])

    magnification = {panel: 1 / ((sizes[panel] / room).max() or 1) for panel in panels}
    if look.scale != "fitted":
        shared: dict[object, float] = {}
        for panel in sorted(panels, key=lambda p: (not sizes[p].any(), magnification[p])):
            shared.setdefault(panel.length_basis, magnification[panel])
        if "mm" in shared:
            shared["mm"] = 1.0 if true_size else _rounded_down(shared["mm"])
        magnification = {panel: shared[panel.length_basis] for panel in panels}
    return Grid(_lines(panels, columns), width, cell_width, bounds, magnification)


def _legible_size(panel: Panel, bounds: Box) -> tuple[float, float]:
    """How large the writing must be drawn for its letters to be read."""
    strokes = max(panel.stroke_height, bounds.width / 200, bounds.height / 200) or 1
    return _LEGIBLE_STROKE * bounds.width / strokes, _LEGIBLE_STROKE * bounds.height / strokes


def _enough_columns(panels: Sequence[Panel], *, few: bool) -> int:
    """A row's panels fill a line, or with `few` about a square, which draws them larger."""
    rows = np.unique([panel.row for panel in panels], return_counts=True)[1]
    most = int(rows.max())
    return min(most, math.ceil(math.sqrt(len(panels))) + (most == 3)) if few else most


def _rounded_down(magnification: float) -> float:
    """To a scale that can be stated, such as 2.5:1 or 1:4."""
    scales = np.union1d(_ROUND_SCALES, 1 / _ROUND_SCALES)
    return float(scales[scales <= magnification].max(initial=0) or magnification)


def _lines(panels: Sequence[Panel], columns: int) -> list[list[Panel | None]]:
    """Questioned writing takes the first column, unless there is much more of it than known."""

    def filled(some: list[Panel], count: int) -> list[list[Panel | None]]:
        return [[*some[start : start + count]] for start in range(0, len(some), count)]

    lines = []
    for row in dict.fromkeys(panel.row for panel in panels):
        questioned = [panel for panel in panels if panel.row == row and panel.questioned]
        known = [panel for panel in panels if panel.row == row and not panel.questioned]
        if columns > 1 and known and 0 < len(questioned) <= max(len(known), 6):
            beside = zip_longest(questioned, filled(known, columns - 1))
            lines += [[first, *(others or ())] for first, others in beside]
        else:
            lines += filled(questioned, columns) + filled(known, columns)
    return lines
