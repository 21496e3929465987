"""Looking up writers and samples. Nothing here changes the workspace or loads an engine."""

from collections.abc import Collection, Sequence
from typing import get_args

from core.casework.workspace import Workspace
from core.errors import InputError
from core.ink.details import Kind
from core.ink.sample import Sample
from core.records import SampleRecord, WriterRecord
from core.store import samples, writers


class KindNeededError(InputError):
    """The kind is unstated and the gallery does not settle it, so a front end should ask."""


def kinds(workspace: Workspace, case: int | None = None) -> list[Kind]:
    """The kinds of known writing in the shared gallery, or among the case's own suspects."""
    with workspace.reading() as connection:
        return [
            kind
            for kind in get_args(Kind)
            if any(samples.any_known(connection, kind, scope) for scope in {None, case})
        ]


def sole_kind(available: Sequence[Kind]) -> Kind:
    if len(available) != 1:
        holds = "both signatures and text" if available else "nothing yet"
        raise KindNeededError(
            f"Say whether this is a signature or text: the gallery holds {holds}."
        )
    return available[0]


def list_writers(
    workspace: Workspace,
    *,
    search: str = "",
    kind: Kind | None = None,
    population: bool | None = None,
    case: int | None = None,
    offset: int = 0,
    limit: int | None = 24,
) -> tuple[list[WriterRecord], int]:
    """A page of the shared gallery, or of one case's own suspects, and how many match in all."""
    with workspace.reading() as connection:
        return writers.page(
            connection,
            search=search,
            kind=kind,
            population=population,
            case=case,
            offset=offset,
            limit=limit,
        )


def writer(workspace: Workspace, code: str) -> WriterRecord:
    with workspace.reading() as connection:
        return writers.get(connection, code)


def writer_named(workspace: Workspace, name: str, case: int | None = None) -> WriterRecord:
    """A case's own suspect comes before a namesake in the shared gallery."""
    with workspace.reading() as connection:
        found = writers.named(connection, name, case) or writers.named(connection, name, None)
    if found is None:
        raise InputError(f'The gallery has no writer named "{name}". Enrol their writing first.')
    return found


def names(workspace: Workspace, codes: Collection[str] | None = None) -> dict[str, str]:
    """Names by code, for these writers or for all. A frozen result may rank one who is gone."""
    with workspace.reading() as connection:
        found = writers.names(connection, codes)
    return {code: f"{code} (no longer enrolled)" for code in codes or ()} | found


def samples_of(workspace: Workspace, code: str) -> list[SampleRecord]:
    with workspace.reading() as connection:
        return samples.of_writer(connection, code)


def sample_records(workspace: Workspace, ids: Sequence[int]) -> list[SampleRecord]:
    with workspace.reading() as connection:
        return samples.records(connection, ids)


def load_samples(workspace: Workspace, ids: Sequence[int]) -> list[Sample]:
    with workspace.reading() as connection:
        return samples.load(connection, ids)


def original(workspace: Workspace, sha256: str) -> bytes:
    with workspace.reading() as connection:
        return samples.original(connection, sha256)
