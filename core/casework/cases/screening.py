"""Ranking and verifying outside any case. The log records each search, but no result is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.casework import gallery
from core.casework.cases.examination import require_known
from core.casework.gallery import intake
from core.casework.gallery.encoded import EncodedGallery
from core.casework.gallery.preparation import ready
from core.casework.workspace import Workspace
from core.errors import InputError
from core.formats.source import Source
from core.ink.details import Kind, Writing
from core.ink.gallery import Item
from core.progress import Progress, silent
from core.results import Candidate, Comparison

_ITEMS_AT_ONCE = 64


@dataclass(frozen=True)
class Request:
    sources: Sequence[Source]
    claim: str | None = None
    """The name of the writer to weigh, or None to search the gallery."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    files: list[str]
    kind: Kind
    writer: str | None
    """The code of the claimed writer, or of the search's leader."""
    searched: bool
    candidates: tuple[Candidate, ...]
    comparison: Comparison
    model: str


@dataclass(frozen=True)
class _Posed:
    files: list[str]
    item: Item
    kind: Kind
    claim: str | None


class _Screening:
    def __init__(self, workspace: Workspace, top: int, progress: Progress) -> None:
        self.workspace, self.top, self.progress = workspace, top, progress
        self.kinds = gallery.kinds(workspace)
        self.prepared: dict[Kind, EncodedGallery] = {}

    def pose(self, request: Request) -> _Posed | InputError:
        files = [source.name for source in request.sources]
        try:
            reads = [read for source in request.sources for read in intake.read(source)]
            stated = intake.common_kind(request.sources)
        except InputError as error:
            return error
        # With nothing enrolled, the lack of known writing is the thing to say, not the kind.
        kind = stated or gallery.sole_kind(self.kinds or ["signature"])
        try:
            if kind not in self.prepared:
                self.prepared[kind] = ready(self.workspace, kind, progress=self.progress)
            claim = None
            if request.claim is not None:
                claim = gallery.writer_named(self.workspace, request.claim).code
                require_known(self.prepared[kind], claim)
        except InputError as error:
            return InputError(f"{files[0]}: {error}")
        # A file given twice is no more evidence than given once.
        distinct = {(read.sample.sha256, read.part): read for read in reads}.values()
        return _Posed(
            files, Item(tuple(Writing(r.sample, r.details) for r in distinct)), kind, claim
        )

    def answer(self, batch: Sequence[_Posed | InputError]) -> list[Answer | InputError]:
        posed = [entry for entry in batch if isinstance(entry, _Posed)]
        searches = {
            kind: prepared.system.search(items, self.top)
            for kind, prepared in self.prepared.items()
            if (items := [p.item for p in posed if p.kind == kind and p.claim is None])
        }
        answers: list[Answer | InputError] = []
        for entry in batch:
            if isinstance(entry, InputError):
                answers.append(entry)
                continue
            prepared = self.prepared[entry.kind]
            if entry.claim:
                finding = prepared.system.verify(entry.item, entry.claim)
            else:
                finding = next(searches[entry.kind])
            leader = finding.candidates[0].writer if finding.candidates else None
            answers.append(
                Answer(
                    files=entry.files,
                    kind=entry.kind,
                    writer=entry.claim or leader,
                    searched=not entry.claim,
                    candidates=finding.candidates,
                    comparison=finding.comparison,
                    model=prepared.model.id,
                )
            )
        self._log(posed)
        return answers

    def _log(self, posed: Sequence[_Posed]) -> None:
        with self.workspace.changing() as change:
            for entry in posed:
                hashes = [writing.sample.sha256 for writing in entry.item.parts]
                model = self.prepared[entry.kind].model.id
                facts = {"sha256": hashes, "writer": entry.claim, "model": model}
                change.log("verified" if entry.claim else "searched", facts, searched=hashes)


def screen(
    workspace: Workspace,
    requests: Sequence[Request],
    *,
    top: int = 1,
    progress: Progress = silent,
) -> Iterator[Answer | InputError]:
    """An answer to each request in order, or what kept it from being asked."""
    screening = _Screening(workspace, top, progress)
    for start in range(0, len(requests), _ITEMS_AT_ONCE):
        batch = [screening.pose(request) for request in requests[start : start + _ITEMS_AT_ONCE]]
        progress("Comparing", start, len(requests))
        yield from screening.answer(batch)
