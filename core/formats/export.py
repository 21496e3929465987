"""A sample as CSV or InkML. Reading either gives the same points, unit and channels."""

from collections.abc import Callable

import numpy as np
from lxml import etree

from core.ink.sample import Sample

_INKML = "http://www.w3.org/2003/InkML"
_CHANNELS = {
    "x": ("X", ""),
    "y": ("Y", ""),
    "time": ("T", "s"),
    "pressure": ("F", ""),
    "azimuth": ("OA", "deg"),
    "altitude": ("OE", "deg"),
}


def to_csv(sample: Sample) -> bytes:
    """One row a point, with y upwards and the units in the header."""
    columns = {"stroke": sample.stroke + 1, "contact": sample.contact.astype(int)}
    for name in sample.channels:
        unit = _unit(sample, name)
        columns[f"{name}_{unit}" if unit else name] = getattr(sample, name)
    if not sample.pauses_measured:
        columns["pauses_measured"] = np.zeros(len(sample), int)
    rows = zip(*(_texts(values) for values in columns.values()), strict=True)
    return "".join(",".join(row) + "\r\n" for row in (list(columns), *rows)).encode()


def to_inkml(sample: Sample) -> bytes:
    """One trace for each stroke and for each path in the air, with y downwards."""
    ink = etree.Element(f"{{{_INKML}}}ink", nsmap={None: _INKML})

    def add(
        parent: etree._Element, tag: str, text: str | None = None, **attributes: str
    ) -> etree._Element:
        element = etree.SubElement(parent, f"{{{_INKML}}}{tag}", attributes)
        element.text = text
        return element

    if sample.sha256:
        add(ink, "annotation", sample.sha256, type="sourceSha256")
    if not sample.pauses_measured:
        add(ink, "annotation", "unmeasured", type="pauses")
    if sample.y_assumed:
        add(ink, "annotation", "assumed", type="yDirection")
    trace_format = add(add(ink, "context"), "traceFormat")
    for name in sample.channels:
        unit = _unit(sample, name) or "dev"
        add(trace_format, "channel", name=_CHANNELS[name][0], type="double", units=unit)

    columns = [_texts(0 - sample.y if n == "y" else getattr(sample, n)) for n in sample.channels]
    points = [" ".join(point) for point in zip(*columns, strict=True)]
    breaks = np.flatnonzero(np.diff(sample.stroke) | np.diff(sample.contact)) + 1
    for start, stop in zip((0, *breaks), (*breaks, len(sample)), strict=True):
        state = "penDown" if sample.contact[start] else "penUp"
        add(ink, "trace", ", ".join(points[start:stop]), type=state)
    return etree.tostring(ink, xml_declaration=True, encoding="UTF-8", pretty_print=True)


EXPORTERS: dict[str, Callable[[Sample], bytes]] = {".csv": to_csv, ".inkml": to_inkml}


def _unit(sample: Sample, channel: str) -> str:
    if channel in ("x", "y"):
        return "" if sample.unit == "device" else sample.unit
    return _CHANNELS[channel][1]


def _texts(values: np.ndarray) -> list[str]:
    """The shortest text that reads back as the same number."""
    return [repr(value).removesuffix(".0") for value in values.tolist()]
