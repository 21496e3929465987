"""ZIP archives, read entry by entry in memory. Nothing is ever unpacked to disk."""

import io
import zipfile
import zlib
from functools import cached_property
from pathlib import Path

from core.errors import InputError
from core.formats.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_ARCHIVE_FILES,
    MAX_FILE_BYTES,
    check_count,
    check_size,
)
from core.formats.naming import ZIP_ENCODING

ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")

_DOCUMENT_PARTS = {"[Content_Types].xml", "word/document.xml", "ppt/presentation.xml", "mimetype"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


class Archive:
    """`encoding` is that of the names, where they are not in UTF-8."""

    def __init__(self, origin: Path | bytes, encoding: str = "") -> None:
        self._origin, self._encoding = origin, encoding
        self.assumed_encoding = ""

    @cached_property
    def _zip(self) -> zipfile.ZipFile:
        origin = io.BytesIO(self._origin) if isinstance(self._origin, bytes) else self._origin
        try:
            try:  # macOS writes names in UTF-8 without saying so
                opened = zipfile.ZipFile(origin, metadata_encoding="utf-8")
            except UnicodeDecodeError:
                self.assumed_encoding = "" if self._encoding else ZIP_ENCODING
                opened = zipfile.ZipFile(origin, metadata_encoding=self._encoding or ZIP_ENCODING)
        except UnicodeDecodeError as error:
            raise InputError(
                f"its names cannot be read in {self._encoding or error.encoding}."
            ) from error
        except _DAMAGE as error:
            raise InputError(
                "it is a ZIP archive that cannot be opened, and may be cut off."
            ) from error
        entries = [entry for entry in opened.infolist() if not entry.filename.endswith("/")]
        check_count(len(entries), MAX_ARCHIVE_FILES, "files")
        if sum(entry.file_size for entry in entries) > MAX_ARCHIVE_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 30} GB.")
        return opened

    def names(self) -> list[str]:
        return [name for name in self._zip.namelist() if not name.endswith(("/", "\\"))]

    def is_document(self) -> bool:
        """Whether it is an Office or OpenDocument file, and no collection of files."""
        return bool(_DOCUMENT_PARTS & set(self.names()))

    def size(self, name: str) -> int:
        return self._zip.getinfo(name).file_size

    def read(self, name: str, limit: int = MAX_FILE_BYTES) -> bytes:
        entry = self._zip.getinfo(name)
        check_size(entry.file_size, limit)
        if entry.flag_bits & 1:
            raise InputError(
                "it is locked with a password. Unpack the archive, and give the folder."
            )
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Other methods are unpacked with no bound on memory, whatever size is declared.
            raise InputError(
                "it is packed by an unusual method. Unpack the archive, and give the folder."
            )
        try:
            with self._zip.open(entry) as stream:
                return stream.read(entry.file_size + 1)
        except _DAMAGE as error:
            raise InputError("it cannot be unpacked from its archive.") from error
