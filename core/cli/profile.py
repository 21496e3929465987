"""Mapping profiles without the dashboard."""

from typing import Annotated

import typer

from core.cli import console


def profile(
    name: Annotated[str | None, typer.Argument(help="With no name, lists the profiles.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Argument(help='What to save, as in x="Column 1" y="Column 2" rate=200.'),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the profile.")] = False,
    folder: console.WorkspaceOption = None,
) -> None:
    """List, save or remove the mappings of table columns that --profile names."""
    import msgspec

    from core.casework.workspace import table_profiles
    from core.formats.options import TableProfile
    from core.formats.tables.mapping import described

    workspace = console.workspace_at(folder, create=bool(settings))
    if name and remove:
        table_profiles.named(workspace, name)
        table_profiles.save(workspace, name, None)
        return
    if name and settings:
        values = dict(setting.partition("=")[::2] for setting in settings)
        if unknown := values.keys() - TableProfile.__annotations__.keys():
            known = ", ".join(TableProfile.__annotations__)
            raise typer.BadParameter(f"{', '.join(sorted(unknown))} is none of {known}.")
        try:
            table_profiles.save(
                workspace, name, msgspec.convert(values, TableProfile, strict=False)
            )
        except msgspec.ValidationError as error:
            raise typer.BadParameter(str(error)) from error
    for shown in [name.strip()] if name else table_profiles.names(workspace):
        console.show(f"{shown}. {described(table_profiles.named(workspace, shown))}")
