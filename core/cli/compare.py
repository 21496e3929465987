"""inktrace rank, and inktrace verify"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import console, inputs
from core.errors import InputError

if TYPE_CHECKING:
    from core.casework.cases.screening import Request
    from core.casework.workspace import Workspace
    from core.formats.source import Source


def rank(
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    top: Annotated[int, typer.Option(min=1, help="How many writers to list.")] = 10,
    kind: inputs.KindOption = None,
    text: inputs.TextOption = "",
    pool_by: inputs.PoolOption = None,
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Search the gallery for the writer of each questioned file."""
    from core.casework.cases.screening import Request

    workspace = console.workspace_at(folder)
    sources = inputs.gather(
        workspace, files, manifest, kind=kind, text=text, profile=profile, y_axis=y_axis
    )
    questions = [Request(pool) for pool in inputs.pools(sources, pool_by)]
    _answer(workspace, questions, top, as_json)


def verify(
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    writer: Annotated[
        str, typer.Option(help="The claimed writer. By default, the manifest's writer column.")
    ] = "",
    kind: inputs.KindOption = None,
    text: inputs.TextOption = "",
    pool_by: inputs.PoolOption = None,
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Weigh the claim that a known writer wrote each questioned file."""
    from core.casework.cases.screening import Request

    workspace = console.workspace_at(folder)
    sources = inputs.gather(
        workspace, files, manifest, kind=kind, text=text, profile=profile, y_axis=y_axis
    )
    if not writer and not any(source.columns.get("writer") for source in sources):
        raise typer.BadParameter("Name the claimed writer with --writer, or in a manifest.")
    questions = [
        Request(claimed, claim)
        for pool in inputs.pools(sources, pool_by)
        for claim, claimed in _by_claim(pool, writer).items()
    ]
    _answer(workspace, questions, 1, as_json)


def _by_claim(pool: Sequence["Source"], writer: str) -> dict[str, list["Source"]]:
    """One item may be listed once for each of several claimed writers."""
    claims: dict[str, list[Source]] = {}
    for source in pool:
        claims.setdefault(writer or source.columns.get("writer", ""), []).append(source)
    return claims


def _answer(
    workspace: "Workspace", questions: Sequence["Request"], top: int, as_json: bool
) -> None:
    from core.casework import gallery
    from core.casework.cases.screening import screen
    from core.casework.workspace import settings
    from core.cli.answers import as_record, as_text

    scale = settings.verbal_scale(workspace)
    failed = False
    with inputs.asking_for_kind(), console.progress_bar() as progress:
        for answer in screen(workspace, questions, top=top, progress=progress):
            if isinstance(answer, InputError):
                console.say(str(answer))
                failed = True
                continue
            codes = {candidate.writer for candidate in answer.candidates}
            names = gallery.names(workspace, codes | {answer.writer} if answer.writer else codes)
            if as_json:
                console.emit(as_record(answer, names, scale))
            else:
                console.show(as_text(answer, names, scale))
    if failed:
        raise typer.Exit(1)
