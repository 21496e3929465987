"""A frozen result as the page is showing it: with which writer, and under what names."""

from dataclasses import dataclass, replace
from functools import cached_property

from core.casework import cases, gallery
from core.casework.cases import examination, items
from core.casework.charts import exhibits
from core.evidence.extent import as_compared
from core.evidence.scale import VerbalScale
from core.ink.details import Writing
from core.matching.devices import Device, judge_devices
from core.records import Case, Examination, NumberedSample
from core.report.content import scale_of
from core.results import Candidate, Comparison, Explanation
from dashboard import state


@dataclass(frozen=True)
class Subject:
    """Writing is loaded when a tab first asks for it."""

    case: Case
    result: Examination

    @property
    def candidates(self) -> list[Candidate]:
        """Best first; in a blind case by their random codes, which betrays no rank."""
        ranked = list(self.result.candidates)
        return sorted(ranked, key=lambda c: self.names[c.writer]) if self.case.withheld else ranked

    @property
    def choice_key(self) -> str:
        return f"candidate-{self.result.id}-{self.case.withheld}"

    @cached_property
    def writer(self) -> str | None:
        """The one that the examiner is looking at, who need not be the leader."""
        first = self.candidates[0].writer if self.candidates else self.result.writer
        return state.recall(self.choice_key, first)

    @property
    def is_weighed(self) -> bool:
        """Whether the result's comparison concerns this writer, and may be shown."""
        return self.writer == self.result.writer and not self.case.withheld

    @cached_property
    def names(self) -> dict[str, str]:
        codes = {c.writer for c in self.result.candidates} | {self.result.writer or ""} - {""}
        searched = self.result.mode == "search"
        return cases.writer_names(state.workspace(), self.case, codes, in_shortlist=searched)

    @property
    def name(self) -> str | None:
        return self.names[self.writer] if self.writer else None

    @property
    def scale(self) -> VerbalScale:
        return scale_of(self.result)

    @cached_property
    def questioned(self) -> tuple[Writing, ...]:
        """As the engine was given it, without what the examiner left out."""
        return items.engine_item(state.workspace(), self.result.item).parts

    @property
    def comparison(self) -> Comparison | None:
        """Where it may be shown for this writer. A pair's does not say which side is which."""
        return self.result.comparison if self.is_weighed and not self.result.other_item else None

    @cached_property
    def compared(self) -> tuple[list[Writing], dict[int, Writing]]:
        """The item's parts and the references, as far as the software compared them."""
        return as_compared(self.comparison, self.questioned, self.references)

    @cached_property
    def exhibits(self) -> dict[int, NumberedSample]:
        """The numbers and descriptions of the known samples, by id."""
        workspace = state.workspace()
        if self.result.other_item:
            found = exhibits.parts_of(self.result.other_item)
        else:
            records = gallery.sample_records(workspace, list(self.known))
            found = exhibits.numbered(workspace, self.case, records)
        if self.case.withheld and self.result.mode == "search":
            # NumberedSample numbers would show which of the shortlist is a named suspect.
            found = [replace(each, label=f"Sample {n}") for n, each in enumerate(found, 1)]
            if self.case.withheld and self.result.mode == "search":
                # A named writer's numbers would show which code of the shortlist is theirs.
                found = [replace(each, label=f"No. {n}") for n, each in enumerate(found, 1)]
        return {exhibit.sample: exhibit for exhibit in found}

    @cached_property
    def known(self) -> dict[int, Writing]:
        """All the writer's samples by id; for a pair, the other item's parts."""
        workspace, result = state.workspace(), self.result
        if other := result.other_item:
            writings = items.engine_item(workspace, other).parts
            return {part.sample: w for part, w in zip(other.parts, writings, strict=True)}
        if self.writer is None or self.writer == result.writer:
            return examination.references_of(workspace, result)
        records = [
            record
            for record in gallery.samples_of(workspace, self.writer)
            if record.kind == result.kind and not record.simulation
        ]
        samples = gallery.load_samples(workspace, [record.id for record in records])
        return {r.id: Writing(s, r.details) for r, s in zip(records, samples, strict=True)}

    @cached_property
    def references(self) -> dict[int, Writing]:
        """The known samples that the score rests on, as far as the page may say."""
        excluded = {reference.target for reference in self.result.item.excluded_references}
        used = self.is_weighed and self.result.comparison.references
        return {
            sample: writing
            for sample, writing in self.known.items()
            if sample not in excluded and (not used or sample in used)
        }

    @cached_property
    def explanation(self) -> Explanation | None:
        """As stored with the result, if that concerns this writer and may be shown."""
        return examination.explanation(state.workspace(), self.result) if self.is_weighed else None

    @cached_property
    def same_device(self) -> bool:
        if self.is_weighed and self.result.comparison.same_device is not None:
            return self.result.comparison.same_device
        questioned, known = (
            map(Device.of, self.questioned),
            map(Device.of, self.references.values()),
        )
        return judge_devices(questioned, known, stated=self.result.item.same_device).same
