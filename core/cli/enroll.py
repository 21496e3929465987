"""inktrace enroll, and inktrace refit"""

from collections import Counter
from typing import Annotated

import typer

from core.cli import console, inputs


def enroll(
    paths: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    writer: Annotated[
        str, typer.Option(help="Whose writing it is. By default, each folder names its writer.")
    ] = "",
    population: Annotated[
        bool, typer.Option("--population", help="Background writers, who are never candidates.")
    ] = False,
    kind: inputs.KindOption = None,
    text: inputs.TextOption = "",
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Add known writing to the gallery. Repeating it adds nothing."""
    from core.casework.gallery.enrolment import enrol

    workspace = console.workspace_at(folder, create=True)
    sources = inputs.gather(
        workspace,
        paths,
        manifest,
        writer=writer,
        kind=kind,
        text=text,
        profile=profile,
        y_axis=y_axis,
    )
    with inputs.asking_for_kind(), console.progress_bar() as progress:
        results = enrol(workspace, sources, population=population, progress=progress)
    for result in results:
        if result.status == "refused":
            console.say(result.reason)
        if as_json:
            keys = ("file", "status", "writer", "kind", "reason")
            console.emit({key: getattr(result, key) or None for key in keys})
    count = Counter(result.status for result in results)
    console.say(
        f"Samples added: {count['added']}. Already enrolled: {count['duplicate']}. "
        f"Refused: {count['refused']}."
    )
    if simulations := sum(result.simulation for result in results if result.status == "added"):
        console.say(f"Labelled as simulations, and so never references: {simulations}.")
    if count["refused"]:
        raise typer.Exit(1)


def refit(folder: console.WorkspaceOption = None) -> None:
    """Fit the models on the gallery as it stands, without waiting for it to change by a quarter."""
    from core.casework.gallery import kinds
    from core.casework.gallery.preparation import prepare

    workspace = console.workspace_at(folder)
    for kind in kinds(workspace):
        with console.progress_bar() as progress:
            prepared = prepare(workspace, kind, progress=progress, refit=True)
        if prepared:
            model = prepared.model
            console.show(f"{kind}: model {model.id}, fitted on {model.fitted_on} samples")
