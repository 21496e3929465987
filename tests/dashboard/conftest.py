import pytest

from core.casework.workspace import open_workspace
from tests.casework.material import enrolled


@pytest.fixture
def workspace():
    """The one that the pages open."""
    return open_workspace()


@pytest.fixture
def codes(workspace):
    return enrolled(workspace)
