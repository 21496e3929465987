"""Whether the gallery gives its writers away by something other than their handwriting.

Each circumstance is put to the engines' own test: hold samples out, then name their writer from
the references that share the device, or that lie nearest in time.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from core.evaluation.metrics import percent
from core.evaluation.splits import Split, held_out_folds
from core.ink.gallery import Gallery
from core.matching.devices import Device

Verdict = Literal["leak", "caution", "clear", "unknown"]

MOST_WRITERS = 200
MOST_SAMPLES_EACH = 30
LEAST_CLOCK_S = 60.0
"""A clock that reads less at the first contact began with the recording, and tells no time."""

_WHY_IT_MATTERS = {
    "device": "InkTrace may be recognising devices, so these error rates may be too good.",
    "capture time": (
        "InkTrace does not use it, but whatever belongs to a sitting (pen, posture, mood) is tied "
        "to the writer, so these error rates may be too good."
    ),
}


@dataclass(frozen=True)
class LeakCheck:
    subject: str
    verdict: Verdict
    message: str


@dataclass(frozen=True)
class Guess:
    """Shares of held-out samples whose writer is named correctly, ties shared out."""

    right: float
    chance: float
    samples: int

    @property
    def verdict(self) -> Verdict:
        noise = np.sqrt(self.chance * (1 - self.chance) / self.samples)
        if self.right >= 0.9 and self.chance <= 0.5:
            return "leak"
        if self.right < max(1.5 * self.chance, self.chance + 3 * noise):
            return "clear"
        return "leak" if self.right >= 0.5 else "caution"


def leak_checks(gallery: Gallery) -> tuple[LeakCheck, ...]:
    table = _examined_rows(gallery.table)
    split = held_out_folds(table)
    writings = gallery.references(table.index.tolist()).values()
    clock = pd.Series([w.sample.clock_start for w in writings], table.index, dtype=float)
    clock = clock[clock > LEAST_CLOCK_S]
    dates = pd.to_datetime(table["date"], format="ISO8601", errors="coerce")
    days = (dates - pd.Timestamp(0)) / pd.Timedelta(days=1)
    devices = pd.Series(_device_labels([Device.of(w) for w in writings]), table.index)
    times = [guess(table["writer"], when.dropna(), split, nearest=True) for when in (clock, days)]
    best_time = max(filter(None, times), key=lambda g: g.right - g.chance, default=None)
    return (
        _session_check(gallery.table),
        _worded("capture time", best_time),
        _worded("device", guess(table["writer"], devices, split, nearest=False)),
    )


def guess(writers: pd.Series, values: pd.Series, split: Split, *, nearest: bool) -> Guess | None:
    """Name held-out samples' writers from `values` alone; None where none can be tried."""
    right, chance = [], []
    for fold in split.folds:
        held = values.index.isin(fold)
        known = pd.DataFrame({"writer": writers[values.index], "value": values})[~held]
        if not held.any() or known["writer"].nunique() < 2:
            continue
        asked = values[held].to_numpy()
        if nearest:
            asked = _nearest(np.unique(known["value"]), asked)
        suspects = known.groupby("value")["writer"].agg(frozenset).to_dict()
        everyone = frozenset(known["writer"])
        for writer, value in zip(writers[values.index[held]], asked, strict=True):
            named = suspects.get(value, everyone)
            right.append((writer in named) / len(named))
            chance.append(1 / len(everyone))
    return Guess(float(np.mean(right)), float(np.mean(chance)), len(right)) if right else None


def _examined_rows(table: pd.DataFrame) -> pd.DataFrame:
    """A seeded choice of writers and samples, which bounds the work on a large gallery."""
    known = table[~table["simulation"].astype(bool)].sample(frac=1, random_state=0)
    chosen = known[known["writer"].isin(known["writer"].unique()[:MOST_WRITERS])]
    return chosen.groupby("writer", sort=False).head(MOST_SAMPLES_EACH).sort_index()


def _nearest(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    return known[np.searchsorted((known[:-1] + known[1:]) / 2, asked)]


def _device_labels(devices: list[Device]) -> list[str]:
    """One label for the devices that casework would take to be the same."""
    unnamed: list[Device] = []

    def label(device: Device) -> str:
        alike = next((kind for kind in unnamed if not device.difference(kind)), None)
        if alike is None:
            unnamed.append(device)
        return repr(alike or device)

    return [device.name or label(device) for device in devices]


def _session_check(table: pd.DataFrame) -> LeakCheck:
    if not held_out_folds(table).one_session:
        message = "Each tested sample comes from another session than its writer's references."
        return LeakCheck("session", "clear", message)
    return LeakCheck(
        "session",
        "leak",
        "The gallery has only one session for most writers, as far as it states. Error rates "
        "within one sitting are too good, and ratios that rest on them stop at 100. Enrol writing "
        "from a second day, and state its session.",
    )


def _worded(subject: str, found: Guess | None) -> LeakCheck:
    if found is None:
        return LeakCheck(subject, "unknown", f"Too few samples state their {subject} to check it.")
    figures = (
        f"it names the writer of {percent(found.right)} of {found.samples:,} held-out samples, "
        f"where guessing would name {percent(found.chance)}."
    )
    finding = {
        "leak": f"alone identifies the writers: {figures} {_WHY_IT_MATTERS[subject]}",
        "caution": f"alone narrows the writers down: {figures} {_WHY_IT_MATTERS[subject]}",
        "clear": f"alone does not identify the writers: {figures}",
    }[found.verdict]
    return LeakCheck(subject, found.verdict, f"{subject.capitalize()} {finding}")
