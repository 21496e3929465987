"""Applying one person's edit to a record that someone else may have changed meanwhile."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from core.errors import ConflictError

Record = TypeVar("Record")


def differences(before: Any, after: Any) -> dict[str, dict[str, Any]]:
    """Both versions of each field that differs."""
    pairs = ((f.name, getattr(before, f.name), getattr(after, f.name)) for f in fields(before))
    return {name: {"before": old, "after": new} for name, old, new in pairs if old != new}


def merged(seen: Record, edited: Record, current: Any) -> Record:
    """`current` with the edit applied, unless both people changed one field in different ways."""
    edits = differences(seen, edited)
    clashes = [
        name.replace("_", " ")
        for name, versions in edits.items()
        if getattr(current, name) not in versions.values()
    ]
    if clashes:
        raise ConflictError(
            f"Someone else changed this while you were editing: {', '.join(clashes)}. "
            "Your change was not saved. Read theirs, then save again."
        )
    return replace(current, **{name: versions["after"] for name, versions in edits.items()})
