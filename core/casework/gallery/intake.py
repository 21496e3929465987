"""Reading a supplied file into samples that are ready to store."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from core.errors import InputError
from core.formats.naming import some
from core.formats.source import Loaded, Source
from core.ink.details import Kind
from core.plurals import listed
from core.store.packing import to_json
from core.store.samples import ReadSample


def labelled(
    source: Source, *, writer: str = "", kind: Kind | None = None, text: str = ""
) -> Source:
    """With what the examiner said of all the files. A manifest's word on one file comes first."""
    if writer and not source.columns.get("writer"):
        source = source.by(writer)
    if kind and not source.columns.get("kind"):
        source = replace(source, kind=kind)
    if text and not source.columns.get("text"):
        source = replace(source, details=replace(source.details, text=text))
    return source


def names_in_assumed_encoding(sources: Sequence[Source]) -> str:
    """A few of them, for the examiner to check. Empty if there are none."""
    assumed = [source for source in sources if source.assumed_encoding]
    names = [s.writer for s in assumed if not s.writer.isascii()] or [s.name for s in assumed[:1]]
    return some(list(dict.fromkeys(names)))


def folder_label(source: Source, loaded: Loaded) -> str:
    """The writer according to the file or its name, where a folder has named another."""
    label = source.label or loaded.contents.writer
    return label if any(source.folders) and label != loaded.writer else ""


def disagreements(files: Iterable[tuple[str, str, str]]) -> list[str]:
    """A sentence for each writer whose files name others. Takes each file, writer and label."""
    found: dict[str, dict[str, list[str]]] = {}
    for file, writer, label in files:
        if label and label != writer:
            found.setdefault(writer, {}).setdefault(label, []).append(PureWindowsPath(file).name)
    return [
        f"The folder's name “{writer}” is used, but by their own labels "
        + listed([f"{_files_are(names)} by “{label}”" for label, names in labels.items()])
        + "."
        for writer, labels in found.items()
    ]


def _files_are(names: Sequence[str]) -> str:
    return f"{names[0]} is" if len(names) == 1 else f"{len(names):,} files are"


def common_kind(sources: Sequence[Source]) -> Kind | None:
    kinds = {source.kind for source in sources if source.kind}
    if len(kinds) > 1:
        raise InputError(f"{sources[0].name}: signatures and text cannot be pooled as one item.")
    return next(iter(kinds), None)


def pooled(sources: Sequence[Source], column: str | None) -> list[list[Source]]:
    """Each source alone, or those that share a value in the manifest's column together."""
    if column is None:
        return [[source] for source in sources]
    name = column.strip().lower()
    if not all(name in source.columns for source in sources):
        raise InputError(f'Pooling by "{column}" needs a manifest with that column.')
    pools: dict[str | int, list[Source]] = {}
    for position, source in enumerate(sources):
        pools.setdefault(source.columns[name] or position, []).append(source)
    return list(pools.values())


def read(source: Source) -> list[ReadSample]:
    return samples_in(source, source.load())


def samples_in(source: Source, loaded: Loaded) -> list[ReadSample]:
    # Folders on the examiner's machine are no part of the evidence. This splits at / and \ alike.
    file_name = PureWindowsPath(source.name).name.encode(errors="replace").decode()
    return [
        ReadSample(
            sample=sample,
            original=loaded.data,
            file_name=file_name,
            part=part,
            read_options=to_json(source.options),
            details=loaded.details,
            kind=source.kind,
            simulation=source.simulation,
        )
        for part, sample in enumerate(loaded.samples)
    ]
