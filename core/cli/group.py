"""inktrace group"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import console, inputs
from core.errors import InputError

if TYPE_CHECKING:
    from core.grouping.findings import Findings
    from core.ink.details import Writing


def group(
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    kind: inputs.KindOption = None,
    threshold: Annotated[
        float, typer.Option(min=-3, max=3, help="Above 0 joins fewer files, and below 0 more.")
    ] = 0.0,
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Find the copies among many questioned files, and group those that may be by one hand."""
    from core.casework import gallery
    from core.casework.cases.case_grouping import group_files
    from core.grouping.heap import refuse_too_many

    workspace = console.workspace_at(folder)
    sources = inputs.given_sources(files, manifest, profile, y_axis, lambda: workspace)
    refuse_too_many(len(sources))
    stated = {source.kind or kind for source in sources} - {None}
    if len(stated) > 1:
        raise InputError("Signatures and text cannot be grouped together. Give one kind at a time.")
    with inputs.asking_for_kind():
        known_kinds = gallery.kinds(workspace) if workspace.exists and not stated else []
        kind = next(iter(stated), None) or gallery.sole_kind(known_kinds)

    writings: list[Writing] = []
    reader, labels, spans = inputs.Reader(sources), [], []
    for source, loaded in reader:
        count = len(loaded.samples)
        spans.append((source.name, range(len(writings), len(writings) + count)))
        writings += loaded.writings
        labels += [source.name + f" (sample {n + 1})" * (count > 1) for n in range(count)]
    if writings:
        with console.progress_bar() as progress:
            findings = group_files(workspace, writings, labels, kind, threshold, progress)
        for note in findings.limits():
            console.say(note)
        if as_json:
            for record in _records(findings, spans):
                console.emit(record)
        else:
            console.show("\n".join(_lines(findings)))
    reader.exit_if_any_failed()


def _records(findings: "Findings", spans: Sequence[tuple[str, range]]) -> Iterator[dict[str, Any]]:
    """A file of several samples is in a group only where all of them are."""
    group_of = {member: each for each in findings.groups for member in each.members}
    file_of = {member: position for position, (_, span) in enumerate(spans) for member in span}
    changes = {pair.later: pair.changes for pair in reversed(findings.grouping.copies)}
    copy_of = findings.grouping.copy_of
    for position, (name, span) in enumerate(spans):
        first = group_of[span[0]]
        whole = all(group_of[member] is first for member in span)
        shared = whole and (len(first.members) > len(span))
        copies = [m for m in span if file_of[copy_of.get(m, m)] != position]
        known = next((findings.known_copies[m] for m in span if m in findings.known_copies), None)
        yield {
            "file": name,
            "group": first.number if shared else None,
            "copy_of": spans[min(file_of[copy_of[m]] for m in copies)][0] if copies else None,
            "changes": changes.get(copies[0]) if copies else None,
            "signature": (findings.signature_of(first.tree) or None) if whole else None,
            "known_writers": findings.writers.get(first, []) if whole else [],
            "copy_of_known": known and {"writer": known.writer, "file": known.file_name},
        }


def _lines(findings: "Findings") -> Iterator[str]:
    from core.grouping.findings import LEAD, NAMES, repeats
    from core.plurals import listed

    yield " ".join(findings.summary())
    yield from map(findings.copy_sentence, findings.grouping.copies)
    for known in findings.known:
        for member, changes in known.finding.copies.items():
            yield repeats(findings.labels[member], known.title, changes)
    for each in findings.of_note:
        letter, writers = findings.signature_of(each.tree), findings.writers.get(each)
        yield (
            (f"\nGroup {each.number}" if each.number else "\nOn its own")
            + f", signature {letter}" * bool(letter)
            + (f". The known writing of {listed(writers)} falls here." if writers else "")
        )
        yield from (f"  {findings.labels[member]}" for member in each.members)
    if findings.alone:
        yield from ("\nOn their own", *(f"  {findings.labels[m]}" for m in findings.alone))
    if findings.grouping.errors:
        names = [NAMES] * (findings.grouping.kind == "signature")
        yield "\n" + " ".join([LEAD, *names, *findings.error_sentences()])
