"""Saved mappings of a table's columns, by name."""

from core.casework.workspace import Workspace, settings
from core.errors import InputError
from core.formats.options import TableProfile

_SECTION = "table profiles"


def names(workspace: Workspace) -> list[str]:
    return settings.keys(workspace, _SECTION)


def named(workspace: Workspace, name: str) -> TableProfile:
    profile = settings.load(workspace, _SECTION, name, TableProfile)
    if profile is None:
        saved = ", ".join(names(workspace)) or "none"
        raise InputError(f'No mapping profile is named "{name}". Saved profiles: {saved}.')
    return profile


def save(workspace: Workspace, name: str, profile: TableProfile | None) -> None:
    """None removes the profile."""
    if not name.strip():
        raise InputError("Give the profile a name.")
    settings.save(workspace, _SECTION, name.strip(), profile)
