"""How a file is read, and the same writing in an open format."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import console, inputs
from core.cli.output import whole_file
from core.errors import InputError

if TYPE_CHECKING:
    from core.formats.source import Loaded, Source
    from core.ink.sample import Sample


def inspect(
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Say how each file is read, and what had to be assumed. Nothing is stored."""
    reader = inputs.Reader(
        inputs.given_sources(files, manifest, profile, y_axis, lambda: console.workspace_at(folder))
    )
    for source, loaded in reader:
        for sample in loaded.samples:
            if as_json:
                console.emit(_facts(source, loaded, sample))
            else:
                console.show(_line(source, sample))
    reader.exit_if_any_failed()


def export(
    file: Annotated[str, typer.Argument(help="A file of pen data.")],
    out: Annotated[Path, typer.Option("--out", help="A new file, ending in .csv or .inkml.")],
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    folder: console.WorkspaceOption = None,
) -> None:
    """Write a file's points, as they were read, to CSV or InkML."""
    from core.formats.export import EXPORTERS

    if out.suffix.lower() not in EXPORTERS:
        raise typer.BadParameter("The name must end in .csv or .inkml.", param_hint="--out")
    sources = inputs.given_sources(
        [file], None, profile, y_axis, lambda: console.workspace_at(folder)
    )
    samples = [sample for source in sources for sample in source.load().samples]
    numbered = [out.with_stem(f"{out.stem}-{i + 1}") for i in range(len(samples))]
    paths = numbered if len(samples) > 1 else [out]
    if taken := next((path for path in paths if path.exists()), None):
        raise InputError(f"{taken} exists already. Give a new name.")
    with ExitStack() as undo:  # a part of the files would block the next try
        for path, sample in zip(paths, samples, strict=True):
            with whole_file(path) as written:
                written.write(EXPORTERS[out.suffix.lower()](sample))
            undo.callback(path.unlink)
        undo.pop_all()
    for path in paths:
        console.say(f"Wrote {path}.")


def _facts(source: "Source", loaded: "Loaded", sample: "Sample") -> dict[str, Any]:
    recorded, used = sample.recorded_duration, sample.duration
    return {
        "file": source.name,
        "format": sample.format,
        "strokes": sample.stroke_count,
        "points": int(sample.contact.sum()),
        "points_in_air": int((~sample.contact).sum()),
        "duration_s": None if recorded is None else round(recorded, 6),
        "duration_used_s": None if used is None else round(used, 6),
        "channels": sample.channels,
        "unit": sample.unit,
        **dict(zip(("width", "height"), _size(sample), strict=True)),
        "writer": loaded.writer or None,
        "sha256": sample.sha256,
        "notes": sample.notes,
    }


def _size(sample: "Sample") -> list[float]:
    inked = (sample.x[sample.contact], sample.y[sample.contact])
    return [float(f"{values.max() - values.min():.6g}") for values in inked]


def _line(source: "Source", sample: "Sample") -> str:
    duration = sample.duration
    width, height = _size(sample)
    return (
        f"{source.name}: {sample.format}; strokes {sample.stroke_count}; "
        f"points {sample.contact.sum()}; {'no time' if duration is None else f'{duration:.3f} s'}; "
        f"{width:g} x {height:g} {'device units' if sample.unit == 'device' else sample.unit}; "
        f"channels {', '.join(sample.channels)}. {' '.join(sample.notes)}"
    ).rstrip()
