"""A sheet or a comparison chart: framed panels with their scale, colour key and legend."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial

import numpy as np

from core.charts import palette
from core.charts.annotations import draw_marks, legend_entry
from core.charts.colouring import COLOURS, ColourKey, colour, labels_of
from core.charts.curves import profile_plots, trend_plots
from core.charts.layout import GAP, Grid, arrange
from core.charts.panel import Panel
from core.charts.svg import Box, Canvas, Drawing, Region, paragraph, shortened, stacked, text_width
from core.charts.writing import MOST_POINTS, draw_writing
from core.ink.sample import Floats
from core.records import Annotation, Look

WIDTH = 165.0
"""Millimetres, as in the report, so that a chart is laid out alike everywhere."""

_HEADING = 5.0
_SCALE_BAR = 3.5
_ROOM_FOR_LETTERING = 45.0
_EDGE = 0.3
"""Keeps the outer frames whole."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """Writing to be drawn together, with what goes above and below it."""

    panels: Sequence[Panel]
    look: Look = field(default_factory=Look)
    _: KW_ONLY
    title: str = ""
    note: str = ""
    annotations: Sequence[Annotation] = ()
    keys: Sequence[ColourKey] = ()
    """For panels that bring their own colours."""
    profiles: Sequence[str] = ()
    """Those of x, y, speed and pressure that are plotted against real time."""
    trends: Sequence[str] = ()
    """The names of the measurements that are plotted by date."""
    columns: int | None = None
    """By default, as many as leave the writing legible."""
    highest_writing: float = 400.0
    """The most millimetres that the writing of one panel may take."""

    def drawing(self, width: float = WIDTH, widest: float = 0) -> Drawing:
        """All of it on one page, however long."""
        return self.pages(width, math.inf, widest)[0]

    def pages(self, width: float, tallest: float, widest: float = 0) -> list[Drawing]:
        """Pages of this width and at most this height in millimetres, each stating its scale.

        For true size a page may grow to `widest`. What does not fit then is drawn smaller.
        """
        grid = self._grid(width, tallest, widest)
        shares, keys = self.colouring
        footer = _footer(grid, self.look, [*self.keys, *keys])
        heading = stacked(
            [
                paragraph(self.title, grid.width, palette.INK, 3.8),
                paragraph(self.note, grid.width),
                Canvas(0, 1.5 * bool(self.title or self.note)),
            ]
        )
        pages = [[heading]]

        def overflows(height: float) -> bool:
            used = sum(block.height for block in pages[-1]) + 2 * _EDGE
            return used + height > tallest and pages[-1][-1] is not heading

        def add(blocks: Iterable[Canvas]) -> None:
            for block in blocks:
                if overflows(block.height):
                    pages.append([])
                pages[-1].append(block)

        for name in self.trends:
            add(trend_plots(self.panels, name, grid.width))
        for number, line in enumerate(grid.lines):
            block = _line(line, grid, self.look, shares, self.annotations)
            if overflows(block.height + footer.height):
                pages[-1] += [footer] * (number > 0)
                pages.append([])
            pages[-1].append(block)
        pages[-1].append(footer)
        cells = {panel.cell: panel for panel in self.panels}
        add(legend_entry(each, n, cells, grid.width) for n, each in enumerate(self.annotations, 1))
        add(profile_plots(self.panels, self.profiles, grid.width))
        return [_page(stacked(blocks), grid.width) for blocks in pages]

    def _grid(self, width: float, tallest: float, widest: float) -> Grid:
        """A frame grows to hold a mark that it would otherwise lose, as after a new cut."""
        look, cells = self.look, {panel.cell: panel for panel in self.panels}
        arranged = partial(
            arrange,
            look=look,
            width=width - 2 * _EDGE,
            widest=max(widest, width) - 2 * _EDGE,
            highest=min(self.highest_writing, tallest - _ROOM_FOR_LETTERING),
            columns=self.columns,
        )
        bounds = {panel: panel.bounds(whole=look.in_place, air=look.air) for panel in self.panels}
        grid = arranged(bounds)
        marks = (mark for annotation in self.annotations for mark in annotation.marks)
        places = [(cells[mark.cell], place) for mark in marks for place in mark.anchors]
        if all(grid.shows(panel, *place) for panel, place in places):
            return grid
        for panel, place in places:
            bounds[panel] = bounds[panel].including(*place)
        return arranged(bounds)

    @cached_property
    def colouring(self) -> tuple[dict[Panel, Floats], list[ColourKey]]:
        """Each panel's shares of the sheet's colour scale, and the keys to that scale."""
        return colour([panel for panel in self.panels if panel.shares is None], self.look.colour_by)


def _page(content: Canvas, width: float) -> Drawing:
    page = Canvas(width + 2 * _EDGE, content.height + 2 * _EDGE)
    page.add(content, _EDGE, _EDGE)
    return page.drawing()


def _line(
    line: Sequence[Panel | None],
    grid: Grid,
    look: Look,
    shares: Mapping[Panel, Floats],
    annotations: Sequence[Annotation],
) -> Canvas:
    bottom = _HEADING + grid.frame_height(line)
    height = bottom + _SCALE_BAR * (not grid.has_one_scale)
    canvas = Canvas(grid.width, height + GAP)
    for column, panel in enumerate(line):
        if panel is None:
            continue
        left = column * (grid.cell_width + GAP)
        outer = Box(left, 0, left + grid.cell_width, height)
        canvas.rectangle(outer, panel.colour if panel.questioned else palette.RULE, 0.2)
        _heading(canvas, panel, outer)
        if not grid.has_one_scale:
            _scale_bar(canvas, panel, grid, left + 1.8, height - 2.2, grid.cell_width / 4, 2.1)

        frame, scale = outer._replace(y0=_HEADING, y1=bottom), grid.scale(panel)
        (x, y), (across, down) = grid.bounds[panel].centre, frame.centre
        region = Region(panel, frame, (across - scale * x, down + scale * y), (scale, -scale))
        canvas.regions.append(region)
        for layer in reversed(panel.layers):
            paler = layer is not panel and look.colour_by != "ink"
            with canvas.group("layer", opacity=0.45 if paler else 1):
                draw_writing(canvas, layer, region, look, *colours_of(layer, look, shares))
        draw_marks(canvas, panel, region, annotations)
    return canvas


def colours_of(
    panel: Panel, look: Look, shares: Mapping[Panel, Floats]
) -> tuple[Sequence[str], Floats | None]:
    """The colours of a panel's ink, and the shares that choose among them."""
    if panel.shares is not None:
        return panel.colours, panel.shares
    if panel in shares:
        return COLOURS, shares[panel]
    return [panel.colour if look.colour_by == "ink" else palette.POPULATION], None


def _heading(canvas: Canvas, panel: Panel, outer: Box) -> None:
    x, y, right = outer.x0 + 1.8, _HEADING / 2 + 0.4, outer.x1 - 1.5
    for layer in panel.layers:
        label = shortened(layer.label, (outer.width - 4) / len(panel.layers), 3)
        canvas.text(label, x, y, layer.colour, size=3)
        x += text_width(label, 3) + 1.6
    if panel.caption and right - x > 6:
        canvas.text(shortened(panel.caption, right - x, 2.2), x, y + 0.2, size=2.2)


def _scale_bar(
    canvas: Canvas, panel: Panel, grid: Grid, x: float, y: float, longest: float, size: float
) -> float:
    """A bar of a round length, with its label. Returns where the label ends."""
    magnification = grid.magnification[panel]
    length = round_step(longest / magnification)
    end = x + length * magnification
    with canvas.group("scale-bar"):
        canvas.line([(x, y - 0.7), (x, y + 0.5), (end, y + 0.5), (end, y - 0.7)], palette.INK, 0.2)
    label = f"{length:,.10g} {panel.unit}"
    canvas.text(label, end + 1.2, y, size=size)
    return end + 1.2 + text_width(label, size)


def round_step(most: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that does not exceed `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return next(step * power for step in (5, 2, 1) if step * power <= most * (1 + 1e-9))


def _footer(grid: Grid, look: Look, keys: Sequence[ColourKey]) -> Canvas:
    panels = list(grid.bounds)
    scale, left = Canvas(grid.width, 4.0), 0.0
    if grid.has_one_scale:
        left = _scale_bar(scale, panels[0], grid, 0.2, 1.8, 19, 2.6) + 4
    words = paragraph(" ".join(_remarks(grid, look)), grid.width - left)
    scale.add(words, left, 0)
    scale.height = max(scale.height, words.height) + 0.6
    return stacked([scale, *(_key(key) for key in keys)])


def _remarks(grid: Grid, look: Look) -> list[str]:
    """What a reader must know of the scale and of the faint lines."""
    panels = list(grid.bounds)
    real = {grid.magnification[panel] for panel in panels if panel.unit == "mm"}
    remarks = []
    if look.scale == "fitted" and not grid.has_one_scale:
        remarks.append("Each sample is fitted to its frame, so their sizes cannot be compared.")
    else:
        if real and look.scale != "fitted":
            (times,) = real
            ratio = f"{times:g}:1" if times > 1 else f"1:{1 / times:g}"
            stated = "True size" if times == 1 else f"Scale {ratio}"
            if any(panel.unit != "mm" for panel in panels):
                stated += f" for {labels_of([panel for panel in panels if panel.unit == 'mm'])}"
            remarks.append(f"{stated} when printed at 100%.")
        if not grid.has_one_scale:
            remarks.append("The samples share no unit, so each has its own scale bar.")
        elif not real:
            remarks.append("The true size is not known.")
    recorded = [(panel, panel.sample) for panel in panels if panel.sample]
    if any(panel.stretch for panel in panels):
        remarks.append("Writing outside the detail is grey.")
    if any(p.left_out is not None and np.any(p.left_out & s.contact) for p, s in recorded):
        remarks.append("Writing that is left out of the comparison is grey.")
    if look.colour_by != "ink" and any(panel.over for panel in panels):
        remarks.append("Of two samples in one frame, the second is the paler.")
    if any(np.count_nonzero(panel.in_stretch) >= MOST_POINTS for panel in panels):
        remarks.append(f"Recordings of over {MOST_POINTS:,} points are thinned for drawing.")
    if look.dots:
        remarks.append("Each dot is a recorded point.")
    if look.air:
        hovers = any(not sample.contact.all() for _, sample in recorded)
        remarks.append(
            "Dashes are the path in the air." if hovers else "No path in the air is recorded."
        )
    return remarks


def _key(key: ColourKey) -> Canvas:
    canvas = Canvas(0, 4.2)
    canvas.text(key.low, 0, 2)
    left = text_width(key.low) + 1.5 * bool(key.low)
    step = min(24 / len(key.colours), 4)
    for number, each in enumerate(key.colours):
        box = Box(left + number * step, 1.2, left + (number + 1) * step, 2.8)
        canvas.rectangle(box, each, 0.05, fill=each)
    canvas.text(key.high, left + step * len(key.colours) + 1.5, 2)
    return canvas
