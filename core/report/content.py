"""What a report is made from, and which results and writers belong in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import msgspec

from core.charts.composition import ChartContents, known_labels
from core.evidence.extent import as_compared
from core.evidence.scale import VerbalScale
from core.grouping.frozen import CaseFindings
from core.ink.details import Writing
from core.ink.sample import Flags, Sample
from core.records import Case, CaseItem, Chart, Examination, NumberedSample, Part, Scan
from core.results import Explanation

Paper = Literal["A4", "Letter"]


@dataclass(frozen=True, kw_only=True)
class Laboratory:
    name: str = ""
    address: str = ""
    logo: bytes = b""
    """A PNG."""
    paper: Paper = "A4"
    declaration: str = ""
    """What the examiner signs. Courts prescribe its wording."""


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """All that can change later. An issued report stores it, and so can be typeset again."""

    case: Case
    items: tuple[CaseItem, ...]
    examinations: tuple[int, ...]
    names: dict[str, str]
    """By code, of the writers whom the case names. No other name reaches a report."""
    searches: dict[int, int]
    """By item: how often its files were searched for or compared, in any case or outside one."""
    older_than_gallery: tuple[int, ...]
    older_than_item: tuple[int, ...]
    leaks: tuple[str, ...] = ()
    """What validation found of devices that give their writers away."""
    refiled: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """By result: the known samples that it used which now have another writer or role."""
    groupings: tuple[CaseFindings, ...] = ()
    charts: tuple[Chart, ...] = ()
    """Also those that are not shown, since they fix the numbers of known samples."""
    charted: tuple[NumberedSample, ...] = ()
    """The recordings in the charts that are shown."""
    scans: tuple[Scan, ...] = ()
    laboratory: Laboratory
    synthetic: bool
    software: str
    log_entries: int
    log_head: str
    last_change: int
    """The number of the latest log entry that bears on the report."""
    dated: str
    version: int
    issued_by: str = ""
    """Empty in a draft."""
    correction: str = ""
    """Why this version replaces the one before."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Report:
    """A snapshot, with the frozen results and the writing that it refers to."""

    snapshot: Snapshot
    examinations: tuple[Examination, ...]
    """Every one run in the case, oldest first."""
    explanations: Mapping[int, Explanation | None]
    samples: Mapping[int, Sample]
    file_names: Mapping[int, str]
    """Of the known samples, by id."""
    kept: Mapping[Part, Flags]
    """Which points of each questioned sample the examiner chose to compare."""
    chart_contents: ChartContents

    @cached_property
    def results(self) -> list[Examination]:
        return standing(self.examinations)

    @cached_property
    def known_labels(self) -> dict[int, str]:
        """K1, K2 and so on by sample id, for the writing of named writers."""
        ids = dict.fromkeys(k.sample for r in self.results if names_writer(r) for k in r.known)
        labels = known_labels(self.snapshot.charts, ids)
        return {sample: labels[sample] for sample in ids}

    @cached_property
    def items(self) -> dict[int, CaseItem]:
        """By id."""
        return {item.id: item for item in self.snapshot.items}

    @cached_property
    def labels(self) -> dict[int, str]:
        """Q1, Q2 and so on by item id."""
        return {item.id: item.label for item in self.snapshot.items}

    def refiled(self, result: Examination) -> list[str]:
        """The labels of the result's known samples that now have another writer or role."""
        return [self.known_labels[sample] for sample in self.snapshot.refiled.get(result.id, ())]

    def searched_first(self, result: Examination) -> bool:
        """Whether a search chose the writer, or had shown the examiner a ranking beforehand."""
        return result.mode != "pair" and any(
            earlier.mode == "search" and earlier.id <= result.id for earlier in self.examinations
        )

    def name(self, code: str | None) -> str:
        return self.snapshot.names.get(code or "", f"Writer {code}")

    def questioned(self, item: CaseItem) -> list[Writing]:
        """The item's parts as they were compared."""
        return [Writing(self.samples[p.sample].subset(self.kept[p]), p.details) for p in item.parts]

    def compared(self, result: Examination) -> tuple[list[Writing], dict[int, Writing]]:
        """The item's parts and the references, as far as the software compared them."""
        comparison = None if result.other_item else result.comparison
        return as_compared(comparison, self.questioned(result.item), self.references(result))

    def references(self, result: Examination) -> dict[int, Writing]:
        """The known writing that the score rests on, unless its writer is uninvolved."""
        used = result.comparison.references if names_writer(result) else ()
        return {
            known.sample: Writing(self.samples[known.sample], known.details)
            for known in result.known
            if known.sample in used
        }


def standing(examinations: Iterable[Examination]) -> list[Examination]:
    """The latest answer to every question asked, by item. None can be left out by choice."""
    latest = {
        (
            result.item.id,
            ("search", "claim", "pair").index(result.mode),
            result.writer if result.mode == "claim" else None,
            result.other_item and result.other_item.id,
        ): result
        for result in examinations
    }
    return [latest[key] for key in sorted(latest, key=lambda key: key[:2])]


def names_writer(result: Examination) -> bool:
    searched = result.mode == "search"
    return result.writer is not None and result.comparison.concerns_writer(searched=searched)


def is_comparable(result: Examination) -> bool:
    """Whether its likenesses and differences mean anything, as different signatures' do not."""
    comparison = result.comparison
    different = result.kind == "signature" and comparison.outcome == "none"
    involved = result.mode != "search" or names_writer(result)
    return involved and comparison.score is not None and not different


def named_writers(case: Case, results: Sequence[Examination]) -> set[str]:
    """The codes of the suspect, and of those whom a result or an opinion concerns."""
    codes = [case.suspect, *(result.writer for result in results if names_writer(result))]
    codes += [opinion.topic.writer for opinion in (*case.opinions, *case.blind_opinions)]
    return {code for code in codes if code}


def scale_of(result: Examination) -> VerbalScale:
    return msgspec.convert(result.verbal_scale, VerbalScale)


def part_labels(item: CaseItem) -> list[str]:
    if len(item.parts) == 1:
        return [item.label]
    return [f"{item.label}.{number}" for number in range(1, len(item.parts) + 1)]
