"""inktrace report"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import console, inputs, output
from core.errors import InputError

if TYPE_CHECKING:
    from core.casework.workspace import Workspace
    from core.formats.source import Source
    from core.records import Case
    from core.report.content import Snapshot


def report(
    out: Annotated[Path, typer.Option(help="The PDF or DOCX to write.", show_default=False)],
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    writer: Annotated[
        str, typer.Option(help="Compare with this writer, instead of searching.")
    ] = "",
    signed_as: Annotated[str, typer.Option(help="Whose signature the items purport to be.")] = "",
    case: Annotated[str, typer.Option(help="Report on this stored case instead of files.")] = "",
    reference: Annotated[str, typer.Option(help="The new case's reference.")] = "",
    examiner: Annotated[str, typer.Option(help="The name of the new case's examiner.")] = "",
    issue: Annotated[bool, typer.Option("--issue", help="Issue it. Otherwise a draft.")] = False,
    correction: Annotated[str, typer.Option(help="Why an issued report is replaced.")] = "",
    kind: inputs.KindOption = None,
    text: inputs.TextOption = "",
    pool_by: inputs.PoolOption = None,
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Open a case with the files as its items, examine each, and write the report."""
    from core.casework import reports
    from core.casework.reports import readiness

    if case and (files or manifest or writer or reference or examiner or signed_as):
        raise typer.BadParameter("--case reports on a stored case, so it takes no files or names.")
    if correction and not (case and issue):
        raise typer.BadParameter("--correction goes with --case and --issue.")
    _refuse_to_overwrite_evidence(out)
    workspace = console.workspace_at(folder, create=not case)
    pools: list[list[Source]] = []
    given: list[tuple[int, list[str]]] = []
    # The file is put in place before a version is issued for good, and before a new case is kept.
    with ExitStack() as pending, output.whole_file(out) as file:
        if case:
            case_id = reports.case_named(workspace, case).id
        else:
            sources = inputs.gather(
                workspace, files, manifest, kind=kind, text=text, profile=profile, y_axis=y_axis
            )
            pools = inputs.pools(sources, pool_by)
            opened = pending.enter_context(_new_case(workspace, pools, writer, reference, examiner))
            case_id, given = opened.id, _examine(workspace, opened, pools, signed_as)
        if issue := issue and bool(correction or not reports.in_force(workspace, case_id)):
            taken = reports.finalised(workspace, reports.snapshot(workspace, case_id), correction)
            pdf = reports.pdf_of(workspace, taken)
            for loose_end in readiness.loose_ends(workspace, taken):
                console.say(f"Note: {loose_end}")
        else:
            taken, pdf = reports.latest(workspace, case_id)
        file.write(reports.docx_of(workspace, taken) if _is_docx(out) else pdf)
        if issue:
            pending.enter_context(reports.issuing(workspace, taken, pdf))
    _tell(workspace, taken, given, as_json)
    written = f"version {taken.version}" if taken.issued_by else "a draft"
    written = "an editable copy" if _is_docx(out) else written
    console.say(f"Wrote {written} of the report on case {taken.case.reference} to {out}.")
    if len(given) < len(pools):
        raise typer.Exit(1)


def _is_docx(out: Path) -> bool:
    return out.suffix.lower() == ".docx"


def _refuse_to_overwrite_evidence(out: Path) -> None:
    name, start = ("Word file", b"PK\x03\x04") if _is_docx(out) else ("PDF", b"%PDF")
    if out.exists():
        with out.open("rb") as file:
            if file.read(4) not in (start, b""):
                raise InputError(f"{out} exists and is not a {name}. Name another file.")


@contextmanager
def _new_case(
    workspace: "Workspace",
    pools: Sequence[Sequence["Source"]],
    writer: str,
    reference: str,
    examiner: str,
) -> Iterator["Case"]:
    """A draft, which is discarded if the block fails, so that its reference is free for a retry."""
    from core.casework import cases, gallery

    suspect = gallery.writer_named(workspace, writer).code if writer else None
    if not all(source.kind for pool in pools for source in pool):
        with inputs.asking_for_kind():
            gallery.sole_kind(gallery.kinds(workspace))
    case = cases.start_case(workspace, reference=reference, examiner=examiner, suspect=suspect)
    try:
        yield case
    except BaseException:
        cases.discard_draft(workspace, case.id)
        raise
    if reference or examiner or suspect:
        cases.set_closed(workspace, case.id, closed=False)


def _examine(
    workspace: "Workspace", case: "Case", pools: Sequence[Sequence["Source"]], signed_as: str
) -> list[tuple[int, list[str]]]:
    """Each result's id with its files. A bad file does not stop the others."""
    from core.casework.cases import examination, items

    given = []
    with console.progress_bar() as progress:
        for done, pool in enumerate(pools):
            progress("Examining", done, len(pools))
            try:
                item = items.add_item(workspace, case.id, pool)
                items.amend_item(workspace, item, replace(item, signed_as=signed_as.strip()))
                result = examination.examine(
                    workspace, item.id, writer=case.suspect, progress=progress
                )
                given.append((result.id, [source.name for source in pool]))
            except InputError as error:
                console.say(str(error))
    if notice := items.identical_notice(workspace, items.items_of(workspace, case.id)):
        console.say(notice)
    if not given:
        raise InputError("Nothing could be examined, so no report was written.")
    return given


def _tell(
    workspace: "Workspace", taken: "Snapshot", given: list[tuple[int, list[str]]], as_json: bool
) -> None:
    from core.casework import gallery
    from core.casework.cases import examination
    from core.casework.cases.screening import Answer
    from core.cli.answers import as_record, as_text
    from core.report.content import scale_of, standing

    results = {n: examination.get_examination(workspace, n) for n in taken.examinations}
    stored = [(r.id, [p.file_name for p in r.item.parts]) for r in standing(results.values())]
    for number, files in given or stored:
        found = results[number]
        answer = Answer(
            files=files,
            kind=found.kind,
            writer=found.writer,
            searched=found.mode == "search",
            candidates=found.candidates,
            comparison=found.comparison,
            model=found.model,
        )
        codes = {found.writer, *(candidate.writer for candidate in found.candidates)}
        names = gallery.names(workspace, [code for code in codes if code])
        if as_json:
            about = {"case": taken.case.reference, "item": found.item.label, "result": found.id}
            console.emit(as_record(answer, names, scale_of(found)) | about | {"mode": found.mode})
        else:
            console.show(f"{found.item.label}: {as_text(answer, names, scale_of(found))}")
