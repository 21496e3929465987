"""IAM-OnDB whiteboard recordings (Liwicki and Bunke 2005)."""

import numpy as np
from lxml import etree

from core.errors import InputError
from core.formats.limits import check_points
from core.formats.markup import Element
from core.formats.recording import Recording
from core.ink.details import Details

_NAMES = ("x", "y", "time")
_COLUMNS = [etree.XPath(f"StrokeSet/Stroke/Point/@{name}", smart_strings=False) for name in _NAMES]


def read_iam(root: Element) -> list[Recording]:
    sizes = [len(stroke) for stroke in root.iterfind("StrokeSet/Stroke")]
    check_points(sum(sizes))
    if not sum(sizes):
        raise InputError("InkTrace finds no pen strokes in it.")
    x, y, time = (np.array(column(root), dtype=float) for column in _COLUMNS)
    if not len(x) == len(y) == sum(sizes) or len(time) not in (0, len(x)):
        raise InputError("some of its points lack x, y or time.")
    form = root.find("General/Form")
    labels = {} if form is None else form.attrib
    return [
        Recording(
            format="IAM-OnDB",
            x=x,
            y=y,
            y_axis="down",
            trace=np.repeat(np.arange(len(sizes), dtype=float), sizes),
            time=time if len(time) else None,
            tick=1.0,
            unused=[
                name for name in root.find("StrokeSet/Stroke/Point").attrib if name not in _NAMES
            ],
            writer=labels.get("writerID", ""),
            details=Details(document=labels.get("id", "")),
        )
    ]
