"""Settings, mapping profiles and saved runs, each a typed value under a section and a key."""

from typing import Any, TypeVar

import msgspec

from core.casework.workspace import Workspace
from core.evidence.opinion_scale import OpinionScale
from core.evidence.scale import VerbalScale
from core.store import documents
from core.store.change import Change
from core.store.packing import digest, to_json

Value = TypeVar("Value")
_LONGEST_LOGGED = 4000


def load(workspace: Workspace, section: str, key: str, shape: type[Value]) -> Value | None:
    with workspace.reading() as connection:
        data = documents.get(connection, section, key)
    return None if data is None else msgspec.json.decode(data, type=shape)


def keys(workspace: Workspace, section: str) -> list[str]:
    with workspace.reading() as connection:
        return documents.keys(connection, section)


def _logged(data: bytes | None) -> Any:
    """A value as the log words it. A large one, such as a logo, is named by its hash."""
    return data and (msgspec.Raw(data) if len(data) <= _LONGEST_LOGGED else digest(data))


def save(workspace: Workspace, section: str, key: str, value: Any) -> None:
    """Keep and log a person's choice. None removes it."""
    with workspace.changing() as change:
        put(change, section, key, value)


def put(change: Change, section: str, key: str, value: Any) -> None:
    """As `save`, within a change that is under way."""
    data = None if value is None else to_json(value).encode()
    before = documents.get(change.connection, section, key)
    if before == data:
        return
    if data is None:
        documents.delete(change, section, key)
    else:
        documents.put(change, section, key, data, derived=False)
    wording = {"key": key, "before": _logged(before), "after": _logged(data)}
    change.log("changed setting", {"section": section}, wording=wording)


def save_derived(workspace: Workspace, section: str, key: str, value: Any) -> None:
    """Keep something computed from the gallery. It is not logged, and any erasure drops it."""
    with workspace.changing() as change:
        documents.put(change, section, key, to_json(value).encode(), derived=True)


def verbal_scale(workspace: Workspace) -> VerbalScale:
    return load(workspace, "laboratory", "verbal scale", VerbalScale) or VerbalScale()


def save_verbal_scale(workspace: Workspace, scale: VerbalScale) -> None:
    save(workspace, "laboratory", "verbal scale", scale)


def opinion_scale(workspace: Workspace) -> OpinionScale:
    return load(workspace, "laboratory", "opinion scale", OpinionScale) or OpinionScale()


def save_opinion_scale(workspace: Workspace, scale: OpinionScale) -> None:
    save(workspace, "laboratory", "opinion scale", scale)


def is_synthetic(workspace: Workspace) -> bool:
    """Whether this is the demo, whose pages and reports must say so."""
    return bool(load(workspace, "workspace", "synthetic", bool))


def mark_synthetic(workspace: Workspace) -> None:
    save(workspace, "workspace", "synthetic", True)
