"""Whose writing each file of a folder, an archive or an upload is."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile
from pathlib import PurePosixPath

from core.errors import InputError
from core.formats.disk import folded
from core.formats.manifest import NotAManifestError, manifest_sources
from core.formats.options import ReadOptions
from core.formats.publishers import with_publisher_labels
from core.formats.read import naming
from core.formats.source import Fetch, Refusal, Source

Files = Mapping[str, Fetch]
"""By path within the collection, with forward slashes."""

_CLUTTER = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|~\$[^/]*|Thumbs\.db|desktop\.ini)(/|$)", re.I)
_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
_PATH_HEADING = re.compile(rb"path|file", re.I)


def collection_sources(
    root: str, files: Files, options: ReadOptions, own_name: str = ""
) -> list[Source]:
    """What a manifest among the files lists or, with no manifest, all of them.

    `root` is empty for loose uploads. `own_name` names the writer of a folder without subfolders.
    """
    files = {path: fetch for path, fetch in files.items() if not _CLUTTER.search(path)}
    if not files:
        return [Source(root or "The upload", Refusal("it holds no files."))]
    prefix = root.rstrip("/\\") + "/" if root else ""
    if listed := _by_manifest(prefix, files, options):
        return listed
    paths = sorted(files, key=_natural_order) if root else list(files)
    folders = [path.split("/")[:-1] for path in paths]
    nested = [parts for parts in folders if parts]
    # Archives often wrap everything in one folder; the writers' folders are where paths part.
    wrapping = list(takewhile(lambda names: len(set(names)) == 1, zip(*nested, strict=False)))
    level = len(wrapping)
    parted = any(len(parts) > level for parts in nested)
    sole_folder = "" if parted else wrapping[-1][0] if wrapping else own_name
    return with_publisher_labels(
        [
            Source(
                prefix + path,
                files[path],
                writer=parts[level] if len(parts) > level else "",
                options=options,
                fallback_writer=sole_folder if parts or not nested else "",
            )
            for path, parts in zip(paths, folders, strict=True)
        ]
    )


def _natural_order(path: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]


def _by_manifest(prefix: str, files: Files, options: ReadOptions) -> list[Source]:
    depth = min(path.count("/") for path in files)
    tops = [p for p in files if p.count("/") == depth and p.lower().endswith(_TABLE_ENDINGS)]
    found = {path: rows for path in tops if (rows := _as_manifest(path, prefix, files, options))}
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


def _as_manifest(path: str, prefix: str, files: Files, options: ReadOptions) -> list[Source]:
    """Nothing where the file is no manifest. A faulty manifest stops its whole collection."""
    try:
        with naming(path):
            data = files[path]()
    except InputError:
        return []
    if not data.startswith(b"PK") and not _PATH_HEADING.search(data[:4000].replace(b"\0", b"")):
        return []
    try:
        with naming(path):
            return manifest_sources(
                data, partial(_locate, posixpath.dirname(path), files), options, prefix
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
