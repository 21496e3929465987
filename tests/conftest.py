import os
from uuid import uuid4

import pytest
from hypothesis import settings

from core.casework.workspace import Workspace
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


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that INKTRACE_TEST_POSTGRES names."""
    server = os.environ.get("INKTRACE_TEST_POSTGRES")
    if not server:
        pytest.skip("INKTRACE_TEST_POSTGRES names no server")
    import psycopg

    name = f"inktrace_test_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
def either_workspace(tmp_path, database_url):
    """An empty workspace, once on each database."""
    workspace = Workspace.at(tmp_path / "workspace", database_url)
    yield workspace
    workspace.database.close()
