import pytest

from core.casework.workspace import open_workspace
from dashboard.components.scripted import Scripted
from tests.casework.material import enrolled


@pytest.fixture
def workspace():
    """The one that the pages open."""
    return open_workspace()


@pytest.fixture
def codes(workspace):
    return enrolled(workspace)


@pytest.fixture
def viewed(monkeypatch):
    """What the viewer or the sheet was last given."""
    given = {}
    monkeypatch.setattr(Scripted, "show", lambda self, key, **data: given.update(data))
    return given
