"""Two people on one item, each in a browser of their own."""

from playwright.sync_api import expect

from core.casework import cases
from core.casework.cases import items
from tests.browser.conftest import running_server
from tests.browser.test_viewer import Viewer, level_strokes


def field(tab, name):
    return tab.get_by_role("textbox", name=name, exact=True)


def test_nothing_typed_is_lost(either_workspace, database_url, page, colleague):
    workspace = either_workspace
    variables = {"INKTRACE_DATABASE_URL": database_url} if database_url else {}
    with running_server(workspace.folder, **variables) as address:
        viewer = Viewer(page, workspace, address, level_strokes())
        item = viewer.item
        colleague.goto(page.url)
        for tab in (page, colleague):
            tab.get_by_role("tab", name="Details").click()
            expect(field(tab, "Device")).to_be_visible()

        field(page, "Device").fill("Mine")
        page.get_by_role("button", name="Flip top to bottom").click()
        expect(page.get_by_text("Read again.")).to_be_visible()
        field(colleague, "Device").fill("Theirs")
        colleague.get_by_role("link", name="Gallery").first.click()
        expect(colleague.get_by_text("Not saved: Device")).to_be_visible()
        assert items.get_item(workspace, item.id).parts[0].details.device == "Mine"
        colleague.get_by_role("button", name="Keep mine").click()
        expect(colleague.get_by_text("Not saved")).to_have_count(0)

        page.get_by_role("tab", name="Writing").click()
        expect(viewer.readout).to_contain_text("Point at")
        viewer.press("Note")
        page.mouse.click(*viewer.pixel(0, -40))
        page.get_by_role("textbox", name="Note").fill("A blunt start.")
        cases.set_closed(workspace, item.case, closed=True)
        viewer.press("Pin the note")
        expect(page.get_by_text("Not saved: Note")).to_be_visible()
        cases.set_closed(workspace, item.case, closed=False)
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_text("Note 1: A blunt start.")).to_be_visible()

        viewer.press("Select")
        viewer.drag((-3, 3), (50.25, -43))
        viewer.press("Compare only this")
        expect(page.get_by_text("Only a selection is compared: 50%")).to_be_visible()
        viewer.drag((-3, 3), (25.25, -43))
        viewer.press("Compare only this")
        expect(page.get_by_text("holds 50% of the points, and the new one 25%")).to_be_visible()
        page.get_by_role("button", name="Replace it").click()
        expect(page.get_by_text("Only a selection is compared: 25%")).to_be_visible()
    (part,) = items.get_item(workspace, item.id).parts
    assert (part.details.device, len(part.pins)) == ("Theirs", 1)
