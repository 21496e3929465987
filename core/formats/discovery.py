"""Find the files in what the examiner supplied: paths, folders, archives, manifests, uploads."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from core.errors import InputError
from core.formats.archive import ZIP_START, Archive
from core.formats.collection import collection_sources
from core.formats.disk import files_under, is_zip, read_file, read_listed
from core.formats.manifest import manifest_sources
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.publishers import with_publisher_labels
from core.formats.read import naming
from core.formats.source import Fetch, Loaded, Refusal, Source

__all__ = ["Loaded", "Source", "from_manifest", "from_paths", "from_uploads"]


def from_manifest(path: str | Path, options: ReadOptions = AS_WRITTEN) -> list[Source]:
    """One source a row, in order. Raises only where the manifest as a whole cannot be read."""
    folder = Path(path).absolute().parent

    def locate(listed: Sequence[str]) -> list[Fetch]:
        return [partial(read_listed, folder, cell) for cell in listed]

    with naming(str(path)):
        return manifest_sources(read_file(Path(path)), locate, options)


def from_paths(paths: Iterable[str | Path], options: ReadOptions = AS_WRITTEN) -> list[Source]:
    """Files in the order given, with each folder or archive replaced by what it holds."""
    sources: list[Source] = []
    for given in paths:
        name, path = str(given), Path(given).absolute()
        if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            sources += collection_sources(name, files_under(path), options, path.resolve().name)
        elif is_zip(path) and (entries := _unzipped(name, Archive(path), options)):
            sources += entries
        else:
            source = Source(name, partial(read_file, path), options=options)
            sources += with_publisher_labels([source]) or [source]
    return sources


def from_uploads(
    uploads: Iterable[tuple[str, bytes]], options: ReadOptions = AS_WRITTEN
) -> list[Source]:
    """As `from_paths`. A manifest among the uploads can reach the other uploads and no more."""
    loose: dict[str, Fetch] = {}
    seen: Counter[str] = Counter()
    sources: list[Source] = []
    for name, data in uploads:
        if data.startswith(ZIP_START) and (entries := _unzipped(name, Archive(data), options)):
            sources += entries
        else:
            seen[name] += 1
            loose[name if seen[name] == 1 else f"{name} ({seen[name]})"] = partial(bytes, data)
    return (collection_sources("", loose, options) if loose else []) + sources


def _unzipped(name: str, archive: Archive, options: ReadOptions) -> list[Source]:
    """Nothing for an Office document, which is a ZIP file too but is read whole."""
    try:
        if archive.is_document():
            return []
    except InputError as error:
        return [Source(name, Refusal(str(error)))]
    files = {entry.replace("\\", "/"): partial(archive.read, entry) for entry in archive.names()}
    return collection_sources(name, files, options)
