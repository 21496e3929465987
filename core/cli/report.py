"""inktrace report"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import console, inputs, output
from core.errors import InputError

if TYPE_CHECKING:
    from core.casework.workspace import Workspace
    from core.formats.source import Source
    from core.report.content import Snapshot


def report(
    out: Annotated[Path, typer.Option(help="The PDF to write.", show_default=False)],
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    writer: Annotated[str, typer.Option(help="Weigh this writer, instead of searching.")] = "",
    case: Annotated[str, typer.Option(help="Report on this stored case instead of files.")] = "",
    reference: Annotated[str, typer.Option(help="The new case's reference.")] = "",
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

    if case and (files or manifest or writer or reference):
        raise typer.BadParameter("--case reports on a stored case, so it takes no files or names.")
    if correction and not (case and issue):
        raise typer.BadParameter("--correction goes with --case and --issue.")
    _refuse_to_overwrite_evidence(out)
    workspace = console.workspace_at(folder)
    pools: list[list[Source]] = []
    given: list[tuple[int, list[str]]] = []
    with output.whole_file(out) as file:
        if case:
            case_id = reports.case_named(workspace, case).id
        else:
            sources = inputs.gather(
                workspace, files, manifest, kind=kind, text=text, profile=profile, y_axis=y_axis
            )
            pools = inputs.pools(sources, pool_by)
            case_id, given = _open_case(workspace, pools, writer, reference)
        if issue and (correction or not reports.in_force(workspace, case_id)):
            reports.issue(workspace, reports.snapshot(workspace, case_id), correction)
        taken, pdf = reports.latest(workspace, case_id)
        file.write(pdf)
    _tell(workspace, taken, given, as_json)
    written = f"version {taken.version}" if taken.issued_by else "a draft"
    console.say(f"Wrote {written} of the report on case {taken.case.reference} to {out}.")
    if len(given) < len(pools):
        raise typer.Exit(1)


def _refuse_to_overwrite_evidence(out: Path) -> None:
    if out.exists():
        with out.open("rb") as file:
            if file.read(4) not in (b"%PDF", b""):
                raise InputError(f"{out} exists and is not a PDF. Name another file.")


def _open_case(
    workspace: "Workspace", pools: Sequence[Sequence["Source"]], writer: str, reference: str
) -> tuple[int, list[tuple[int, list[str]]]]:
    """The new case, and each result's id with its files. A bad file does not stop the others."""
    from core.casework import cases, gallery
    from core.casework.cases import examination, items

    suspect = gallery.writer_named(workspace, writer).code if writer else None
    if not all(source.kind for pool in pools for source in pool):
        with inputs.asking_for_kind():
            gallery.sole_kind(gallery.kinds(workspace))
    case, given = cases.start_case(workspace), []
    with console.progress_bar() as progress:
        for done, pool in enumerate(pools):
            progress("Examining", done, len(pools))
            try:
                item = items.add_item(workspace, case.id, pool)
                result = examination.examine(workspace, item.id, writer=suspect, progress=progress)
                given.append((result.id, [source.name for source in pool]))
            except InputError as error:
                console.say(str(error))
    if not given:
        cases.discard_draft(workspace, case.id)
        raise InputError("Nothing could be examined, so no report was written.")
    edited = replace(case, reference=reference.strip() or case.reference, suspect=suspect)
    return cases.amend_case(workspace, case, edited).id, given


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
