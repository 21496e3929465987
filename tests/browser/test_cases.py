"""What only a browser shows: text left in a form, and files made when a button is pressed."""

import json

import pytest
from playwright.sync_api import expect

from core.casework import cases
from core.casework.reports.recompute import recompute
from core.casework.workspace import Workspace
from tests.casework.reported import amend, searched_case
from tests.report.reading import HOSTILE


@pytest.fixture(scope="module")
def laboratory(serve, tmp_path_factory):
    workspace = Workspace.at(tmp_path_factory.mktemp("laboratory"))
    result = searched_case(workspace, HOSTILE)
    amend(workspace, result.item.case, reference=HOSTILE, suspect=result.writer)
    return workspace, result, serve(workspace.folder)


def test_a_clash_keeps_both_texts_and_markup_stays_text(laboratory, page):
    workspace, result, address = laboratory
    page.goto(f"{address}/cases?case={result.item.case}")
    page.get_by_label("Working notes").fill("My note.")
    expect(page.get_by_role("heading", name="<b>b</b>")).to_be_visible()
    amend(workspace, result.item.case, notes="Their note.")
    page.get_by_role("radio", name="Closed").click()
    expect(page.get_by_text("No case matches")).to_be_visible()
    page.get_by_label("Question", exact=True).fill("Typed just before leaving.")
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()
    page.get_by_role("link", name="Cases").click()
    expect(page.get_by_label("Question", exact=True)).to_have_value("Typed just before leaving.")

    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Their note.", exact=True)).to_be_visible()
    expect(page.get_by_label("Working notes")).to_have_value("My note.")
    page.get_by_role("button", name="Keep both texts").click()
    # The old field lingers below the new one until the page has run to its end.
    expect(page.get_by_label("Working notes").first).to_have_value("Their note.\n\nMy note.")
    assert cases.get_case(workspace, result.item.case).notes == "Their note.\n\nMy note."


def test_an_issued_report_is_previewed_exported_and_bundled(laboratory, page):
    _, result, address = laboratory
    page.goto(f"{address}/report?case={result.item.case}")
    page.get_by_role("button", name="Issue").click()
    page.get_by_role("button", name="Issue version 1").click()
    expect(page.get_by_text("Issued, version 1")).to_be_visible()
    expect(page.get_by_test_id("stMain").locator("img").nth(3)).to_be_attached()

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as table:
        page.get_by_role("button", name="JSON").first.click()
    assert json.loads(table.value.path().read_bytes())[0]["score"] == result.comparison.score
    with page.expect_download() as bundle:
        page.get_by_role("button", name="Case bundle").click()
    assert [repeated.status for repeated in recompute(bundle.value.path()).results] == ["same"]
