"""Ink drawn in Word, PowerPoint and Excel, which store it as InkML parts."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.formats.archive import Archive
from core.formats.inkml.document import OnlyHighlighterError, highlighter_note, read_inkml
from core.formats.limits import check_samples, check_size
from core.formats.markup import Element, parse_xml
from core.formats.recording import Recording, join_recordings
from core.ink.parameters import RESIZED
from core.ink.sample import Floats

_INK_PART = re.compile(r"\w+/ink/[^/]+\.xml")
_HOST_PART = re.compile(
    r"word/(document|header\d+|footer\d+)\.xml|ppt/slides/slide\d+\.xml|xl/drawings/drawing\d+\.xml"
)
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_EMU_A_MM = 36_000
_ROTATION_A_DEGREE = 60_000
_THIN_MM = 2.0
"""Across a thinner piece, its frame shows the width of the pen and not a scale."""


@dataclass(frozen=True)
class _Frame:
    """The box that a piece of ink fills, in millimetres."""

    size: Floats
    """Zero where the document does not say."""
    to_page: Floats
    """The 3 by 3 matrix from the box, with its top left corner at (0, 0), to the page."""


def ink_parts(archive: Archive) -> list[str]:
    return [name for name in archive.names() if _INK_PART.fullmatch(name)]


def read_office_ink(archive: Archive) -> list[Recording]:
    """Each part has its own origin, so parts are joined only where the document places them."""
    names = ink_parts(archive)
    check_size(sum(map(archive.size, names)))
    parts, marks = {}, 0
    for name in names:
        root = parse_xml(archive.read(name))
        if traces := root.findall(".//{*}trace"):
            try:
                parts[name] = read_inkml([root])
            except OnlyHighlighterError:
                marks += len(traces)
    if marks and not parts:
        raise OnlyHighlighterError("all its ink was made with a highlighter.")
    recordings = []
    for page in _pages(archive) if len(parts) > 1 else ():
        frames = {n: frame for n, frame in page.items() if n in parts and parts[n].unit == "mm"}
        if len(frames) > 1:
            recordings.append(_assembled([(parts.pop(n), frame) for n, frame in frames.items()]))
    recordings += parts.values()
    check_samples(len(recordings))
    for recording in recordings:
        recording.format = "InkML in Office"
        recording.notes += [highlighter_note(marks)] if marks else []
        recording.notes.append("The size is as drawn; the document may show it resized.")
    return recordings


def _assembled(placed: list[tuple[Recording, _Frame]]) -> Recording:
    """The pieces as the document shows them, less any resizing or turning of the largest."""
    extents = np.array([[np.ptp(part.x), np.ptp(part.y)] for part, _ in placed])
    sizes = np.array([frame.size for _, frame in placed])
    measurable = (extents > _THIN_MM) & (sizes > 0)
    scales = np.where(measurable, sizes / extents, np.nan)
    order = np.argsort(-np.hypot(*extents.T), kind="stable")
    usual = np.array([next(iter(s[np.isfinite(s)]), np.nan) for s in scales[order].T])
    usual = np.nan_to_num(np.where(np.isnan(usual), usual[::-1], usual), nan=1.0)
    usual[np.abs(usual - 1) <= RESIZED] = 1
    scales = np.where(np.abs(scales / usual - 1) > RESIZED, scales, usual)
    shown = [
        frame.to_page @ np.diag([*scale, 1])
        for (_, frame), scale in zip(placed, scales, strict=True)
    ]
    undo = np.linalg.inv(shown[order[0]][:2, :2])
    for (part, _), matrix in zip(placed, shown, strict=True):
        own = np.array([part.x - np.min(part.x), part.y - np.min(part.y), np.ones(len(part.x))])
        part.x, part.y = undo @ (matrix @ own)[:2]
    whole = join_recordings([part for part, _ in placed])
    whole.notes.append(f"{len(placed)} pieces of ink were put where the document places them.")
    if not all(np.allclose(undo @ matrix[:2, :2], np.eye(2), atol=RESIZED) for matrix in shown):
        whole.notes.append(
            "Some pieces were resized or turned on their own, and are read as shown."
        )
    return whole


def _pages(archive: Archive) -> Iterator[dict[str, _Frame]]:
    """The parts that share an origin: those of a slide, a sheet, or a paragraph in Word."""
    names = set(archive.names())
    hosts = [name for name in archive.names() if _HOST_PART.fullmatch(name)]
    check_size(sum(map(archive.size, hosts)))
    for host in hosts:
        folder, leaf = posixpath.split(host)
        if (relations := f"{folder}/_rels/{leaf}.rels") not in names:
            continue
        targets = {
            entry.get("Id"): posixpath.normpath(posixpath.join(folder, entry.get("Target", "")))
            for entry in parse_xml(archive.read(relations))
        }
        pages: dict[object, dict[str, _Frame]] = {}
        for content in parse_xml(archive.read(host)).iter("{*}contentPart"):
            if content.get(_RELATION) in targets and (placed := _placed(content)):
                origin, frame = placed
                pages.setdefault(origin, {})[targets[content.get(_RELATION)].lstrip("/")] = frame
        yield from pages.values()


def _placed(content: Element) -> tuple[object, _Frame] | None:
    """What the piece's position is counted from, and its frame."""
    own = content.find("{*}xfrm")
    anchor = next(content.iterancestors("{*}anchor", "{*}inline"), None)
    if own is None and anchor is None:
        return None
    size = _pair(anchor, "extent") if own is None else _pair(own, "ext")
    matrix = np.eye(3) if own is None else _transform(own)
    for group in content.iterancestors():
        if (transform := group.find("{*}grpSpPr/{*}xfrm")) is not None:
            matrix = _transform(transform) @ matrix
    if anchor is None:
        return None, _Frame(size, matrix)
    positions = [anchor.find(f"{{*}}position{axis}") for axis in "HV"]
    offsets = [None if p is None else p.findtext("{*}posOffset") for p in positions]
    if not all(offsets):  # in the line of text, or aligned: only its own group is placed
        return anchor, _Frame(size, matrix)
    origin = (next(anchor.iterancestors("{*}p"), None), *(p.get("relativeFrom") for p in positions))
    return origin, _Frame(size, _shift(np.array(offsets, float) / _EMU_A_MM) @ matrix)


def _transform(xfrm: Element) -> Floats:
    """In DrawingML, a group's children are fitted to its box, which is flipped and turned."""
    size, inner = _pair(xfrm, "ext"), _pair(xfrm, "chExt")
    scale = np.where((size > 0) & (inner > 0), size / inner, 1)
    flips = [-1 if xfrm.get(name) in ("1", "true") else 1 for name in ("flipH", "flipV")]
    angle = np.radians(float(xfrm.get("rot", 0)) / _ROTATION_A_DEGREE)
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ np.diag([*flips, 1])
    fit = np.diag([*scale, 1]) @ _shift(-_pair(xfrm, "chOff"))
    return _shift(_pair(xfrm, "off") + size / 2) @ turn @ _shift(-size / 2) @ fit


def _pair(parent: Element, name: str) -> Floats:
    """A position or an extent in millimetres, or zeros."""
    child = parent.find(f"{{*}}{name}")
    given = {} if child is None else child.attrib
    return np.array([float(given.get(a, given.get(f"c{a}", 0))) for a in "xy"]) / _EMU_A_MM


def _shift(by: Floats) -> Floats:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])
