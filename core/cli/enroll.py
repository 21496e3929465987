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
    writer_level: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Which level of folders names the writers: 1 is the first inside the folder or "
            "ZIP that you give, and 0 is its own name.",
        ),
    ] = None,
    session_level: Annotated[
        int | None, typer.Option(min=0, help="Which level of folders names the sessions.")
    ] = None,
    encoding: Annotated[
        str,
        typer.Option(
            help="The encoding of names in a ZIP or a manifest that declares none, such as cp852."
        ),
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
    from core.casework.gallery.intake import disagreements, names_in_assumed_encoding
    from core.formats.naming import Naming

    try:
        "".encode(encoding or "ascii")
    except LookupError:
        raise typer.BadParameter("No encoding has this name.", param_hint="--encoding") from None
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
        naming=Naming(writer_level=writer_level, session_level=session_level, encoding=encoding),
    )
    if names := names_in_assumed_encoding([source for source in sources if not source.doubt]):
        console.say(
            f"No encoding is declared, so a Western European one was assumed for {names}. If that "
            "looks wrong, use --encoding."
        )
    with inputs.asking_for_kind(), console.progress_bar() as progress:
        results = enrol(workspace, sources, population=population, progress=progress)
    for result in results:
        if result.status == "refused":
            console.say(result.reason)
        if as_json:
            keys = ("file", "status", "writer", "kind", "reason")
            console.emit({key: getattr(result, key) or None for key in keys})
    for sentence in disagreements((r.file, r.writer, r.label) for r in results):
        console.say(sentence)
    count = Counter(result.status for result in results)
    console.say(
        f"Samples added: {count['added']}. Already enrolled: {count['duplicate']}. "
        f"Refused: {count['refused']}."
    )
    if simulations := sum(result.simulation for result in results if result.status == "added"):
        console.say(f"Labelled as simulations, and so never used as known writing: {simulations}.")
    if like_text := sum(result.like_text for result in results):
        console.say(
            f"Added as signatures, but looking like lines of text: {like_text}. If they are text, "
            "change their kind on the writer's page."
        )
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
