"""Cautions that hold for any kind of writing. Each function gives one caution, or None."""

from collections.abc import Collection, Sequence
from datetime import date

import numpy as np

from core.ink.details import Writing
from core.ink.sample import OPTIONAL_CHANNELS, Sample
from core.matching.devices import DeviceJudgement
from core.results import Caution

YEARS_APART = 2.0
COPY_RESIDUAL = 0.004
"""Of the writing's radius. A hand cannot repeat itself point for point so closely."""
FEWEST_POINTS_OF_A_COPY = 12
_COPIED_STROKES = 4


def shared_cautions(
    questioned: Sequence[Writing],
    known: Collection[Writing],
    devices: DeviceJudgement,
    *,
    references_wanted: int,
    unused: Collection[Writing] = (),
) -> list[Caution]:
    """All of the cautions here but `little_ink`, whose measure depends on the kind."""
    found = (
        copy_among_known(questioned, [*known, *unused]),
        few_references(len(known), references_wanted),
        different_devices(devices),
        different_channels(questioned, known, devices),
        years_apart(questioned, known),
        request_writing_only(known),
    )
    return [caution for caution in found if caution]


def copy_among_known(questioned: Sequence[Writing], known: Collection[Writing]) -> Caution | None:
    pairs = [(a.sample, b.sample) for a in questioned for b in known]
    # One file may hold several samples, so its hash alone does not make two of them one.
    if any(a.sha256 and a.sha256 == b.sha256 and np.isin(a.x, b.x).all() for a, b in pairs):
        found = "The questioned file is itself among the known samples."
    elif any(is_copy(a, b) for a, b in pairs):
        found = "The questioned writing is a copy of a known sample, perhaps moved or rescaled."
    elif any(_holds_middle_of(a, b) or _holds_middle_of(b, a) for a, b in pairs):
        found = "Strokes of the questioned writing repeat those of a known sample point for point."
    else:
        return None
    return Caution("copy", f"{found} The match says nothing about who put it on the document.")


def is_copy(a: Sample, b: Sample) -> bool:
    """Whether moving, scaling, turning or mirroring lays each point of `a` on its own in `b`."""
    points = np.count_nonzero(a.contact)
    if points != np.count_nonzero(b.contact) or points < FEWEST_POINTS_OF_A_COPY:
        return False
    first, second = (np.column_stack((s.x, s.y))[s.contact] for s in (a, b))
    first, second = first - first.mean(axis=0), second - second.mean(axis=0)
    residual = second - first @ np.linalg.lstsq(first, second, rcond=None)[0]
    return bool(np.linalg.norm(residual) < COPY_RESIDUAL * np.linalg.norm(second))


def _holds_middle_of(whole: Sample, part: Sample) -> bool:
    """Finds a line that was cut from a page, or a copy whose ends were trimmed."""
    first = (part.stroke_count - _COPIED_STROKES) // 2
    if first < 1 or whole.stroke_count < _COPIED_STROKES:
        return False

    def strokes(sample: Sample, start: int) -> Sample:
        return sample.subset((sample.stroke >= start) & (sample.stroke < start + _COPIED_STROKES))

    counts, wanted = (np.bincount(s.stroke[s.contact]).tolist() for s in (whole, part))
    wanted = wanted[first : first + _COPIED_STROKES]
    return sum(wanted) >= _COPIED_STROKES * FEWEST_POINTS_OF_A_COPY and any(
        is_copy(strokes(part, first), strokes(whole, start))
        for start, count in enumerate(counts)
        if count == wanted[0] and counts[start : start + _COPIED_STROKES] == wanted
    )


def little_ink(amount: float, wanted: float, unit: str) -> Caution | None:
    if amount >= wanted:
        return None
    return Caution(
        "little_ink",
        f"There is little questioned writing: {amount:.2g} {unit}, where {wanted:g} or more are "
        "wanted. Short writing is easily imitated and often alike by chance.",
    )


def few_references(count: int, wanted: int) -> Caution | None:
    if count >= wanted:
        return None
    samples = "1 known sample" if count == 1 else f"{count} known samples"
    return Caution(
        "few_references",
        f"The comparison rests on {samples}. It takes {wanted} or more to show how much a writer "
        "varies.",
    )


def different_devices(devices: DeviceJudgement) -> Caution | None:
    if devices.same:
        return None
    return Caution(
        "different_devices",
        f"The questioned and known writing are taken to come from different devices: "
        f"{devices.reason}. Pressure and pen angles were left out, and the ratio is bounded.",
    )


def different_channels(
    questioned: Sequence[Writing], known: Collection[Writing], devices: DeviceJudgement
) -> Caution | None:
    """Across devices, pressure and angles are left out anyway, and that caution says so."""
    compared = OPTIONAL_CHANNELS if devices.same else ("time",)
    recorded = [writing.sample.channels for writing in (*questioned, *known)]
    uneven = [c for c in compared if len({c in channels for channels in recorded}) > 1]
    if not uneven:
        return None
    return Caution(
        "different_channels",
        f"Not every sample records {' or '.join(uneven)}, so that could not be compared.",
    )


def years_apart(questioned: Sequence[Writing], known: Collection[Writing]) -> Caution | None:
    days = [abs((a - b).days) for a in _dates(questioned) for b in _dates(known)]
    if not days or (years := min(days) / 365.25) < YEARS_APART:
        return None
    return Caution(
        "years_apart",
        f"The nearest dated known sample is {years:.0f} years from the questioned writing. "
        "Handwriting changes over time, so differences may not mean another writer.",
    )


def request_writing_only(known: Collection[Writing]) -> Caution | None:
    if {writing.details.origin for writing in known} != {"request"}:
        return None
    return Caution(
        "request_only",
        "All of the known writing was made on request. It may be guarded or disguised, and "
        "usually varies less than everyday writing.",
    )


def _dates(writings: Collection[Writing]) -> list[date]:
    return [date.fromisoformat(w.details.date) for w in writings if w.details.date]
