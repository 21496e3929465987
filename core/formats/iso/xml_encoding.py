"""ISO/IEC 19794-7 as XML (2014, Amendment 1), and binary records in a CBEFF envelope."""

import base64

import numpy as np

from core.errors import InputError
from core.formats.iso.binary import read_iso
from core.formats.iso.channels import to_recording
from core.formats.limits import check_points, check_samples
from core.formats.markup import Element, local_name
from core.formats.recording import Recording
from core.formats.unreadable import why_unreadable

_VALUES = {
    "X": "X",
    "Y": "Y",
    "Z": "Z",
    "TimeChannel": "T",
    "TChannel": "T",
    "DTChannel": "DT",
    "FChannel": "F",
    "SChannel": "S",
    "TiltAlongX": "TX",
    "TiltAlongY": "TY",
    "PenAzimuth": "A",
    "PenElevation": "E",
}
_DESCRIBED = {
    "PenTipCoord": ("X", "Y"),
    "PenTipOrientation": ("TX", "TY", "A", "E"),
    "Time": ("T",),
}
_SWITCH = {"true": "1", "false": "0"}


def read_cbeff(root: Element) -> list[Recording]:
    recordings = []
    for block in root.iter("{*}BDB"):
        data = base64.b64decode((block.text or "").encode())
        if reason := why_unreadable(data):
            raise InputError(f"inside its CBEFF envelope, {reason}")
        recordings += read_iso(data)
        check_samples(len(recordings))
    if not recordings:
        raise InputError("InkTrace finds no signature in its CBEFF envelope.")
    return recordings


def read_iso_xml(root: Element) -> list[Recording]:
    representations = list(root.iter("{*}Representation"))
    if not representations:
        raise InputError("InkTrace finds no signature in its ISO 19794-7 record.")
    check_samples(len(representations))
    return [_representation(element) for element in representations]


def _representation(element: Element) -> Recording:
    """Producers' inclusion fields contradict their points, so only the points are believed."""
    points = list(element.iter("{*}SamplePoint"))
    check_points(len(points))
    values = {}
    unused: dict[str, None] = {}
    for row, point in enumerate(points):
        for leaf in point.iterdescendants("*"):
            if text := (leaf.text or "").strip():
                name = _VALUES.get(local_name(leaf))
                if name is None:
                    unused[local_name(leaf)] = None
                    continue
                if name not in values:
                    values[name] = np.full(len(points), np.nan)
                values[name][row] = float(_SWITCH.get(text, text))
    scales: dict[str, float] = {}
    for scale in element.iter("{*}ScalingValue"):
        described = local_name(scale.getparent()).removesuffix("ChannelDescription")
        if (value := float(scale.text or 0)) > 0:
            scales |= dict.fromkeys(_DESCRIBED.get(described, (described,)), value)
    notes = []
    if "F" not in values and "Z" in values and np.count_nonzero(values["Z"] > 0) > len(points) / 2:
        values["F"] = values.pop("Z")
        notes.append("Z is above zero for most of the writing, so it was read as pressure.")
    recording = to_recording("ISO 19794-7 XML", values, scales, notes)
    recording.unused += unused
    return recording
