"""Ink drawn in Word, PowerPoint and Excel, which store it as InkML parts."""

import posixpath
import re
from collections.abc import Iterator

import numpy as np

from core.formats.archive import Archive
from core.formats.inkml.document import read_inkml
from core.formats.limits import check_samples, check_size
from core.formats.markup import Element, parse_xml
from core.formats.recording import Recording, join_recordings

_INK_PART = re.compile(r"\w+/ink/[^/]+\.xml")
_HOST_PART = re.compile(r"word/document\.xml|ppt/slides/slide\d+\.xml|xl/drawings/drawing\d+\.xml")
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_EMU_A_MM = 36_000

Placed = dict[str, tuple[float, float]]
"""Parts that share a frame, each with its top left corner in millimetres."""


def read_office_ink(archive: Archive) -> list[Recording]:
    """Each part has its own origin, so parts are joined only where the document places them."""
    names = [name for name in archive.names() if _INK_PART.fullmatch(name)]
    check_size(sum(map(archive.size, names)))
    roots = {name: parse_xml(archive.read(name)) for name in names}
    parts = {
        name: read_inkml([root])
        for name, root in roots.items()
        if root.find(".//{*}trace") is not None
    }
    recordings = []
    for frame in _frames(archive) if len(parts) > 1 else ():
        corners = {n: c for n, c in frame.items() if n in parts and parts[n].unit == "mm"}
        if len(corners) > 1:
            recordings.append(_assembled([(parts.pop(n), corner) for n, corner in corners.items()]))
    recordings += parts.values()
    check_samples(len(recordings))
    for recording in recordings:
        recording.format = "InkML in Office"
        recording.notes.append("The size is as drawn; the document may show it resized.")
    return recordings


def _assembled(placed: list[tuple[Recording, tuple[float, float]]]) -> Recording:
    for part, (left, top) in placed:
        part.x, part.y = part.x - np.min(part.x) + left, part.y - np.min(part.y) + top
    whole = join_recordings([part for part, _ in placed])
    whole.notes.append(f"{len(placed)} pieces of ink were put where the document places them.")
    return whole


def _frames(archive: Archive) -> Iterator[Placed]:
    """A slide or a sheet is one frame. In Word, each paragraph that anchors ink is one."""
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
        frames: dict[Element | None, Placed] = {}
        for content in parse_xml(archive.read(host)).iter("{*}contentPart"):
            if (corner := _corner(content)) and content.get(_RELATION) in targets:
                paragraph = next(content.iterancestors("{*}p"), None)
                frames.setdefault(paragraph, {})[targets[content.get(_RELATION)].lstrip("/")] = (
                    corner
                )
        yield from frames.values()


def _corner(content: Element) -> tuple[float, float] | None:
    if (anchor := next(content.iterancestors("{*}anchor", "{*}inline"), None)) is not None:
        left, top = (anchor.findtext(f"{{*}}position{axis}/{{*}}posOffset") for axis in "HV")
    elif (offset := content.find("{*}xfrm/{*}off")) is not None:
        left, top = offset.get("x"), offset.get("y")
    else:
        return None
    return (float(left) / _EMU_A_MM, float(top) / _EMU_A_MM) if left and top else None
