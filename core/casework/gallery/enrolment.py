"""Adding known writing. Each batch is one transaction, so a repeat completes a broken import."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.casework import gallery
from core.casework.cases import touch
from core.casework.gallery import intake
from core.casework.workspace import Workspace
from core.errors import InputError
from core.evidence.kinds import is_running_text
from core.formats.loading import load_each
from core.formats.source import Loaded, Source
from core.ink.details import Kind
from core.progress import Progress, silent
from core.store import models, samples, writers
from core.store.change import Change
from core.store.samples import ReadSample

_BATCH_SAMPLES = 400
_BATCH_BYTES = 64 * 2**20


@dataclass(frozen=True, kw_only=True)
class Enrolled:
    """What became of one sample, or of a file that gave none."""

    file: str
    status: Literal["added", "duplicate", "refused"]
    writer: str = ""
    """The name."""
    code: str = ""
    kind: Kind | None = None
    simulation: bool = False
    reason: str = ""
    """For a refusal; it names the file."""
    label: str = ""
    """The writer according to the file or its name, where a folder has named another."""
    like_text: bool = False
    """Whether it was added as a signature, and looks like running text."""


@dataclass(frozen=True)
class _Waiting:
    file: str
    writer: str
    label: str
    read: ReadSample

    def becomes(self, status: Literal["added", "duplicate"], code: str) -> Enrolled:
        return Enrolled(
            file=self.file,
            status=status,
            writer=self.writer,
            label=self.label,
            code=code,
            kind=self.read.kind,
            simulation=self.read.simulation,
            like_text=status == "added"
            and self.read.kind == "signature"
            and is_running_text(self.read.sample),
        )


def _refused(file: str, reason: str) -> Enrolled:
    return Enrolled(file=file, status="refused", reason=reason)


def _entries(
    source: Source, loaded: Loaded | InputError, kinds: Sequence[Kind]
) -> Iterator[_Waiting | Enrolled]:
    if isinstance(loaded, InputError):
        yield _refused(source.name, str(loaded))
        return
    if source.doubt:
        yield _refused(source.name, f"{source.name}: {source.doubt}")
        return
    try:
        writer = writers.tidy_name(loaded.writer)
    except InputError as error:
        yield _refused(source.name, f"{source.name}: {error}")
        return
    for read in intake.samples_in(source, loaded):
        if read.sample.is_dot:
            yield _refused(
                source.name, f"{source.name}: a dot is too little to serve as known writing."
            )
        else:
            kind = read.kind or gallery.sole_kind(kinds)
            label = intake.folder_label(source, loaded)
            yield _Waiting(source.name, writer, label, replace(read, kind=kind))


def _batches(entries: Iterable[_Waiting | Enrolled]) -> Iterator[list[_Waiting | Enrolled]]:
    batch: list[_Waiting | Enrolled] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.read.original) if isinstance(entry, _Waiting) else 0
        if len(batch) >= _BATCH_SAMPLES or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Batch:
    """Decides on the samples of one transaction, then stores those that are new."""

    def __init__(
        self, change: Change, waiting: Sequence[_Waiting], population: bool, case: int | None
    ) -> None:
        self.change, self.population, self.case = change, population, case
        held = samples.enrolled(change.connection, {w.read.sample.sha256 for w in waiting}, case)
        self.held = {(r.sha256, r.part): (r.writer or "", r.kind, r.simulation) for r in held}
        self.writers = writers.by_name(change.connection, {w.writer for w in waiting}, case)
        self.new: list[tuple[ReadSample, str]] = []

    def decide(self, waiting: _Waiting) -> Enrolled:
        read, key = waiting.read, writers.name_key(waiting.writer)
        code, population = self.writers.get(key, ("", self.population))
        if held := self.held.get((read.sample.sha256, read.part)):
            if held == (code, read.kind, read.simulation):
                return waiting.becomes("duplicate", code)
            owner = writers.get(self.change.connection, held[0]).name
            what = (
                "a simulation" if held[2] else "a signature" if held[1] == "signature" else "text"
            )
            return _refused(
                waiting.file,
                f'{waiting.file}: this very file is already enrolled as {what} of "{owner}". '
                "Correct that on the writer's page if it is wrong.",
            )
        if self.population != population:
            role = "a population writer" if population else "a candidate"
            return _refused(
                waiting.file,
                f'{waiting.file}: "{waiting.writer}" is enrolled as {role} already. Enrol it in '
                "that role or under another name, or change the role on the writer's page.",
            )
        if not code:
            code = writers.add(self.change, waiting.writer, population=population, case=self.case)
            self.writers[key] = code, population
        self.held[read.sample.sha256, read.part] = code, read.kind, read.simulation
        self.new.append((read, code))
        return waiting.becomes("added", code)

    def store(self) -> None:
        if not self.new:
            return
        if self.case is not None:
            touch(self.change, self.case)
        reads, codes = zip(*self.new, strict=True)
        ids = samples.add(self.change, reads, codes, self.case)
        for kind, count in Counter(read.kind for read in reads).items():
            models.note_change(self.change, kind, self.case, count)
        facts = {"first_sample": ids[0], "writers": codes, "population": self.population}
        self.change.log("enrolled", facts, case=self.case)


def enrol(
    workspace: Workspace,
    sources: Sequence[Source],
    *,
    population: bool = False,
    case: int | None = None,
    fit: bool = True,
    progress: Progress = silent,
) -> list[Enrolled]:
    """Add each source for the writer it names, to the shared gallery or to one case alone.

    Label sources with `intake.labelled` first. Raises `KindNeededError` where a kind is unstated
    and the gallery does not settle it. A refit that falls due is done now or, without `fit`,
    at the next search.
    """
    kinds = gallery.kinds(workspace, case)

    def entries() -> Iterator[_Waiting | Enrolled]:
        for done, loaded in enumerate(load_each(sources)):
            progress("Reading files", done, len(sources))
            yield from _entries(sources[done], loaded, kinds)

    results: list[Enrolled] = []
    for entries_of_batch in _batches(entries()):
        waiting = [entry for entry in entries_of_batch if isinstance(entry, _Waiting)]
        with workspace.changing() as change:
            batch = _Batch(change, waiting, population, case)
            results += [batch.decide(e) if isinstance(e, _Waiting) else e for e in entries_of_batch]
            batch.store()
    if fit and case is None:
        for kind in sorted({result.kind for result in results if result.kind}):
            _fit_if_due(workspace, kind, progress)
    return results


def _fit_if_due(workspace: Workspace, kind: Kind, progress: Progress) -> None:
    with workspace.reading() as connection:
        due = models.fit_is_due(connection, kind)
    if due:
        from core.casework.gallery.preparation import prepare

        prepare(workspace, kind, progress=progress)
