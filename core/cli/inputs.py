"""The arguments with which commands are given handwriting."""

import glob
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from core.cli import console
from core.errors import InputError

if TYPE_CHECKING:
    from core.casework.workspace import Workspace
    from core.formats.naming import Naming
    from core.formats.source import Loaded, Source

KindChoice = Literal["signature", "text"]

# Strings, not paths, because results repeat them exactly as given.
Files = Annotated[
    list[str] | None, typer.Argument(help="Files, folders or ZIP archives.", show_default=False)
]
ManifestOption = Annotated[
    Path | None, typer.Option("--manifest", help="A table that lists the files, with their labels.")
]
KindOption = Annotated[
    KindChoice | None,
    typer.Option("--kind", case_sensitive=False, help="By default, the gallery's only kind."),
]
TextOption = Annotated[str, typer.Option("--text", help="The prescribed word or character.")]
PoolOption = Annotated[
    str | None,
    typer.Option("--pool-by", help="Treat manifest rows sharing this column's value as one item."),
]
ProfileOption = Annotated[
    str | None, typer.Option("--profile", help="A saved mapping of a table's columns.")
]
YAxisOption = Annotated[
    Literal["up", "down"] | None,
    typer.Option("--y-axis", case_sensitive=False, help="The way y grows in the files."),
]


def given_sources(
    files: Sequence[str] | None,
    manifest: Path | None,
    profile: str | None,
    y_axis: Literal["up", "down"] | None,
    workspace: Callable[[], "Workspace"],
    naming: "Naming | None" = None,
) -> list["Source"]:
    """The workspace is opened only for a profile."""
    from core.formats.discovery import from_manifest, from_paths
    from core.formats.naming import AS_FOUND
    from core.formats.options import ReadOptions

    if bool(files) == bool(manifest):
        raise typer.BadParameter("Give either files or --manifest.")
    table = None
    if profile:
        from core.casework.workspace import table_profiles

        table = table_profiles.named(workspace(), profile)
    options = ReadOptions(table=table, y_axis=y_axis)
    if manifest:
        return from_manifest(manifest, options, naming or AS_FOUND)
    return from_paths(_expanded(files or ()), options, naming or AS_FOUND)


def _expanded(files: Sequence[str]) -> list[str]:
    """Windows leaves wildcards to the program. Brackets are none there, but part of a name."""
    if sys.platform != "win32":
        return list(files)
    patterns = (os.path.expanduser(file).replace("[", "[[]") for file in files)  # noqa: PTH111
    found = (sorted(glob.glob(pattern, recursive=True)) for pattern in patterns)  # noqa: PTH207
    return [path for file, paths in zip(files, found, strict=True) for path in paths or [file]]


class Reader:
    """Yields each source that can be read. One bad file does not stop the others."""

    def __init__(self, sources: Sequence["Source"]) -> None:
        self._sources, self._failed = sources, False

    def __iter__(self) -> Iterator[tuple["Source", "Loaded"]]:
        from core.formats.loading import load_each

        with console.progress_bar() as progress:
            for done, loaded in enumerate(load_each(self._sources)):
                progress("Reading files", done, len(self._sources))
                if isinstance(loaded, InputError):
                    console.say(str(loaded))
                    self._failed = True
                else:
                    yield self._sources[done], loaded

    def exit_if_any_failed(self) -> None:
        if self._failed:
            raise typer.Exit(1)


def gather(
    workspace: "Workspace",
    files: Sequence[str] | None,
    manifest: Path | None,
    *,
    writer: str = "",
    kind: KindChoice | None = None,
    text: str = "",
    profile: str | None = None,
    y_axis: Literal["up", "down"] | None = None,
    naming: "Naming | None" = None,
) -> list["Source"]:
    from core.casework.gallery import intake

    sources = given_sources(files, manifest, profile, y_axis, lambda: workspace, naming)
    if kind is None and sys.stdin and sys.stdin.isatty():
        kind = _ask_kind(workspace, sources)
    return [intake.labelled(source, writer=writer, kind=kind, text=text) for source in sources]


def _ask_kind(workspace: "Workspace", sources: Sequence["Source"]) -> KindChoice | None:
    from core.casework.gallery import kinds

    if all(source.kind for source in sources) or len(kinds(workspace)) == 1:
        return None
    return "signature" if typer.confirm("Are these signatures?", default=None, err=True) else "text"


def pools(sources: Sequence["Source"], column: str | None) -> list[list["Source"]]:
    from core.casework.gallery.intake import pooled

    try:
        return pooled(sources, column)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--pool-by") from error


@contextmanager
def asking_for_kind() -> Iterator[None]:
    """With nobody to ask, a kind that is needed makes the call a wrong one."""
    from core.casework.gallery import KindNeededError

    try:
        yield
    except KindNeededError as error:
        raise typer.BadParameter(f"{error} Add --kind signature or --kind text.") from error
