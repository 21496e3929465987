"""Two people on one case and its report, each in a browser of their own."""

from playwright.sync_api import expect

from core.casework import cases, reports
from core.casework.reports import letterhead
from core.records import Topic
from tests.browser.conftest import running_server
from tests.casework.reported import issue, opine, searched_case
from tests.report.reading import Printed


def field(tab, name):
    return tab.get_by_role("textbox", name=name, exact=True)


def press(tab, name):
    tab.get_by_role("button", name=name).first.click()


def choose_level(tab, level):
    tab.get_by_role("combobox", name="Opinion on").click()
    tab.get_by_role("option", name=level, exact=True).click()


def test_nothing_is_lost_stale_or_signed_unseen(either_workspace, database_url, page, colleague):
    workspace = either_workspace
    result = searched_case(workspace)
    case, topic = result.item.case, Topic(result.item.id, result.writer)
    opine(workspace, case, topic, "Indications", "The old words.")
    issue(workspace, case)
    variables = {"INKTRACE_DATABASE_URL": database_url} if database_url else {}
    with running_server(workspace.folder, **variables) as address:
        for tab in (page, colleague):
            tab.goto(f"{address}/report?case={case}")
            expect(tab.get_by_text("Issued, version 1")).to_be_visible()

        choose_level(page, "Probable")
        expect(page.get_by_text("has changed since version 1")).to_be_visible()
        choose_level(colleague, "Elimination")
        expect(colleague.get_by_text("Not saved: Opinion on")).to_be_visible()
        expect(colleague.get_by_role("button", name="Keep both texts")).to_have_count(0)
        press(colleague, "Keep theirs")
        expect(colleague.get_by_text("Not saved")).to_have_count(0)

        field(page, "Reasons").fill("The new words.")
        press(page, "Issue a correction")
        field(page, "Why it replaces version 1").fill("The opinion changed.")
        press(page, "Issue version 2")
        expect(page.get_by_text("Issued, version 2")).to_be_visible()
        printed = Printed(reports.latest(workspace, case)[1])
        assert "Probable." in printed and "The new words." in printed
        assert "The old words." not in printed and "Elimination" not in printed

        field(colleague, "Reviewer's name").fill("R. Eviewer")
        press(colleague, "Sign off")
        expect(colleague.get_by_text("changed after you read it")).to_be_visible()
        press(colleague, "Sign off")
        expect(colleague.get_by_text("Signed off by R. Eviewer")).to_be_visible()

        for tab in (page, colleague):
            tab.get_by_role("link", name="Cases").first.click()
            expect(field(tab, "Working notes")).to_be_visible()
        field(page, "Working notes").fill("Typed just before closing.")
        press(page, "Close")
        expect(page.get_by_text("This case is closed")).to_be_visible()
        field(colleague, "Working notes").fill("From a stale tab.")
        colleague.get_by_role("link", name="Settings").click()
        expect(colleague.get_by_text("Not saved: Working notes")).to_be_visible()
        press(page, "Reopen")
        expect(page.get_by_text("This case is closed")).to_have_count(0)
        press(colleague, "Keep both texts")
        expect(colleague.get_by_text("Not saved")).to_have_count(0)

        page.get_by_role("link", name="Settings").click()
        for tab, name in ((page, "Laboratory's name"), (colleague, "Declaration")):
            field(tab, name).fill(f"Our {name.lower()}")
            field(tab, name).blur()
            expect(tab.get_by_text(f"Saved: {name}")).to_be_visible()
    assert (
        cases.get_case(workspace, case).notes == "Typed just before closing.\n\nFrom a stale tab."
    )
    held = letterhead.load(workspace)
    assert (held.name, held.declaration) == ("Our laboratory's name", "Our declaration")
