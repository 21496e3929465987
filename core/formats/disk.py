"""Reading from this machine's disk, which uploads never do."""

import os
import posixpath
import unicodedata
from functools import partial
from pathlib import Path

from core.errors import InputError
from core.formats.archive import ZIP_START
from core.formats.limits import check_size
from core.formats.source import Fetch, Refusal


def read_file(path: Path) -> bytes:
    if not path.is_file():
        raise InputError("it is a folder." if path.is_dir() else "there is no such file.")
    check_size(path.stat().st_size)
    return path.read_bytes()


def read_listed(folder: Path, listed: str) -> bytes:
    """Manifests made on Windows use backslashes, and are careless of letter case."""
    path = folder / listed.replace("\\", "/")
    if not path.exists():
        found = Path(path.anchor)
        for part in path.parts[1:]:
            if not (found / part).exists() and found.is_dir():
                alike = [p.name for p in found.iterdir() if folded(p.name) == folded(part)]
                part = alike[0] if len(alike) == 1 else part
            found /= part
        path = found
    return read_file(path)


def folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def is_zip(path: Path) -> bool:
    try:
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(4) in ZIP_START
    except OSError:
        pass  # reading it will say why
    return False


def files_under(folder: Path) -> dict[str, Fetch]:
    """By path within the folder. A folder that cannot be listed is an entry that fails."""
    files: dict[str, Fetch] = {}
    inside = folder.resolve()

    def unlisted(error: OSError) -> None:
        name = Path(error.filename).relative_to(folder).as_posix()
        files[name] = Refusal(f"the folder cannot be opened ({error.strerror}).")

    for parent, folders, names in os.walk(folder, onerror=unlisted):
        prefix = Path(parent).relative_to(folder).as_posix()
        # A junction on Windows is no symlink and would be walked into, so paths are compared.
        real = Path(os.path.realpath(parent))
        links = [name for name in folders if Path(os.path.realpath(real / name)) != real / name]
        folders[:] = [name for name in folders if name not in links]
        for name in names + links:
            path = Path(parent, name)
            linked = name in links or path.is_symlink()
            escapes = linked and not Path(os.path.realpath(path)).is_relative_to(inside)
            files[posixpath.normpath(f"{prefix}/{name}")] = (
                Refusal("it links to something outside the folder.")
                if escapes
                else partial(read_file, path)
            )
    return files
