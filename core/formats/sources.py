"""Find the files in what the examiner supplied: paths, folders, archives, manifests, uploads."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import takewhile
from pathlib import Path

from core.errors import InputError
from core.formats.archive import Archive
from core.formats.limits import MAX_FILE_BYTES, check_size
from core.formats.manifest import day_comes_first, manifest_rows, row_labels
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.publishers import with_publisher_labels
from core.formats.read import naming
from core.formats.source import Fetch, Loaded, Refusal, Source

__all__ = ["Loaded", "Source", "from_manifest", "from_paths", "from_uploads"]

Files = Mapping[str, Fetch]
"""The files of one folder, archive or upload, by their path within it."""

_CLUTTER = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|~\$[^/]*|Thumbs\.db|desktop\.ini)(/|$)", re.I)
_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
_PATH_HEADING = re.compile(rb"path|file", re.I)


def from_manifest(path: str | Path, options: ReadOptions = AS_WRITTEN) -> list[Source]:
    """One source a row, in order. Raises only where the manifest as a whole cannot be read."""
    folder = Path(path).absolute().parent
    with naming(str(path)):
        return _listed(
            _read_file(Path(path)), lambda cell: partial(_read_listed, folder, cell), options
        )


def from_paths(paths: Iterable[str | Path], options: ReadOptions = AS_WRITTEN) -> list[Source]:
    """Files in the order given, with each folder or archive replaced by what it holds."""
    sources: list[Source] = []
    for given in paths:
        name, path = str(given), Path(given).absolute()
        if path.is_dir():
            sources += _collection(name, _files_under(path), options, path.resolve().name)
        elif _opening(path) == b"PK":
            sources += _unzipped(name, path, partial(_read_file, path), options)
        else:
            sources += with_publisher_labels(
                [Source(name, partial(_read_file, path), options=options)]
            )
    return sources


def from_uploads(
    uploads: Iterable[tuple[str, bytes]], options: ReadOptions = AS_WRITTEN
) -> list[Source]:
    """As `from_paths`. A manifest among the uploads can reach the other uploads and no more."""
    loose: dict[str, Fetch] = {}
    sources: list[Source] = []
    for name, data in uploads:
        if data.startswith(b"PK") and not _is_document(data):
            sources += _unzipped(name, data, partial(bytes, data), options)
        else:
            copies = (f"{name} ({n})" for n in range(2, len(loose) + 2))
            free = name if name not in loose else next(c for c in copies if c not in loose)
            loose[free] = partial(bytes, data)
    return (_collection("", loose, options) if loose else []) + sources


def _read_file(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(
            "it is a folder, not a file." if path.is_dir() else "there is no such file."
        )
    size = path.stat().st_size
    check_size(size)
    with path.open("rb") as stream:
        return stream.read(min(size, MAX_FILE_BYTES) + 1)


def _read_listed(folder: Path, cell: str) -> bytes:
    """Manifests made on Windows use backslashes, and are careless of letter case."""
    path = folder / cell.replace("\\", "/")
    if not path.exists():
        found = Path(path.anchor)
        for part in path.parts[1:]:
            if not (found / part).exists() and found.is_dir():
                alike = [p.name for p in found.iterdir() if _folded(p.name) == _folded(part)]
                part = alike[0] if len(alike) == 1 else part
            found /= part
        path = found
    return _read_file(path)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _opening(path: Path) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(2)
    except OSError:
        pass  # reading it will say why
    return b""


def _files_under(folder: Path) -> Files:
    files: dict[str, Fetch] = {}
    inside = folder.resolve()
    for parent, _, names in os.walk(folder):
        prefix = Path(parent).relative_to(folder).as_posix()
        for name in names:
            path = Path(parent, name)
            escapes = path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(inside)
            files[posixpath.normpath(f"{prefix}/{name}")] = (
                Refusal("it links to a file outside the folder.")
                if escapes
                else partial(_read_file, path)
            )
    return dict(sorted(files.items(), key=lambda item: _natural_order(item[0])))


def _natural_order(path: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]


def _is_document(data: bytes) -> bool:
    try:
        with naming(""):
            return Archive(data).is_document()
    except InputError:
        return False


def _unzipped(name: str, origin: Path | bytes, whole: Fetch, options: ReadOptions) -> list[Source]:
    archive = Archive(origin)
    try:
        if archive.is_document():
            return [Source(name, whole, options=options)]
    except (InputError, OSError, ValueError) as error:
        return [Source(name, Refusal(str(error)))]
    entries = sorted(archive.names(), key=_natural_order)
    files = {entry.replace("\\", "/"): partial(archive.read, entry) for entry in entries}
    return _collection(name, files, options)


def _collection(root: str, files: Files, options: ReadOptions, own_name: str = "") -> list[Source]:
    """What a manifest among the files lists or, with no manifest, all of them."""
    files = {path: fetch for path, fetch in files.items() if not _CLUTTER.search(path)}
    if not files:
        return [Source(root, Refusal("it holds no files."))]
    prefix = root.rstrip("/\\") + "/" if root else ""
    if listed := _by_inner_manifests(prefix, files, options):
        return listed
    folders = [path.split("/")[:-1] for path in files]
    nested = [parts for parts in folders if parts]
    # Archives often wrap everything in one folder; the writers' folders are where paths part.
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*nested, strict=False))))
    level = shared if any(len(parts) > shared for parts in nested) else shared - 1
    sources = [
        Source(
            prefix + path,
            fetch,
            options=options,
            folder_writer=parts[level] if len(parts) > level >= 0 else "" if nested else own_name,
        )
        for (path, fetch), parts in zip(files.items(), folders, strict=True)
    ]
    return with_publisher_labels(sources)


def _by_inner_manifests(prefix: str, files: Files, options: ReadOptions) -> list[Source]:
    depth = min(path.count("/") for path in files)
    tops = [p for p in files if p.count("/") == depth and p.lower().endswith(_TABLE_ENDINGS)]
    found = {
        path: sources for path in tops if (sources := _try_manifest(path, prefix, files, options))
    }
    named = [path for path in found if Path(path).stem.lower() == "manifest"]
    if len(named or found) > 1:
        reason = f"it holds several manifests ({', '.join(found)}). Give the one to use by itself."
        return [Source(prefix.rstrip("/") or "The upload", Refusal(reason))]
    return found[(named or list(found))[0]] if found else []


def _try_manifest(path: str, prefix: str, files: Files, options: ReadOptions) -> list[Source]:
    try:
        with naming(path):
            data = files[path]()
            if not data.startswith(b"PK") and not _PATH_HEADING.search(
                data[:4000].replace(b"\0", b"")
            ):
                return []
            return _listed(data, _locator(posixpath.dirname(path), files), options, prefix)
    except InputError:
        return []


def _locator(folder: str, files: Files) -> Callable[[str], Fetch]:
    """Finds a manifest's paths among `files`, and nowhere else."""
    by_ending: dict[str, list[str]] = {}
    for path in files:
        by_ending.setdefault(_folded(posixpath.basename(path)), []).append(path)
    claimed: dict[str, str] = {}

    def locate(cell: str) -> Fetch:
        wanted = posixpath.normpath(posixpath.join(folder, cell.replace("\\", "/")))
        if wanted in files:
            return files[wanted]
        # A browser strips the folders from uploads, and a manifest may hold its maker's paths.
        alike = [
            path
            for path in by_ending.get(_folded(posixpath.basename(wanted)), [])
            if f"/{_folded(wanted)}".endswith(f"/{_folded(path)}")
        ]
        if len(alike) != 1:
            return Refusal("it is not among the files supplied with the manifest.")
        if claimed.setdefault(alike[0], wanted) != wanted or f"{alike[0]} (2)" in files:
            return Refusal("several files have this name. Supply them as a ZIP with their folders.")
        return files[alike[0]]

    return locate


def _listed(
    manifest: bytes, locate: Callable[[str], Fetch], options: ReadOptions, prefix: str = ""
) -> list[Source]:
    rows = manifest_rows(manifest)
    if not rows:
        raise InputError("the manifest lists no files.")
    day_first = day_comes_first(row.get("date", "") for _, row in rows)
    sources = []
    for number, row in rows:
        name, writer = prefix + (row["path"] or f"row {number}"), row.get("writer", "")
        try:
            if row.pop(""):
                raise InputError("it has more cells than the header has names.")
            if not row["path"]:
                raise InputError("the path is empty.")
            labels = row_labels(row, options, day_first)
        except InputError as error:
            refusal = Refusal(f"in row {number} of the manifest, {error}")
            sources.append(Source(name, refusal, writer, columns=row))
        else:
            sources.append(Source(name, locate(row["path"]), writer, **vars(labels), columns=row))
    return sources
