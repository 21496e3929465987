"""The checks that hold for any kind of writing. Each gives one caution, or None."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from core.evidence.method import Material
from core.evidence.parameters import YEARS_APART
from core.ink.details import Writing
from core.ink.sample import OPTIONAL_CHANNELS
from core.matching.copies import holds_middle_of, is_copy
from core.results import Caution


def copy_among_known(material: Material) -> Caution | None:
    """The questioned recording repeats a known one, whether or not that one was used."""
    known = [*material.used.values(), *material.unused.values()]
    pairs = [(a.sample, b.sample) for a in material.questioned for b in known]
    # One file may hold several samples, so its hash alone does not make two of them one.
    if any(a.sha256 and a.sha256 == b.sha256 and np.isin(a.x, b.x).all() for a, b in pairs):
        found = "The questioned file is itself among the known samples."
    elif any(is_copy(a, b) for a, b in pairs):
        found = "The questioned writing is a copy of a known sample, perhaps moved or rescaled."
    elif any(holds_middle_of(a, b) or holds_middle_of(b, a) for a, b in pairs):
        found = "Strokes of the questioned writing repeat those of a known sample point for point."
    else:
        return None
    return Caution("copy", f"{found} The match says nothing about who put it on the document.")


def little_ink(amount: float, wanted: float, unit: str) -> Caution | None:
    """The caution for a method's own check, since each kind measures the amount in its own way."""
    if amount >= wanted:
        return None
    return Caution(
        "little_ink",
        f"There is little questioned writing: {amount:.2g} {unit}, where {wanted:g} or more are "
        "wanted. Short writing is easily imitated and often alike by chance.",
    )


def different_devices(material: Material) -> Caution | None:
    """The two sides are taken to come from different devices."""
    devices = material.devices
    if devices.same:
        return None
    return Caution(
        "different_devices",
        "The questioned and known writing are taken to come from different devices: "
        f"{devices.reason}. Pressure and pen angles were left out, and any ratio is kept closer to "
        "1.",
    )


def different_channels(material: Material) -> Caution | None:
    """Some samples lack a channel that others record."""
    # Across devices, pressure and angles are left out anyway, and that caution says so.
    compared = OPTIONAL_CHANNELS if material.devices.same else ("time",)
    recorded = [w.sample.channels for w in (*material.questioned, *material.used.values())]
    uneven = [c for c in compared if len({c in channels for channels in recorded}) > 1]
    if not uneven:
        return None
    return Caution(
        "different_channels",
        f"Not every sample records {' or '.join(uneven)}, so that could not be compared.",
    )


def years_apart(material: Material) -> Caution | None:
    """No dated known sample is from about the time of the questioned writing."""
    known = _dates(material.used.values())
    days = [abs((a - b).days) for a in _dates(material.questioned) for b in known]
    if not days or (years := min(days) / 365.25) < YEARS_APART:
        return None
    return Caution(
        "years_apart",
        f"The nearest dated known sample is {years:.0f} years from the questioned writing. "
        "Handwriting changes over time, so differences may not mean another writer.",
    )


def request_writing_only(material: Material) -> Caution | None:
    """None of the known writing was collected from everyday life."""
    if {writing.details.origin for writing in material.used.values()} != {"request"}:
        return None
    return Caution(
        "request_only",
        "All of the known writing was made on request. It may be guarded or disguised, and "
        "usually varies less than everyday writing.",
    )


def _dates(writings: Iterable[Writing]) -> list[date]:
    return [date.fromisoformat(w.details.date) for w in writings if w.details.date]


SHARED_CHECKS = (
    copy_among_known,
    different_devices,
    different_channels,
    years_apart,
    request_writing_only,
)
