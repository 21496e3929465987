"""Drawings as files. Typst renders PNG and PDF from the SVG."""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import typst
from PIL import Image

from core.charts.animation import replay_gif
from core.charts.sheet import WIDTH, Sheet
from core.charts.svg import Drawing, font_file
from core.errors import InputError

DPI = 300
MOST_PIXELS = 85_000_000
TOO_LARGE = "This sheet is too large for one picture. Save it as PDF or SVG."
PAGE_HEIGHT = 255.0
"""The millimetres of a drawing that fit on A4 and on Letter paper."""

MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
    "gif": "image/gif",
}

WIDEST = 400.0
"""Millimetres, as on A3 paper. Larger writing is not drawn at true size."""
_A4 = (210.0, 297.0)
_PAGES = b"""
#for (svg, width, height, paper, top) in json(bytes(sys.inputs.pages)) {
  page(width: paper.at(0) * 1mm, height: paper.at(1) * 1mm, margin: 0mm, fill: white, place(
    dx: (paper.at(0) - width) / 2 * 1mm,
    dy: top * 1mm,
    image(bytes(svg), format: "svg", width: width * 1mm, height: height * 1mm),
  ))
}
"""


@cache
def fonts(*, system_fonts: bool) -> typst.Fonts:
    """The machine's own fonts join only when needed, so most documents are alike everywhere."""
    return typst.Fonts(system_fonts, True, [str(font_file().parent)])


def saved(sheet: Sheet, suffix: str) -> bytes:
    """The file for one of `MEDIA_TYPES`. A PDF has as many pages as it needs."""
    if suffix == "pdf":
        return pdf(sheet.pages(WIDTH, PAGE_HEIGHT, WIDEST))
    if suffix == "gif":
        return replay_gif(replace(sheet, profiles=(), trends=()).drawing(), pixels)
    drawing = sheet.drawing(WIDTH, WIDEST)
    return png(drawing) if suffix == "png" else drawing.svg.encode()


def fits_a_picture(width: float, height: float, dpi: float = DPI) -> bool:
    """For a drawing of these millimetres."""
    return width * height * (dpi / 25.4) ** 2 <= MOST_PIXELS


def pixels(drawing: Drawing, dpi: float) -> Image.Image:
    """The drawing as a picture."""
    if not fits_a_picture(drawing.width, drawing.height, dpi):
        raise InputError(TOO_LARGE)
    page = (drawing.svg, drawing.width, drawing.height, (drawing.width, drawing.height), 0)
    rendered = _compile([page], format="png", ppi=dpi)
    return Image.open(io.BytesIO(rendered), formats=["PNG"]).convert("RGB")


def png(drawing: Drawing, dpi: float = DPI) -> bytes:
    """States its resolution, so that it prints at the drawing's size."""
    out = io.BytesIO()
    pixels(drawing, dpi).save(out, "PNG", dpi=(dpi, dpi), compress_level=3)
    return out.getvalue()


def pdf(pages: Sequence[Drawing]) -> bytes:
    """Each drawing at its own size, on A4 paper or on as much as it needs."""
    paper = (
        max(_A4[0], *(page.width + 20 for page in pages)),
        max(_A4[1], *(page.height + 24 for page in pages)),
    )
    return _compile([(p.svg, p.width, p.height, paper, 12) for p in pages], format="pdf")


def _compile(pages: Sequence[tuple[Any, ...]], **options: Any) -> bytes:
    text = json.dumps(pages, ensure_ascii=False)
    book = fonts(system_fonts=not text.isascii())
    return typst.compile(_PAGES, font_paths=book, sys_inputs={"pages": text}, **options)
