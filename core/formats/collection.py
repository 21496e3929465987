"""Whose writing each file of a folder, an archive or an upload is."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from core.collation import sort_key
from core.errors import InputError
from core.formats.disk import folded
from core.formats.manifest import NotAManifestError, manifest_sources
from core.formats.naming import Naming, choose_levels
from core.formats.options import ReadOptions
from core.formats.publishers import (
    labels_for_containers,
    with_publisher_labels,
    without_publisher_folders,
)
from core.formats.read import blaming
from core.formats.source import Fetch, Refusal, Source

Files = Mapping[str, Fetch]
"""By path within the collection, with forward slashes."""

_CLUTTER = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|~\$[^/]*|Thumbs\.db|desktop\.ini)(/|$)", re.I)
_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
_PATH_HEADING = re.compile(rb"path|file", re.I)


def collection_sources(
    root: str,
    files: Files,
    options: ReadOptions,
    naming: Naming,
    own_name: str = "",
    *,
    is_archive: bool = False,
) -> list[Source]:
    """What a manifest among the files lists or, with no manifest, all of them.

    `root` is empty for loose uploads. `own_name` is that of the folder or the archive.
    """
    files = {path: fetch for path, fetch in files.items() if not _CLUTTER.search(path)}
    if not files:
        return [Source(root or "The upload", Refusal("it holds no files."))]
    prefix = root.rstrip("/\\") + "/" if root else ""
    if listed := _by_manifest(prefix, files, options, naming.encoding):
        return listed
    found = with_publisher_labels(
        [
            Source(
                prefix + path,
                files[path],
                options=options,
                folders=(own_name, *path.split("/")[:-1]),
            )
            for path in (sorted(files, key=_natural_order) if root else files)
        ]
    )
    return (
        _by_folder(list(map(without_publisher_folders, found)), naming, is_archive) if found else []
    )


def _by_folder(sources: list[Source], naming: Naming, is_archive: bool) -> list[Source]:
    levels = choose_levels([source.folders for source in sources], naming)
    stated = naming.writer_level is not None
    # An archive's own name is seldom a person's.
    nameless = is_archive and levels.writer == 0 and not (stated or levels.doubt)

    def named(source: Source) -> Source:
        def folder(level: int | None) -> str:
            return (
                source.folders[level] if level is not None and level < len(source.folders) else ""
            )

        session = folder(levels.session) or source.details.session
        return replace(
            source,
            writer="" if nameless else folder(levels.writer),
            writer_is_fallback=levels.sole and not source.label,
            doubt=levels.doubt or (source.doubt if levels.sole else ""),
            details=replace(source.details, session=session),
        )

    sources = list(map(named, sources))
    return sources if stated else labels_for_containers(sources, levels.sole)


def _natural_order(path: str) -> list[tuple[str, str]]:
    return list(map(sort_key, path.split("/")))


def _by_manifest(prefix: str, files: Files, options: ReadOptions, encoding: str) -> list[Source]:
    depth = min(path.count("/") for path in files)
    tops = [p for p in files if p.count("/") == depth and p.lower().endswith(_TABLE_ENDINGS)]
    found = {
        path: rows
        for path in tops
        if (rows := _as_manifest(path, prefix, files, options, encoding))
    }
    chosen = [path for path in found if PurePosixPath(path).stem.lower() == "manifest"] or list(
        found
    )
    if len(chosen) > 1:
        reason = f"it holds several manifests ({', '.join(sorted(chosen))}). Choose one of them."
        return [Source(prefix.rstrip("/") or "The upload", Refusal(reason))]
    if not chosen:
        return []
    sources = found[chosen[0]]
    if prefix:
        return sources
    # A manifest selects from a folder, but a loose upload was meant to be used.
    used = {id(source.fetch) for source in sources} | {id(files[chosen[0]])}
    refused = {folded(PurePosixPath(source.name).name) for source in sources}
    unlisted = Refusal(f"no usable row of {chosen[0]} lists it.")
    return sources + [
        Source(path, unlisted)
        for path, fetch in files.items()
        if id(fetch) not in used and folded(path) not in refused
    ]


def _as_manifest(
    path: str, prefix: str, files: Files, options: ReadOptions, encoding: str
) -> list[Source]:
    """Nothing where the file is no manifest. A faulty manifest stops its whole collection."""
    try:
        with blaming(path):
            data = files[path]()
    except InputError:
        return []
    if not data.startswith(b"PK") and not _PATH_HEADING.search(data[:4000].replace(b"\0", b"")):
        return []
    try:
        with blaming(path):
            return manifest_sources(
                data, partial(_locate, posixpath.dirname(path), files), options, encoding, prefix
            )
    except NotAManifestError:
        return []
    except InputError as error:
        return [Source(prefix + path, Refusal(str(error).removeprefix(f"{path}: ")))]


def _locate(folder: str, files: Files, listed: Sequence[str]) -> list[Fetch]:
    """Find a manifest's paths among `files`, and nowhere else."""
    by_folded: dict[str, list[str]] = {}
    for path in files:
        by_folded.setdefault(folded(path), []).append(path)

    def matches(wanted: str) -> list[str]:
        # A browser strips the folders from uploads, and a manifest may hold its maker's paths.
        parts = folded(wanted).split("/")[-50:]
        endings = ("/".join(parts[i:]) for i in range(len(parts)))
        return [wanted] if wanted in files else next(filter(None, map(by_folded.get, endings)), [])

    wanted = [posixpath.normpath(posixpath.join(folder, p.replace("\\", "/"))) for p in listed]
    found = {path: matches(path) for path in wanted}
    claims = Counter(match for alike in found.values() for match in alike)

    def fetch(path: str) -> Fetch:
        if not (alike := found[path]):
            return Refusal("it is not among the files supplied with the manifest.")
        doubtful = len(alike) > 1 or (claims[alike[0]] > 1 and alike[0] != path)
        if doubtful or f"{alike[0]} (2)" in files:
            return Refusal("several files have this name. Supply them as a ZIP with their folders.")
        return files[alike[0]]

    return [fetch(path) for path in wanted]
