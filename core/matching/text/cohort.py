"""Score a question against every writer of a cohort, or against one by the cohort's statistics."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np

from core.ink.sample import Arrays, Flags, Floats, Integers
from core.matching.text import same_text
from core.matching.text.normalisation import TNorm, holders_needed
from core.matching.text.parameters import ALIGNED_WRITERS, COMMON_WORDS, COPIES_ALIGNED
from core.matching.text.question import Question, Wording
from core.matching.text.streams import STREAMS
from core.matching.text.templates import EmbeddedSamples, Templates, evenly
from core.matching.text.terms import (
    SAME_TEXT,
    STYLE,
    TEMPLATE_TERMS,
    TERMS,
    Centres,
    Comparator,
)
from core.matching.text.variation import Variation
from core.remembered import remembered

_TEXTS_KEPT = 128


@dataclass(frozen=True, eq=False)
class TextStatistics:
    """What the writers who have written one of a question's texts show about it."""

    centres: Centres
    means: Floats
    """Of the same-text terms."""
    level: int
    """Which channels are aligned."""


@dataclass(frozen=True, eq=False)
class CohortStatistics:
    """All that a question's scores take from the other writers."""

    norm: TNorm
    centres: Centres
    texts: dict[int, TextStatistics]
    """By the wording's place in the question, for those that enough writers have written."""
    common: Flags
    """For each wording, whether so many wrote it that its copies set nobody apart."""

    def rare_texts(self, question: Question) -> tuple[str, ...]:
        """Those whose copies stay out of the style terms."""
        return _rare(question, self.common)

    def to_arrays(self) -> Arrays:
        """For storing with a result."""
        arrays = {f"norm.{name}": array for name, array in vars(self.norm).items()}
        arrays |= _centre_arrays("centre", self.centres) | {"common": self.common}
        for at, text in self.texts.items():
            arrays |= {f"text {at}.means": text.means, f"text {at}.level": np.array(text.level)}
            arrays |= _centre_arrays(f"text {at}", text.centres)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "CohortStatistics":
        """The inverse of `to_arrays`."""

        def centres(prefix: str) -> Centres:
            return {s: arrays[key] for s in STREAMS if (key := f"{prefix}.{s.name}") in arrays}

        texts = {
            at: TextStatistics(centres(name), arrays[f"{name}.means"], int(arrays[f"{name}.level"]))
            for at in range(len(arrays["common"]))
            if f"{(name := f'text {at}')}.means" in arrays
        }
        norm = TNorm(*(arrays[f"norm.{field.name}"] for field in fields(TNorm)))
        return cls(norm, centres("centre"), texts, arrays["common"])


class Cohort:
    """Some writers' templates, whose scores for a question normalise each other."""

    def __init__(
        self,
        variation: Variation,
        known: EmbeddedSamples,
        rows: Integers,
        folds: Integers,
        centres: Centres | None = None,
    ) -> None:
        """The writers of these rows, of which there must be one. `folds` is by writer number.

        `centres` are another cohort's, where this one is to be scored by its statistics.
        """
        self.variation, self.known, self.rows, self._folds = variation, known, rows, folds
        self.writers, self.style = self._comparator(rows, centres, same_text=False)
        self._holders = remembered(self._find_holders, _TEXTS_KEPT)
        self._without = remembered(self._without_copies, _TEXTS_KEPT)
        self._packed = remembered(self._pack_some, _TEXTS_KEPT)

    def __len__(self) -> int:
        return len(self.writers)

    def search(
        self, questions: Sequence[Question], unseen: int | None = None
    ) -> Iterator[tuple[CohortStatistics, Floats]]:
        """For each question, the statistics and the terms, which are shaped (writers, TERMS).

        `unseen` is the fold of the questions' writers, where they are known samples.
        """
        cosines = self.style.cosines([question.template for question in questions], unseen)
        for question, own in zip(questions, cosines, strict=True):
            yield self._search(question, own, unseen)

    def compare(self, question: Question, statistics: CohortStatistics) -> Floats:
        """The terms in full, shaped (writers, TERMS), by the statistics of another cohort."""
        terms, found = self._style_terms(question, statistics.rare_texts(question)), []
        for at, text in statistics.texts.items():
            wording = question.wordings[at]
            if holders := self._find_holders(wording.text, text.centres):
                entry = _SameText.of(wording, holders, question.same_device, None, text.level)
                entry.means = text.means
                self._align(entry, holders.places)
                found.append(entry)
        _add_same_text(terms, found, len(statistics.texts))
        return terms

    def style_of(self, rare_texts: tuple[str, ...]) -> Comparator:
        """What the style terms of a cohort of one writer rest on."""
        without = self._without(rare_texts)
        return without.comparator if without else self.style

    def _search(
        self, question: Question, cosines: Floats, unseen: int | None
    ) -> tuple[CohortStatistics, Floats]:
        holders = [self._holders(wording.text) for wording in question.wordings]
        counts = np.array([len(own.places) if own else 0 for own in holders], int)
        common = (counts > 1) & (counts >= COMMON_WORDS * len(self))
        terms = self._style_terms(question, _rare(question, common), cosines, unseen)
        found = {
            at: self._first_pass(question.wordings[at], own, question.same_device, unseen)
            for at, own in enumerate(holders)
            if own and counts[at] >= holders_needed(len(self))
        }
        entries = list(found.values())
        _add_same_text(terms, entries, len(found))
        texts = {
            at: TextStatistics(entry.holders.comparator.centres, entry.means, entry.level)
            for at, entry in found.items()
        }
        statistics = CohortStatistics(TNorm.of(terms), self.style.centres, texts, common)
        # Aligning a leader may let another pass it, so go on until the best have all been aligned.
        while any(entry.pending.any() for entry in entries):
            order = np.argsort(-statistics.norm.scores(terms), kind="stable")
            if not sum(self._align(entry, order[: ALIGNED_WRITERS[1]]) for entry in entries):
                break
            _add_same_text(terms, entries, len(found))
        return statistics, terms

    def _comparator(
        self, rows: Integers, centres: Centres | None, *, same_text: bool
    ) -> tuple[Integers, Comparator]:
        writers, templates = np.unique(self.known.writers[rows]), self.known.by_writer(rows)
        return writers, Comparator(
            self.variation, templates, self._folds[writers], same_text=same_text, centres=centres
        )

    def _part(self, rows: Integers, centres: Centres | None, *, same_text: bool) -> "_Part | None":
        if not len(rows):
            return None
        writers, comparator = self._comparator(rows, centres, same_text=same_text)
        return _Part(np.searchsorted(self.writers, writers), rows, comparator)

    def _style_terms(
        self,
        question: Question,
        rare_texts: tuple[str, ...],
        cosines: Floats | None = None,
        unseen: int | None = None,
    ) -> Floats:
        asked, same = question.template, question.same_device
        terms = np.full((len(self), TERMS), np.nan)
        terms[:, STYLE] = self.style.terms(asked, same, cosines)
        if without := self._without(rare_texts):
            terms[without.places, STYLE] = without.terms(asked, same, unseen)
        return terms

    def _without_copies(self, texts: tuple[str, ...]) -> "_Part | None":
        """The other writing of those who wrote these texts. One who has none keeps the copies."""
        if not texts:
            return None
        writers, copied = self.known.writers[self.rows], np.isin(self.known.texts[self.rows], texts)
        rest = self.rows[~copied & np.isin(writers, writers[copied])]
        return self._part(rest, self.style.centres, same_text=False)

    def _find_holders(self, text: str, centres: Centres | None = None) -> "_Part | None":
        return self._part(self.rows[self.known.texts[self.rows] == text], centres, same_text=True)

    def _first_pass(
        self, wording: Wording, holders: "_Part", same: bool | None, unseen: int | None
    ) -> "_SameText":
        entry = _SameText.of(wording, holders, same, unseen)
        if entry.level != same_text.UNALIGNED:
            chosen, packed = self._packed(wording.text, entry.level)
            entry.record(chosen, packed.likeness(wording.samples))
        counts = np.isfinite(entry.terms).sum(axis=0)
        entry.means = np.nansum(entry.terms, axis=0) / np.where(counts > 1, counts, np.nan)
        return entry

    def _pack_some(self, text: str, level: int) -> tuple[Integers, same_text.PackedCopies]:
        holders = self._holders(text)
        assert holders
        chosen = evenly(len(holders.places), ALIGNED_WRITERS[0])
        return chosen, self._pack(holders, chosen, level)

    def _pack(self, holders: "_Part", chosen: Integers, level: int) -> same_text.PackedCopies:
        writers = self.known.writers[holders.rows]
        rows = [
            holders.rows[writers == writer][-COPIES_ALIGNED:].tolist()
            for writer in self.writers[holders.places[chosen]]
        ]
        samples = iter(self.known.load([row for own in rows for row in own]))
        return same_text.PackedCopies([[next(samples) for _ in own] for own in rows], level)

    def _align(self, entry: "_SameText", places: Integers) -> int:
        """Align those of these writers who await it, and say how many they were."""
        chosen = np.flatnonzero(entry.pending & np.isin(entry.holders.places, places))
        if len(chosen):
            packed = self._pack(entry.holders, chosen, entry.level)
            entry.record(chosen, packed.likeness(entry.wording.samples))
        return len(chosen)


@dataclass(frozen=True, eq=False)
class _Part:
    """Some of the writing of some of a cohort's writers."""

    places: Integers
    """The writers' places in the cohort."""
    rows: Integers
    comparator: Comparator

    def terms(self, asked: Templates, same_device: bool | None, unseen: int | None) -> Floats:
        cosines = self.comparator.cosines([asked], unseen)[0]
        return self.comparator.terms(asked, same_device, cosines)


@dataclass(eq=False)
class _SameText:
    """One wording's terms against its holders, filled in as they are aligned."""

    wording: Wording
    holders: _Part
    terms: Floats
    level: int
    pending: Flags
    means: Floats

    @classmethod
    def of(
        cls,
        wording: Wording,
        holders: _Part,
        same: bool | None,
        unseen: int | None,
        level: int | None = None,
    ) -> "_SameText":
        terms = np.full((len(holders.places), TEMPLATE_TERMS + 1), np.nan)
        terms[:, :-1] = holders.terms(wording.template, same, unseen)
        level = same_text.choose_level(wording.samples, terms) if level is None else level
        pending = same_text.comparable_at(level, terms) & (level != same_text.UNALIGNED)
        return cls(wording, holders, terms, level, pending, np.zeros(TEMPLATE_TERMS + 1))

    def record(self, chosen: Integers, likeness: Floats) -> None:
        self.terms[chosen, -1] = np.where(self.pending[chosen], likeness, np.nan)
        self.pending[chosen] = False


def _add_same_text(terms: Floats, found: Sequence[_SameText], texts: int) -> None:
    """Average over the texts. One that a writer has not written counts as an ordinary likeness."""
    if not found:
        return
    totals = np.zeros((len(terms), TEMPLATE_TERMS + 1))
    present = np.zeros(totals.shape, bool)
    for entry in found:
        centred = entry.terms - entry.means
        totals[entry.holders.places] += np.where(np.isnan(centred), 0.0, centred)
        present[entry.holders.places] |= np.isfinite(centred)
    terms[:, SAME_TEXT] = np.where(present, totals / texts, np.nan)


def _rare(question: Question, common: Flags) -> tuple[str, ...]:
    return tuple(w.text for w, many in zip(question.wordings, common, strict=True) if not many)


def _centre_arrays(prefix: str, centres: Centres) -> Arrays:
    return {f"{prefix}.{stream.name}": centre for stream, centre in centres.items()}
