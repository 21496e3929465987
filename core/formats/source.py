"""A file that is waiting to be read, with what is known about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NoReturn

from core.errors import InputError
from core.formats.naming import Folders
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.read import Contents, blaming, read_contents
from core.ink.details import Details, Kind, Writing
from core.ink.sample import Sample

Fetch = Callable[[], bytes]


@dataclass(frozen=True)
class Loaded:
    """A source after its one reading, with the file's own labels where it had no others."""

    data: bytes
    contents: Contents
    writer: str
    details: Details

    @property
    def samples(self) -> list[Sample]:
        return self.contents.samples

    @property
    def writings(self) -> list[Writing]:
        return [Writing(sample, self.details) for sample in self.samples]


@dataclass(frozen=True)
class Source:
    """A bad row or entry is a source whose reading fails."""

    name: str
    """The path as given."""
    fetch: Fetch = field(repr=False)
    writer: str = ""
    kind: Kind | None = None
    details: Details = field(default_factory=Details)
    simulation: bool = False
    options: ReadOptions = AS_WRITTEN
    columns: Mapping[str, str] = field(default_factory=dict)
    """Its row of the manifest, by lower-case column name."""
    folders: Folders = ()
    """Empty unless it was found in a folder or an archive, without a manifest."""
    writer_is_fallback: bool = False
    """Whether `writer` only names a lone folder, and gives way to a writer named in the file."""
    label: str = ""
    """The writer according to a public data set, where a folder has overruled that."""
    doubt: str = ""
    """Why `writer` must be confirmed before the file is enrolled."""
    assumed_encoding: str = ""
    """The one in which its names were read, if they need one and none was declared or stated."""
    kept: tuple[ReadOptions, bytes, Contents] | None = field(
        default=None, repr=False, compare=False
    )
    """An earlier reading, which serves for as long as the options stay the same."""

    def read(self) -> bytes:
        with blaming(self.name):
            return self.fetch()

    def load(self) -> Loaded:
        if self.kept and self.kept[0] == self.options:
            _, data, contents = self.kept
        else:
            data = self.read()
            contents = read_contents(data, self.name, self.options)
        stated = {name: value for name, value in vars(self.details).items() if value}
        names = (
            (contents.writer, self.writer)
            if self.writer_is_fallback
            else (self.writer, contents.writer)
        )
        return Loaded(data, contents, names[0] or names[1], replace(contents.details, **stated))

    def keeping(self, loaded: Loaded) -> "Source":
        return replace(self, kept=(self.options, loaded.data, loaded.contents))

    def by(self, writer: str) -> "Source":
        """With the writer that the examiner has named or confirmed."""
        return replace(self, writer=writer, writer_is_fallback=False, doubt="")


@dataclass(frozen=True)
class Refusal:
    """Stands in for the bytes of a file that cannot be had."""

    reason: str

    def __call__(self) -> NoReturn:
        raise InputError(self.reason)
