import pytest
from hypothesis import settings

from tests.corpora import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the shared folder of real files is absent")
    return SHARED


@pytest.fixture(autouse=True)
def private_workspace(tmp_path, monkeypatch):
    """Keep every test away from the user's own workspace."""
    monkeypatch.setenv("INKTRACE_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.delenv("INKTRACE_DATABASE_URL", raising=False)
