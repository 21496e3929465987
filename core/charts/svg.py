"""A drawing surface in millimetres of paper, with y downwards, and the SVG that it becomes."""

import base64
import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from html import escape
from importlib.metadata import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ImageFont

from core.charts import palette
from core.ink.sample import Flags, Floats

FONTS = "'Noto Sans CJK JP', Helvetica, Arial, sans-serif"
LETTERING = 2.6
"""The usual size of text, which is about 7.5 points."""
LINE_SPACING = 1.4

# XML cannot hold most control codes, and those for direction could reverse a figure after a name.
_CONTROLS = re.compile(r"[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Box(NamedTuple):
    """A rectangle, from its least x and y to its greatest."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def including(self, x: float, y: float) -> "Box":
        return Box(min(self.x0, x), min(self.y0, y), max(self.x1, x), max(self.y1, y))

    def holds(self, x: Floats, y: Floats) -> Flags:
        return (x >= self.x0) & (x <= self.x1) & (y >= self.y0) & (y <= self.y1)


@dataclass(frozen=True)
class Region:
    """Where a panel or a plot lies on the paper, and how its own coordinates map there."""

    subject: Hashable
    frame: Box
    origin: tuple[float, float]
    scale: tuple[float, float]
    """Millimetres of paper for one unit of x and of y. The second is negative."""

    def place(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.origin[0] + self.scale[0] * x, self.origin[1] + self.scale[1] * y

    def moved(self, right: float, down: float) -> "Region":
        x0, y0, x1, y1 = self.frame
        frame = Box(x0 + right, y0 + down, x1 + right, y1 + down)
        return replace(self, frame=frame, origin=(self.origin[0] + right, self.origin[1] + down))


@dataclass(frozen=True)
class Drawing:
    """A finished SVG document that prints at `width` by `height` millimetres."""

    svg: str
    width: float
    height: float
    regions: tuple[Region, ...] = ()


@dataclass
class Canvas:
    """Collects shapes. Any text given to it is escaped, and stays text in the SVG."""

    width: float
    height: float
    shapes: list[str] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)

    def path(
        self, data: str, colour: str, pen: float, *, fill: str = "", dashed: bool = False
    ) -> None:
        """SVG path data, drawn with a pen of this width."""
        style = f' fill="{fill}"' * bool(fill)
        style += f' stroke-dasharray="{2 * pen:.2f} {3 * pen:.2f}"' * dashed
        if data:
            self.shapes.append(
                f'<path d="{data}" stroke="{colour}" stroke-width="{pen:.2f}"{style}/>'
            )

    def line(self, points: Sequence[tuple[float, float]], colour: str, pen: float) -> None:
        self.path(polyline(points), colour, pen)

    def dots(self, x: Floats, y: Floats, colour: str, diameter: float) -> None:
        self.path("".join(f"M{pair}h.001" for pair in pairs(x, y)), colour, diameter)

    def rectangle(self, box: Box, colour: str, pen: float, *, fill: str = "") -> None:
        data = f"M{box.x0:.2f} {box.y0:.2f}H{box.x1:.2f}V{box.y1:.2f}H{box.x0:.2f}Z"
        self.path(data, colour, pen, fill=fill)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        colour: str = palette.MUTED,
        *,
        size: float = LETTERING,
        anchor: str = "start",
    ) -> None:
        """One line, whose middle is at height `y`."""
        self.shapes.append(
            f'<text x="{x:.2f}" y="{y + 0.36 * size:.2f}" font-size="{size:g}" fill="{colour}"'
            f' text-anchor="{anchor}">{escape(printable(words), quote=False)}</text>'
        )

    def image(self, jpeg: bytes, box: Box) -> None:
        self.shapes.append(
            f'<image x="{box.x0:.2f}" y="{box.y0:.2f}" width="{box.width:.3f}"'
            f' height="{box.height:.3f}" preserveAspectRatio="none"'
            f' xlink:href="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"/>'
        )

    @contextmanager
    def group(self, name: str, opacity: float = 1, **numbers: int) -> Iterator[None]:
        """Shapes that the screen can tell apart, by this class and these data attributes."""
        data = "".join(f' data-{key}="{value:d}"' for key, value in numbers.items())
        data += f' opacity="{opacity:g}"' * (opacity < 1)
        self.shapes.append(f'<g class="{name}"{data}>')
        yield
        self.shapes.append("</g>")

    def add(self, other: "Canvas", x: float, y: float) -> None:
        """Copy another canvas here, with its top left corner at this place."""
        self.shapes += [f'<g transform="translate({x:.2f} {y:.2f})">', *other.shapes, "</g>"]
        self.regions += [region.moved(round(x, 2), round(y, 2)) for region in other.regions]

    def drawing(self) -> Drawing:
        width, height = round(self.width, 2), round(self.height, 2)
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}"'
            f' fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="{FONTS}">'
            f'<rect width="{width:g}" height="{height:g}" fill="{palette.PAPER}"/>'
            f"{''.join(self.shapes)}</svg>"
        )
        return Drawing(svg, width, height, tuple(self.regions))


def stacked(blocks: Sequence[Canvas]) -> Canvas:
    """The blocks one below the other."""
    whole = Canvas(max(block.width for block in blocks), 0)
    for block in blocks:
        whole.add(block, 0, whole.height)
        whole.height += block.height
    return whole


def pairs(x: Floats, y: Floats) -> list[str]:
    return [f"{a:.2f} {b:.2f}" for a, b in zip(x.tolist(), y.tolist(), strict=True)]


def polyline(points: Sequence[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def runs(flags: Flags) -> list[tuple[int, int]]:
    """Each run of set flags, as its first index and the one after its last."""
    padded = np.concatenate(([False], flags, [False]))
    edges = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def steps(points: Sequence[str], drawn: Flags) -> str:
    """Path data for the flagged steps between neighbouring `pairs`."""
    return "".join("M" + " ".join(points[start : stop + 1]) for start, stop in runs(drawn))


def printable(words: str) -> str:
    return _CONTROLS.sub("\ufffd", " ".join(unicodedata.normalize("NFC", words).split()))


@cache
def font_file() -> Path:
    """The CJK font. Its package is a third party's, so none of that package's code is run."""
    (font,) = (f for f in files("noto-cjk-sans-jp-regular") or () if f.suffix == ".otf")
    return Path(str(font.locate()))


@cache
def _advance(character: str) -> float:
    return font(100).getlength(character) / 100


@cache
def font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(), pixels)


def text_width(words: str, size: float = LETTERING) -> float:
    return size * sum(map(_advance, words))


def shortened(words: str, width: float, size: float = LETTERING) -> str:
    """Cut in the middle, since file names differ most often at their end."""
    words = printable(words)
    if text_width(words, size) <= width:
        return words
    half = (width - text_width("…", size)) / 2
    end = _fitting(words[::-1], half, size)
    return f"{words[: _fitting(words, half, size)]}…{words[len(words) - end :]}"


def wrapped(words: str, width: float, size: float = LETTERING) -> list[str]:
    """Lines that fit. A word that is too long for one, as in Chinese, breaks anywhere."""
    lines, rest = [], printable(words)
    while rest:
        stop = max(_fitting(rest, width, size), 1)
        if stop < len(rest) and " " in rest[: stop + 1]:
            stop = rest.rindex(" ", 0, stop + 1)
        lines.append(rest[:stop])
        rest = rest[stop:].lstrip()
    return lines


def _fitting(words: str, width: float, size: float) -> int:
    """How many of the first characters fit."""
    for count, character in enumerate(words):
        width -= size * _advance(character)
        if width < 0:
            return count
    return len(words)


def paragraph(
    words: str, width: float, colour: str = palette.MUTED, size: float = LETTERING
) -> Canvas:
    lines = wrapped(words, width, size)
    canvas = Canvas(width, len(lines) * size * LINE_SPACING)
    for number, line in enumerate(lines):
        canvas.text(line, 0, (number + 0.5) * size * LINE_SPACING, colour, size=size)
    return canvas
