"""Score a question against every known writer, or against one by the standard of all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.ink.details import Writing
from core.ink.sample import Floats, Integers, Sample
from core.matching.text import copies
from core.matching.text.hands import Hands
from core.matching.text.model import INK, StyleModel
from core.matching.text.question import Question, Wording
from core.matching.text.terms import ANY_TEXT, PANEL_TERMS, SAME_TEXT, TERMS, Panel
from core.matching.text.yardstick import Yardstick, holders_needed
from core.remembered import remembered

COHORT = 100
"""How many holders of a text are always aligned. They set the standard for the rest."""
LEADERS = 20
"""How many of the best are aligned besides."""

_TEXTS_KEPT = 128


@dataclass(frozen=True, eq=False)
class Standard:
    """All that a question's scores take from the other writers."""

    yardstick: Yardstick
    centre: Floats
    wordings: Integers
    """Which of the question's texts enough writers have written. A row for each follows."""
    text_centres: Floats
    text_means: Floats
    levels: Integers

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = vars(self.yardstick) | {f.name: getattr(self, f.name) for f in fields(self)[1:]}
        return {f"standard.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Standard":
        yardstick = Yardstick(*(arrays[f"standard.{f.name}"] for f in fields(Yardstick)))
        return cls(yardstick, *(arrays[f"standard.{f.name}"] for f in fields(cls)[1:]))


@dataclass(frozen=True, eq=False)
class Known:
    """Known samples, one a row. Only those with a writer number of 0 or more count."""

    codes: Floats
    writers: Integers
    texts: NDArray[Any]
    devices: NDArray[Any]
    load: Callable[[Sequence[int]], list[Sample]]
    """By row."""

    @classmethod
    def of(cls, writings: Sequence[Writing], codes: Floats, writers: Integers) -> "Known":
        return cls(
            codes,
            np.where(codes[:, INK] > 0, writers, -1),
            np.array([writing.details.text for writing in writings], object),
            np.array([writing.details.device for writing in writings], object),
            lambda rows: [writings[row].sample for row in rows],
        )


class Roster:
    def __init__(
        self,
        model: StyleModel,
        known: Known,
        rows: Integers | None = None,
        standard: Standard | None = None,
    ) -> None:
        """The writers of the given rows, at least one; with `standard`, for its question alone."""
        self.model, self._known = model, known
        self._rows = np.flatnonzero(known.writers >= 0) if rows is None else rows
        self.writers, hands = self._merged(self._rows)
        centre = standard.centre if standard else None
        self.panel = Panel(model, hands, same_text=False, centre=centre)
        self._holders = remembered(self._find_holders, _TEXTS_KEPT)
        self._cohort = remembered(self._pack_cohort, _TEXTS_KEPT)

    def __len__(self) -> int:
        return len(self.writers)

    def search(self, question: Question) -> tuple[Standard, Floats]:
        """A row of terms for each of `writers`, and the standard that they set."""
        terms = self._any_text_terms(question)
        shared, found = [], []
        for index, wording in enumerate(question.wordings):
            holders = self._holders(wording.text)
            if holders and len(holders.places) >= holders_needed(len(self)):
                shared.append(index)
                found.append(self._first_pass(wording, holders, question.same_device))
        means = np.array([entry.means for entry in found]).reshape(-1, PANEL_TERMS + 1)
        _add_same_text(terms, found)
        standard = Standard(
            Yardstick.of(terms),
            self.panel.centre,
            np.array(shared, np.int64),
            np.array([entry.holders.panel.centre for entry in found]),
            means,
            np.array([entry.level for entry in found], np.int64),
        )
        # Aligning a leader may let another pass it, so go on until the best have all been aligned.
        while any(entry.pending.any() for entry in found):
            leaders = np.argsort(-standard.yardstick.scores(terms), kind="stable")[:LEADERS]
            if not sum(self._align(entry, leaders) for entry in found):
                break
            _add_same_text(terms, found)
        return standard, terms

    def weigh(self, question: Question, standard: Standard) -> Floats:
        """A row of terms for each of `writers`, in full, by the standard this roster was given."""
        terms = self._any_text_terms(question)
        found = []
        for row, index in enumerate(standard.wordings):
            wording = question.wordings[index]
            if holders := self._find_holders(wording.text, standard.text_centres[row]):
                entry = _SameText.of(wording, holders, question.same_device, standard.levels[row])
                entry.means = standard.text_means[row]
                self._align(entry, holders.places)
                found.append(entry)
        _add_same_text(terms, found, len(standard.wordings))
        return terms

    def _merged(self, rows: Integers) -> tuple[Integers, Hands]:
        writers, hand_of = np.unique(self._known.writers[rows], return_inverse=True)
        names = self._known.devices[rows].tolist()
        return writers, Hands.merge(self.model, self._known.codes, rows, hand_of, names)

    def _any_text_terms(self, question: Question) -> Floats:
        terms = np.full((len(self), TERMS), np.nan)
        terms[:, ANY_TEXT] = self.panel.terms(question.hand, question.same_device)
        return terms

    def _find_holders(self, text: str, centre: Floats | None = None) -> "_Holders | None":
        rows = self._rows[self._known.texts[self._rows] == text]
        if not len(rows):
            return None
        writers, hands = self._merged(rows)
        panel = Panel(self.model, hands, same_text=True, centre=centre)
        return _Holders(np.searchsorted(self.writers, writers), rows, panel)

    def _first_pass(self, wording: Wording, holders: "_Holders", same: bool | None) -> "_SameText":
        entry = _SameText.of(wording, holders, same)
        if entry.level != copies.UNALIGNED:
            chosen, cohort = self._cohort(wording.text, entry.level)
            entry.record(chosen, cohort.likeness(wording.samples))
        counts = np.isfinite(entry.terms).sum(axis=0)
        entry.means = np.nansum(entry.terms, axis=0) / np.where(counts > 1, counts, np.nan)
        return entry

    def _pack_cohort(self, text: str, level: int) -> tuple[Integers, copies.Copies]:
        holders = self._holders(text)
        assert holders
        count = len(holders.places)
        chosen = np.unique(np.linspace(0, count - 1, min(count, COHORT)).astype(int))
        return chosen, self._copies(holders, chosen, level)

    def _copies(self, holders: "_Holders", chosen: Integers, level: int) -> copies.Copies:
        writers = self._known.writers[holders.rows]
        rows = [
            holders.rows[writers == writer][-copies.COPIES_ALIGNED :].tolist()
            for writer in self.writers[holders.places[chosen]]
        ]
        samples = iter(self._known.load([row for own in rows for row in own]))
        return copies.Copies([[next(samples) for _ in own] for own in rows], level)

    def _align(self, entry: "_SameText", places: Integers) -> int:
        """Align those of these writers who await it, and say how many they were."""
        chosen = np.flatnonzero(entry.pending & np.isin(entry.holders.places, places))
        if len(chosen):
            packed = self._copies(entry.holders, chosen, entry.level)
            entry.record(chosen, packed.likeness(entry.wording.samples))
        return len(chosen)


@dataclass(frozen=True, eq=False)
class _Holders:
    """The writers who have written one text."""

    places: Integers
    """In the roster."""
    rows: Integers
    panel: Panel


@dataclass(eq=False)
class _SameText:
    """One wording's terms against its holders, filled in as they are aligned."""

    wording: Wording
    holders: _Holders
    terms: Floats
    level: int
    pending: NDArray[np.bool_]
    means: Floats

    @classmethod
    def of(
        cls, wording: Wording, holders: _Holders, same: bool | None, level: int | None = None
    ) -> "_SameText":
        terms = np.full((len(holders.places), PANEL_TERMS + 1), np.nan)
        terms[:, :-1] = holders.panel.terms(wording.hand, same)
        level = copies.choose_level(wording.samples, terms) if level is None else level
        pending = copies.comparable_at(level, terms) & (level != copies.UNALIGNED)
        return cls(wording, holders, terms, level, pending, np.zeros(PANEL_TERMS + 1))

    def record(self, chosen: Integers, likeness: Floats) -> None:
        self.terms[chosen, -1] = np.where(self.pending[chosen], likeness, np.nan)
        self.pending[chosen] = False


def _add_same_text(terms: Floats, found: Sequence[_SameText], texts: int | None = None) -> None:
    """Average over the texts. One that a writer has not written counts as an ordinary likeness."""
    if not found:
        return
    totals = np.zeros((len(terms), PANEL_TERMS + 1))
    present = np.zeros(totals.shape, bool)
    for entry in found:
        centred = entry.terms - entry.means
        totals[entry.holders.places] += np.where(np.isnan(centred), 0.0, centred)
        present[entry.holders.places] |= np.isfinite(centred)
    terms[:, SAME_TEXT] = np.where(present, totals / (texts or len(found)), np.nan)
