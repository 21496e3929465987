"""A file that is waiting to be read, with what is known about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NoReturn

from core.errors import InputError
from core.formats.options import AS_WRITTEN, ReadOptions
from core.formats.read import naming, read_contents
from core.ink.details import Details, Kind, Writing
from core.ink.sample import Sample

Fetch = Callable[[], bytes]


@dataclass(frozen=True)
class Loaded:
    """A source after its one reading, with the file's own labels where it had no others."""

    data: bytes
    samples: list[Sample]
    writer: str
    details: Details
    worth_mapping: bool = False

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
    fallback_writer: str = ""
    """The name of a lone folder, which names the writer if neither a label nor the file does."""

    def read(self) -> bytes:
        with naming(self.name):
            return self.fetch()

    def load(self) -> Loaded:
        data = self.read()
        contents = read_contents(data, self.name, self.options)
        stated = {name: value for name, value in vars(self.details).items() if value}
        writer = self.writer or contents.writer or self.fallback_writer
        details = replace(contents.details, **stated)
        return Loaded(data, contents.samples, writer, details, contents.worth_mapping)


@dataclass(frozen=True)
class Refusal:
    """Stands in for the bytes of a file that cannot be had."""

    reason: str

    def __call__(self) -> NoReturn:
        raise InputError(self.reason)
