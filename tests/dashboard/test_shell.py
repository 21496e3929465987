import pytest

from core.casework import cases
from core.casework.workspace import DATABASE_FILE, default_folder, demo, open_workspace
from dashboard import shell
from tests.casework.material import questioned_item
from tests.dashboard.app import open_page, shown_text

PAGES = [*(name for section in shell.MENU.values() for name in section), *shell.REACHED_BY_LINK]


@pytest.fixture
def fillings(monkeypatch):
    """The workspaces that the demo's writers would go into. Enrolling them is tested elsewhere."""
    asked = []
    monkeypatch.setattr(demo, "fill", lambda workspace, progress: asked.append(workspace.folder))
    return asked


def test_every_page_of_the_demo_says_that_it_is_synthetic(fillings):
    for name in PAGES:
        assert "Synthetic demo" in shown_text(open_page(name, demo=1)), name


def test_the_demo_is_one_click_away_and_kept_apart(fillings):
    real = questioned_item(open_workspace())
    app = open_page("examine", case=real.case)
    assert "Synthetic demo" not in shown_text(app)

    app.button(key="demo-menu").click().run()
    assert set(fillings) == {default_folder() / "demo"}
    app.button(key="example-simulated-signature").click().run()
    assert "simulated-signature.csv" in shown_text(app)

    app.button(key="demo-leave").click().run()
    assert "Add the **questioned** writing" in shown_text(app)
    assert "Synthetic demo" not in shown_text(app)
    assert cases.list_cases(open_workspace())[1] == 1


def test_a_damaged_workspace_gives_a_message_and_no_traceback():
    default_folder().mkdir()
    (default_folder() / DATABASE_FILE).write_bytes(b"not a database " * 100)
    (error,) = open_page("examine").error
    assert "damaged" in error.value
