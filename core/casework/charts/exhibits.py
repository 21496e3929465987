"""The writing that a case's charts can show, under the numbers that its report uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from core.casework import gallery
from core.casework.cases import examination, items
from core.casework.charts import charts_of, paper
from core.casework.workspace import Workspace, settings
from core.charts.composition import ChartContents, known_labels
from core.ink.details import Details
from core.records import Case, CaseItem, Chart, NumberedSample, SampleRecord, Scan
from core.report.content import names_writer, part_labels, standing
from core.store import writers as writer_store


def writers_involved(workspace: Workspace, case: Case) -> list[str]:
    """The codes of those whom a result concerns, then of the suspects.

    While the case is blind no search counts, since that would tell who came first.
    """
    results = standing(examination.examinations_of(workspace, case.id))
    told = [r for r in results if names_writer(r) and not (case.withheld and r.mode == "search")]
    own, _ = gallery.list_writers(workspace, case=case.id, limit=None)
    codes = [*(result.writer for result in told), case.suspect, *(writer.code for writer in own)]
    return [code for code in dict.fromkeys(codes) if code]


def enrolled(workspace: Workspace, codes: Sequence[str]) -> list[str]:
    """Those of these writers who have not been erased or merged away, each once."""
    with workspace.reading() as connection:
        names = writer_store.names(connection, codes)
    return [code for code in dict.fromkeys(codes) if code in names]


def questioned(workspace: Workspace, case: Case) -> list[NumberedSample]:
    """Every questioned sample. One that was pooled after it was examined has its newer number."""
    parts = (part for item in items.items_of(workspace, case.id) for part in parts_of(item))
    return list({part.sample: part for part in parts}.values())


def parts_of(item: CaseItem) -> list[NumberedSample]:
    return [
        NumberedSample(
            sample=part.sample,
            label=label,
            kind=item.kind,
            writer=None,
            file_name=part.file_name,
            details=part.details,
            part=part,
        )
        for label, part in zip(part_labels(item), item.parts, strict=True)
    ]


def known(workspace: Workspace, case: Case, writers: Iterable[str]) -> list[NumberedSample]:
    """These writers' genuine samples, of either kind."""
    return numbered(workspace, case, _genuine(workspace, writers))


def numbered(
    workspace: Workspace, case: Case, records: Sequence[SampleRecord]
) -> list[NumberedSample]:
    """Known samples with their numbers: first those in results, as the report counts them."""
    results = [] if case.withheld else standing(examination.examinations_of(workspace, case.id))
    compared = [each.sample for result in filter(names_writer, results) for each in result.known]
    others = [*_genuine(workspace, writers_involved(workspace, case)), *records]
    labels = known_labels(charts_of(workspace, case.id), [*compared, *(r.id for r in others)])
    return [_exhibit(case, record, labels[record.id]) for record in records]


def _genuine(workspace: Workspace, writers: Iterable[str]) -> list[SampleRecord]:
    each = (r for code in dict.fromkeys(writers) for r in gallery.samples_of(workspace, code))
    return [record for record in each if not record.simulation]


def _exhibit(case: Case, record: SampleRecord, label: str) -> NumberedSample:
    """A blind case hides a known sample's file name, text and session, which could hold a name."""
    file_name, details = record.file_name, record.details
    if case.withheld and record.writer:
        file_name, details = "", Details(date=details.date, device=details.device)
    return NumberedSample(
        sample=record.id,
        label=label,
        kind=record.kind,
        writer=record.writer,
        file_name=file_name,
        details=details,
    )


def shown_in(workspace: Workspace, case: Case, charts: Iterable[Chart]) -> list[NumberedSample]:
    """The recordings in these charts, as they are described now."""
    labels = {c.sample: c.label for chart in charts for c in chart.cells if c.sample is not None}
    held = {exhibit.sample: exhibit for exhibit in questioned(workspace, case)}
    return [
        replace(held.get(r.id) or _exhibit(case, r, ""), label=labels[r.id])
        for r in gallery.sample_records(workspace, list(labels))
    ]


def loaded(
    workspace: Workspace,
    case: Case,
    exhibits: Sequence[NumberedSample],
    scans: Iterable[Scan],
    names: dict[str, str],
) -> ChartContents:
    """With the points of these recordings, ready to be drawn."""
    ids = [exhibit.sample for exhibit in exhibits]
    return ChartContents(
        exhibits=dict(zip(ids, exhibits, strict=True)),
        samples=dict(zip(ids, gallery.load_samples(workspace, ids), strict=True)),
        scans={scan.id: scan for scan in scans},
        scan_file=partial(paper.scan_file, workspace),
        names=names,
        reference=case.reference,
        synthetic=settings.is_synthetic(workspace),
    )


def title_of(exhibit: NumberedSample) -> str:
    """Its number with what tells it from the others, for a list to choose from."""
    details = exhibit.details
    said = (exhibit.file_name, details.text, details.session and f"session {details.session}")
    return " · ".join(filter(None, (exhibit.label, *said, details.date)))
