"""inktrace features"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import console, inputs
from core.errors import InputError
from core.published.recipe import SetName

if TYPE_CHECKING:
    from core.features.catalogue import Measurement
    from core.features.feature import Feature
    from core.ink.sample import Unit


def features(
    files: inputs.Files = None,
    manifest: inputs.ManifestOption = None,
    set_name: Annotated[
        SetName | None,
        typer.Option(
            "--set", case_sensitive=False, help="Which set of features. By default, all three."
        ),
    ] = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", help="Write a new table here, one row a sample.")
    ] = None,
    profile: inputs.ProfileOption = None,
    y_axis: inputs.YAxisOption = None,
    as_json: console.JsonOption = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """Take named measurements of each file."""
    from core.features.sets import FEATURE_SETS
    from core.report.spreadsheet import csv_bytes

    sources = inputs.given_sources(
        files, manifest, profile, y_axis, lambda: console.workspace_at(folder)
    )
    if csv and csv.exists():
        raise InputError(f"{csv} is there already and would be lost. Name a new file.")
    sets = [FEATURE_SETS[set_name]] if set_name else list(FEATURE_SETS.values())
    taken = [feature for feature_set in sets for feature in feature_set.features]
    names, rows, reader = [feature.name for feature in taken], [], inputs.Reader(sources)
    for source, loaded in reader:
        for number, sample in enumerate(loaded.samples, start=1):
            values = [value for each in sets for value in each.measure(sample).tolist()]
            if csv:
                rows.append([source.name, number, loaded.writer, sample.unit, *values])
            if as_json:
                named = dict(zip(names, values, strict=True))
                record = {"files": [source.name], "sample": number, "unit": sample.unit}
                console.emit(record | {"features": named})
            elif not csv:
                part = f", sample {number}" if len(loaded.samples) > 1 else ""
                lines = _lines(taken, values, sample.unit)
                console.show("\n".join([source.name + part, *lines]))
    if csv and rows:
        csv.write_bytes(csv_bytes(["file", "sample", "writer", "unit", *names], rows))
        console.say(f"Wrote {csv}.")
    reader.exit_if_any_failed()


def _lines(
    taken: Sequence["Feature | Measurement"], values: list[float], unit: "Unit"
) -> Iterator[str]:
    from core.features.catalogue import format_value

    width = max(len(feature.label) for feature in taken)
    for feature, value in zip(taken, values, strict=True):
        yield f"  {feature.label:{width}}  {format_value(value, feature.unit, unit)}"
