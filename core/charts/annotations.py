"""The examiner's numbered marks on a chart, and the legend that explains them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from core.charts import palette
from core.charts.panel import Panel
from core.charts.svg import (
    LETTERING,
    LINE_SPACING,
    Box,
    Canvas,
    Region,
    paragraph,
    polyline,
    text_width,
)
from core.features.catalogue import format_value
from core.records import Annotation, Mark

Places = NDArray[np.complex128]

COLOURS = {"similarity": palette.SIMILARITY, "difference": palette.DIFFERENCE}

_PEN = 0.3
_BADGE = 1.9
"""The radius of a mark's number."""
_SHORTEST_ARROW = 6.5
_VALUE = 2.4
"""The size of the lettering of a length or an angle."""
_TURNS = np.exp(1j * np.radians([0, 30, -30, 60, -60, 90, -90, 135, -135, 180]))
"""An arrow that the frame would cut short turns by the first of these that gives it room."""
_AROUND = np.exp(2j * np.pi * np.arange(12) / 12)


def reading(mark: Mark, panel: Panel) -> str:
    """What a length or an angle measures, with its unit. Other marks measure nothing."""
    first, *others = (complex(*point) for point in mark.points)
    if mark.shape == "length":
        return format_value(abs(others[0] - first) * panel.unit_length, panel.unit, "mm")
    if mark.shape == "angle":
        turn = np.angle((others[1] - others[0]) * (first - others[0]).conjugate(), deg=True)
        return f"{abs(turn):.0f}°"
    return ""


def draw_badge(canvas: Canvas, at: complex, number: int, finding: str = "") -> None:
    """Round for a similarity and square for a difference, so that a grey print tells them apart."""
    colour = COLOURS.get(finding, palette.INK)
    if finding == "difference":
        half = 0.85 * _BADGE
        box = Box(at.real - half, at.imag - half, at.real + half, at.imag + half)
        canvas.rectangle(box, colour, 0.2, fill=colour)
    else:
        canvas.path(_circle(at, _BADGE), colour, 0.1, fill=colour)
    size = 2.5 if number < 100 else 1.9
    canvas.text(str(number), at.real, at.imag, palette.PAPER, size=size, anchor="middle")


def draw_marks(
    canvas: Canvas, panel: Panel, region: Region, annotations: Sequence[Annotation]
) -> None:
    """A panel's pins and marks, with their numbers where they hide the least writing."""
    taken = np.empty(0, complex)
    if sample := panel.sample:
        x, y = region.place(sample.x[sample.contact], sample.y[sample.contact])
        taken = (x + 1j * y)[region.frame.holds(x, y)]
        for number, point in enumerate(panel.pins, 1):
            pin = Mark(panel.cell, "note", ((sample.x[point], sample.y[point]),))
            taken = _draw_mark(canvas, pin, panel, region, taken, number, "")
    for index, annotation in enumerate(annotations):
        for position, mark in enumerate(annotation.marks):
            if mark.cell == panel.cell:
                with canvas.group("mark", annotation=index, mark=position):
                    number, finding = index + 1, annotation.finding
                    taken = _draw_mark(canvas, mark, panel, region, taken, number, finding)


def _draw_mark(
    canvas: Canvas,
    mark: Mark,
    panel: Panel,
    region: Region,
    taken: Places,
    number: int,
    finding: str,
) -> Places:
    """Returns the places that are `taken`, with those that this mark's number now covers."""
    x, y = region.place(*np.array(mark.points).T)
    points: list[complex] = (x + 1j * y).tolist()
    colour = COLOURS.get(finding, palette.INK)
    first, last = points[0], points[-1]
    value = reading(mark, panel)
    beside = text_width(value, _VALUE) + 0.5 * bool(value)

    def line(*ends: complex, pen: float = _PEN, fill: str = "") -> None:
        canvas.path(polyline([(end.real, end.imag) for end in ends]), colour, pen, fill=fill)

    def led_from(*anchors: complex) -> complex:
        badge = _free_place(anchors, beside, taken, region.frame)
        line(min(anchors, key=lambda anchor: abs(anchor - badge)), badge, pen=0.13)
        return badge

    if mark.shape == "arrow":
        shaft = _towards(last, first) * max(abs(first - last), _SHORTEST_ARROW)
        tails = _within(last + shaft * _TURNS, 0, region.frame)
        badge = complex(tails[(abs(tails - last) > 0.8 * _SHORTEST_ARROW).argmax()])
        back = _towards(last, badge)
        tip = last + 0.4 * back
        line(badge, tip + back)
        line(tip, tip + back * (1.9 + 0.6j), tip + back * (1.9 - 0.6j), tip, pen=0.1, fill=colour)
    elif mark.shape in ("circle", "note"):
        radius = abs(last - first) or 0.6
        canvas.path(_circle(first, radius), colour, _PEN)
        badge = led_from(*first + radius * _AROUND)
    elif mark.shape == "length":
        across = 1j * _towards(first, last)
        line(first, last)
        for end in points:
            line(end - 0.9 * across, end + 0.9 * across)
        badge = led_from(first, last)
    else:
        corner = points[1]
        line(*points)
        radius, start = min(3.5, abs(first - corner), abs(last - corner)), _towards(corner, first)
        turn = np.angle(_towards(corner, last) / start)
        line(*corner + radius * start * np.exp(1j * np.linspace(0, turn, 16)), pen=0.2)
        badge = led_from(*points)
    if value:
        canvas.text(value, badge.real + _BADGE + 0.5, badge.imag, colour, size=_VALUE)
    draw_badge(canvas, badge, number, finding)
    covered = badge + np.linspace(0, beside, 6)[:, None] + 0.9 * _BADGE * _AROUND
    return np.concatenate((taken, covered.ravel(), np.linspace(first, last, 20)))


def _free_place(anchors: Sequence[complex], beside: float, taken: Places, frame: Box) -> complex:
    """The nearest place for a number, and `beside` it for a value, that covers least."""
    rings = (np.arange(3.2, 12, 1.5)[:, None] * _AROUND).ravel()
    places = _within((np.array(anchors)[:, None] + rings).ravel(), beside, frame)
    distance = abs(places[:, None] - np.array(anchors)).min(axis=1)
    near = taken[abs(taken - anchors[0]) < 40 + beside]
    offsets = near[:: len(near) // 1000 + 1] - places[:, None]
    clear = _BADGE + 0.5
    hidden = (abs(offsets.imag) < clear) & (abs(offsets.real - beside / 2) < clear + beside / 2)
    cost = distance + 10 * (distance < 3) + 8 * hidden.any(axis=1) + hidden.sum(axis=1) / 5
    return complex(places[cost.argmin()])


def legend_entry(
    annotation: Annotation, number: int, panels: Mapping[int, Panel], width: float
) -> Canvas:
    """The finding and the examiner's words, with what the marks measure in each sample."""
    marked = [(mark, panels[mark.cell]) for mark in annotation.marks]
    values = [f"{panel.label}: {value}" for m, panel in marked if (value := reading(m, panel))]
    others = dict.fromkeys(panel.label for m, panel in marked if not reading(m, panel))
    places = "; ".join(filter(None, (*values, ", ".join(others))))
    indent, size = 24.0, 2.9
    words = paragraph(annotation.text, width - indent, palette.INK, size)
    where = paragraph(places, width - indent)
    entry = Canvas(width, max(words.height + where.height, size * LINE_SPACING) + 1.6)
    middle = 1 + (size if annotation.text else LETTERING) * LINE_SPACING / 2
    with entry.group("entry", annotation=number - 1):
        draw_badge(entry, complex(_BADGE + 0.2, middle), number, annotation.finding)
        entry.text(annotation.finding.capitalize(), 5.8, middle, COLOURS[annotation.finding])
        entry.add(words, indent, 1)
        entry.add(where, indent, 1 + words.height)
    return entry


def _towards(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start) if end != start else (1 - 1j) / math.sqrt(2)


def _within(places: Places, beside: float, frame: Box) -> Places:
    x = np.clip(places.real, frame.x0 + _BADGE + 0.3, frame.x1 - _BADGE - 0.3 - beside)
    return x + 1j * np.clip(places.imag, frame.y0 + _BADGE, frame.y1 - _BADGE - 0.3)


def _circle(centre: complex, radius: float) -> str:
    half = f"a{radius:.2f} {radius:.2f} 0 1 0 {{:.2f}} 0"
    start = f"M{centre.real - radius:.2f} {centre.imag:.2f}"
    return start + half.format(2 * radius) + half.format(-2 * radius)
