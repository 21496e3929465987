"""Find the files in what the examiner supplied: paths, folders, archives, manifests, uploads."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath

from core.errors import InputError
from core.formats.archive import ZIP_START, Archive
from core.formats.collection import collection_sources
from core.formats.disk import files_under, is_zip, read_file, read_listed
from core.formats.manifest import manifest_sources
from core.formats.naming import AS_FOUND, Naming, encoding_doubt
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.publishers import labels_for_containers, with_publisher_labels
from core.formats.read import blaming
from core.formats.source import Fetch, Refusal, Source


def from_manifest(
    path: str | Path, options: ReadOptions = AS_WRITTEN, naming: Naming = AS_FOUND
) -> list[Source]:
    """One source a row, in order. Raises only where the manifest as a whole cannot be read."""
    folder = Path(path).absolute().parent

    def locate(listed: Sequence[str]) -> list[Fetch]:
        return [partial(read_listed, folder, cell) for cell in listed]

    with blaming(str(path)):
        return manifest_sources(read_file(Path(path)), locate, options, naming.encoding)


def from_paths(
    paths: Iterable[str | Path], options: ReadOptions = AS_WRITTEN, naming: Naming = AS_FOUND
) -> list[Source]:
    """Files in the order given, with each folder or archive replaced by what it holds."""
    sources: list[Source] = []
    for given in paths:
        name, path = str(given), Path(given).absolute()
        if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            sources += collection_sources(
                name, files_under(path), options, naming, path.resolve().name
            )
        elif is_zip(path) and (entries := _unzipped(name, path, options, naming)):
            sources += entries
        else:
            source = Source(name, partial(read_file, path), options=options)
            sources += labels_for_containers(with_publisher_labels([source]), True) or [source]
    return sources


def from_uploads(
    uploads: Iterable[tuple[str, bytes]],
    options: ReadOptions = AS_WRITTEN,
    naming: Naming = AS_FOUND,
) -> list[Source]:
    """As `from_paths`. A manifest among the uploads can reach the other uploads and no more."""
    loose: dict[str, Fetch] = {}
    seen: Counter[str] = Counter()
    sources: list[Source] = []
    for name, data in uploads:
        if data.startswith(ZIP_START) and (entries := _unzipped(name, data, options, naming)):
            sources += entries
        else:
            seen[name] += 1
            loose[name if seen[name] == 1 else f"{name} ({seen[name]})"] = partial(bytes, data)
    return (collection_sources("", loose, options, naming) if loose else []) + sources


def _unzipped(
    name: str, origin: Path | bytes, options: ReadOptions, naming: Naming
) -> list[Source]:
    """Nothing for an Office document, which is a ZIP file too but is read whole."""
    archive = Archive(origin, naming.encoding)
    try:
        if archive.is_document():
            return []
    except InputError as error:
        return [Source(name, Refusal(str(error)))]
    files = {entry.replace("\\", "/"): partial(archive.read, entry) for entry in archive.names()}
    own_name = PureWindowsPath(name).stem
    sources = collection_sources(name, files, options, naming, own_name, is_archive=True)
    return [_with_encoding(source, name, archive.assumed_encoding) for source in sources]


def _with_encoding(source: Source, root: str, assumed: str) -> Source:
    if not assumed or source.name.removeprefix(root).isascii() or source.assumed_encoding:
        return source
    doubt = encoding_doubt(source.writer, assumed) if source.writer in source.folders[1:] else ""
    return replace(source, assumed_encoding=assumed, doubt=doubt or source.doubt)
