"""inktrace chart"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from core.cli import console, inputs
from core.cli.output import whole_file
from core.errors import InputError

MOST_SAMPLES = 1000


def chart(
    out: Annotated[
        Path, typer.Option("--out", help="Ends in .svg, .png or .pdf, or in .gif for the replay.")
    ],
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    scale: Annotated[
        Literal["true", "shared", "fitted"],
        typer.Option(
            "--scale",
            case_sensitive=False,
            help="True size where the unit is known, the largest scale that all samples share, "
            "or each sample fitted to its frame.",
        ),
    ] = "true",
    colour: Annotated[
        Literal["ink", "speed", "pressure", "time"],
        typer.Option("--colour", case_sensitive=False, help="What the ink's colour shows."),
    ] = "ink",
    dots: Annotated[bool, typer.Option("--dots", help="Show the recorded points.")] = False,
    air: Annotated[bool, typer.Option("--air", help="Show the path in the air.")] = False,
    title: Annotated[str, typer.Option("--title", help="A heading for the sheet.")] = "",
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    folder: console.WorkspaceOption = None,
) -> None:
    """Draw the files on one sheet, with labels and a scale bar. Needs no gallery."""
    from core.charts import export, palette
    from core.charts.panel import Panel, devices_of
    from core.charts.sheet import Sheet
    from core.records import Look

    suffix = out.suffix.lower().removeprefix(".")
    if suffix not in export.MEDIA_TYPES:
        raise typer.BadParameter("End the name in .svg, .png, .pdf or .gif.", param_hint="--out")
    sources = inputs.given_sources(
        files, manifest, profile, y_axis, lambda: console.workspace_at(folder)
    )
    if out.resolve() in {Path(source.name).resolve() for source in sources}:
        raise InputError(f"{out} is one of the files to be drawn. Name another for the sheet.")
    names, writings, reader = [], [], inputs.Reader(sources)
    for source, loaded in reader:
        for number, writing in enumerate(loaded.writings, 1):
            names.append(Path(source.name + f" ({number})" * (len(loaded.samples) > 1)).parts)
            writings.append(writing)
        if len(writings) > MOST_SAMPLES:
            raise InputError(f"A sheet holds at most {MOST_SAMPLES:,} samples. Give fewer files.")
    # The folders that all the files share say nothing about any of them.
    while names and all(name[1:] and name[0] == names[0][0] for name in names):
        names = [name[1:] for name in names]
    panels = [
        Panel(
            Path(*name).as_posix(),
            w.sample,
            caption=w.details.date,
            colour=palette.INK,
            device=device,
        )
        for name, w, device in zip(names, writings, devices_of(writings), strict=True)
    ]
    if panels:
        look = Look(scale=scale, colour_by=colour, dots=dots, air=air)
        with whole_file(out) as file:
            file.write(export.saved(Sheet(panels, look, title=title), suffix))
        console.say(f"Wrote {out}.")
    reader.exit_if_any_failed()
