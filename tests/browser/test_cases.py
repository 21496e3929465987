"""What only a browser shows: markup in a name, and files made when a button is pressed."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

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


def test_markup_in_a_reference_stays_text(laboratory, page):
    _, result, address = laboratory
    page.goto(f"{address}/cases?case={result.item.case}")
    expect(page.get_by_role("heading", name="<b>b</b>")).to_be_visible()


def test_an_issued_report_is_previewed_exported_and_bundled(laboratory, page):
    _, result, address = laboratory
    page.goto(f"{address}/report?case={result.item.case}")
    page.get_by_role("button", name="Issue").click()
    page.get_by_role("button", name="Issue version 1").click()
    expect(page.get_by_text("Issued, version 1")).to_be_visible()
    expect(page.get_by_test_id("stMain").locator("img").nth(3)).to_be_attached()

    with page.expect_download() as word:
        page.get_by_role("button", name="Word").click()
    assert "word/document.xml" in ZipFile(word.value.path()).namelist()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as table:
        page.get_by_role("button", name="JSON").first.click()
    assert json.loads(table.value.path().read_bytes())[0]["score"] == result.comparison.score
    with page.expect_download() as bundle:
        page.get_by_role("button", name="Case bundle").click()
    assert [repeated.status for repeated in recompute(bundle.value.path()).results] == ["same"]
