"""A case's report: drafted at any time, then issued and stored. A correction is a new version."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import msgspec

import core
from core.casework import cases, charts, gallery
from core.casework.cases import case_grouping, examination, items
from core.casework.charts import exhibits, paper
from core.casework.reports import letterhead
from core.casework.studies import validation
from core.casework.workspace import Workspace, settings
from core.errors import ConflictError, InputError
from core.records import Case, CaseItem, Examination, IssuedReport
from core.report.content import Report, Snapshot, named_writers, names_writer, standing
from core.store import log, reports
from core.store.cases import with_reference
from core.store.change import now
from core.store.packing import to_json


def case_named(workspace: Workspace, reference: str) -> Case:
    """By its reference or, where cases of release 0.1.0 share one, by a number as in "#12"."""
    wanted = reference.strip()
    with workspace.reading() as connection:
        found = with_reference(connection, wanted)
    if not found and re.fullmatch(r"#\d{1,9}", wanted):
        return cases.get_case(workspace, int(wanted[1:]))
    if not found:
        raise InputError(f'This workspace has no case with the reference "{reference}".')
    if found[1:]:
        numbers = ", ".join(f'"#{case.id}" (opened {case.opened_at[:10]})' for case in found)
        raise InputError(f'Several cases have the reference "{reference}". Name one: {numbers}.')
    return found[0]


def snapshot(workspace: Workspace, case_id: int) -> Snapshot:
    """The case as it stands, for a draft of its next version."""
    # The log is read first, so that a change made meanwhile is never taken for one that was seen.
    last = cases.last_change(cases.log_entries(workspace, cases.get_case(workspace, case_id).id))
    case = cases.get_case(workspace, case_id)
    if case.withheld:
        raise InputError("This case is blind. Record an opinion and reveal its results first.")
    questioned = items.items_of(workspace, case_id)
    if not questioned:
        raise InputError("This case has no questioned writing to report on. Add some first.")
    examinations = examination.examinations_of(workspace, case_id)
    results = standing(examinations)
    kept = charts.charts_of(workspace, case_id)
    charted = exhibits.shown_in(workspace, case, (chart for chart in kept if chart.in_report))
    named = named_writers(case, results) | {each.writer for each in charted if each.writer}
    entries, head = cases.log_head(workspace)
    return Snapshot(
        case=replace(case, notes="", code_key="", kept_names=()),
        items=tuple(questioned),
        examinations=tuple(result.id for result in examinations),
        names=cases.writer_names(workspace, case, sorted(named)),
        searches={item.id: examination.searches_run(workspace, item) for item in questioned},
        older_than_gallery=tuple(
            r.id for r in results if examination.gallery_has_changed(workspace, r)
        ),
        older_than_item=tuple(r.id for r in results if examination.item_has_changed(workspace, r)),
        leaks=_device_leaks(workspace, results),
        refiled=_refiled(workspace, results),
        groupings=tuple(case_grouping.findings_of(workspace, case).values()),
        charts=tuple(kept),
        charted=tuple(charted),
        scans=tuple(paper.scans_of(workspace, case_id)),
        laboratory=letterhead.load(workspace),
        synthetic=settings.is_synthetic(workspace),
        software=core.__version__,
        log_entries=entries,
        log_head=head,
        last_change=last.number,
        dated=last.time,
        version=len(versions(workspace, case_id)) + 1,
    )


def _refiled(workspace: Workspace, results: Sequence[Examination]) -> dict[int, tuple[int, ...]]:
    used = {r.id: (r, r.comparison.references) for r in results if names_writer(r)}
    ids = list({sample for _, references in used.values() for sample in references})
    filed = {r.id: (r.writer, r.kind, r.simulation) for r in gallery.sample_records(workspace, ids)}
    moved = {
        number: tuple(s for s in references if filed[s] != (result.writer, result.kind, False))
        for number, (result, references) in used.items()
    }
    return {number: samples for number, samples in moved.items() if samples}


def _device_leaks(workspace: Workspace, results: Sequence[Examination]) -> tuple[str, ...]:
    models = {(result.kind, result.model) for result in results}
    return tuple(
        check.message
        for kind, model in sorted(models)
        if (run := validation.latest(workspace, kind)) and run.model == model
        for check in run.leaks
        if (check.subject, check.verdict) == ("device", "leak")
    )


def assemble(workspace: Workspace, taken: Snapshot) -> Report:
    """Load what a snapshot refers to. Of uninvolved writers, no writing is loaded."""
    examinations = tuple(examination.get_examination(workspace, n) for n in taken.examinations)
    results = standing(examinations)
    known = list({k.sample for result in filter(names_writer, results) for k in result.known})
    parts = {part for item in (*taken.items, *_compared(results)) for part in item.parts}
    parts |= {exhibit.part for found in taken.groupings for exhibit in found.frozen.exhibits}
    ids = [*known, *(part.sample for part in parts)]
    contents = exhibits.loaded(workspace, taken.case, taken.charted, taken.scans, taken.names)
    samples = {
        **contents.samples,
        **dict(zip(ids, gallery.load_samples(workspace, ids), strict=True)),
    }
    return Report(
        snapshot=taken,
        examinations=examinations,
        explanations={result.id: examination.explanation(workspace, result) for result in results},
        samples=samples,
        file_names={r.id: r.file_name for r in gallery.sample_records(workspace, known)},
        kept={part: items.kept(samples[part.sample], part) for part in parts},
        chart_contents=contents,
    )


def _compared(results: Sequence[Examination]) -> list[CaseItem]:
    return [item for result in results for item in (result.item, result.other_item) if item]


def pdf_of(workspace: Workspace, taken: Snapshot) -> bytes:
    """The same snapshot gives the same bytes."""
    # Slow to import, and a stored report needs none of it.
    from core.report.document import compose
    from core.report.typeset import typeset

    return typeset(compose(assemble(workspace, taken)))


def docx_of(workspace: Workspace, taken: Snapshot) -> bytes:
    """The content of the PDF as a Word file.

    What another release issued cannot be set again, so it gives a draft of the case as it stands.
    """
    from core.report.document import compose
    from core.report.word import word_file

    if taken.software != core.__version__:
        taken = snapshot(workspace, taken.case.id)
    return word_file(compose(assemble(workspace, taken), editable=True))


def versions(workspace: Workspace, case: int) -> list[IssuedReport]:
    """Oldest first."""
    with workspace.reading() as connection:
        return reports.versions(connection, case)


def stored_pdf(workspace: Workspace, issued: IssuedReport) -> bytes:
    with workspace.reading() as connection:
        return reports.pdf(connection, issued.case, issued.version)


def snapshot_of(issued: IssuedReport) -> Snapshot:
    return msgspec.json.decode(issued.facts, type=Snapshot)


def in_force(workspace: Workspace, case: int) -> IssuedReport | None:
    """The latest version, unless the case has changed since it was issued."""
    if not (issued := versions(workspace, case)):
        return None
    last = cases.last_change(cases.log_entries(workspace, case))
    return issued[-1] if snapshot_of(issued[-1]).last_change == last.number else None


def latest(workspace: Workspace, case: int) -> tuple[Snapshot, bytes]:
    """The version in force, or else a draft of the case as it stands."""
    if issued := in_force(workspace, case):
        return snapshot_of(issued), stored_pdf(workspace, issued)
    taken = snapshot(workspace, case)
    return taken, pdf_of(workspace, taken)


def issue(workspace: Workspace, seen: Snapshot, correction: str = "") -> IssuedReport:
    """Issue the draft that was seen. Repeating the call, as a double click does, adds nothing."""
    final = finalised(workspace, seen, correction)
    with issuing(workspace, final, pdf_of(workspace, final)) as issued:
        return issued


def finalised(workspace: Workspace, seen: Snapshot, correction: str) -> Snapshot:
    """The draft as it will be issued."""
    if seen.version > 1 and not correction.strip():
        raise InputError("Say why this version replaces the one before. The report will state it.")
    return replace(seen, dated=now(), issued_by=workspace.actor, correction=correction.strip())


@contextmanager
def issuing(workspace: Workspace, final: Snapshot, pdf: bytes) -> Iterator[IssuedReport]:
    """Store a version. If the block fails, as in writing the file out, nothing is issued."""
    with workspace.changing() as change:
        case = cases.unclosed(change, final.case.id)
        if later := reports.versions(change.connection, case.id)[final.version - 1 :]:
            if replace(snapshot_of(later[0]), dated=final.dated) != final:
                raise ConflictError(f"Version {final.version} was issued meanwhile. Read it first.")
            yield later[0]
            return
        last = cases.last_change(log.entries(change.connection, case.id, None))
        if last.number != final.last_change:
            raise ConflictError("The case changed after this draft was made. Read the new draft.")
        change.time = final.dated
        yield reports.add(change, case.id, final.version, pdf, to_json(final))


def file_stem(taken: Snapshot) -> str:
    """For downloads: the case's reference, in characters that every file system takes."""
    safe = "".join(c if c.isalnum() else "-" for c in taken.case.reference)[:60].strip("-")
    return f"case-{safe or taken.case.id}-" + (f"v{taken.version}" if taken.issued_by else "draft")
