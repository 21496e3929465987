import pytest

from core.casework import cases, reports
from core.casework.cases.examination import examine
from core.casework.workspace import open_workspace
from core.evidence.scale import format_ratio
from dashboard.components.report import edition
from tests.casework.material import questioned_item
from tests.casework.reported import amend, searched_case
from tests.cli.test_commands import run
from tests.dashboard.app import open_page, shown_text
from tests.dashboard.widgets import keyed
from tests.report.reading import Printed


@pytest.fixture
def workspace(monkeypatch):
    monkeypatch.setattr(edition, "PAGES_AT_ONCE", 1)
    return open_workspace()


def test_without_a_case_it_says_what_to_do():
    assert "Nothing to report yet" in shown_text(open_page("report"))


def test_opinion_review_and_issue_give_a_pdf_with_the_numbers_of_the_page_and_of_json(
    workspace, tmp_path
):
    case = searched_case(workspace).item.case
    app = open_page("report", case=case)
    assert "Download PDF" in [button.label for button in app.get("download_button")]
    assert app.image and keyed(app.selectbox, "opinion_level").value == ""

    keyed(app.selectbox, "opinion_level").select("Probable")
    keyed(app.button, "save").click().run()
    keyed(app.text_input, "reviewer").input("R. Eviewer")
    keyed(app.button, "sign-off").click().run()
    keyed(app.button, "issue").click().run()
    app.button("confirm-issue").click().run()
    assert "Issued, version 1" in shown_text(app)

    out = tmp_path / "r.pdf"
    (record,) = run("report", "--case", f"#{case}", "--out", str(out), "--json").records
    assert out.read_bytes() == reports.stored_pdf(workspace, reports.in_force(workspace, case))
    printed, ratios = Printed(out.read_bytes()), record["ratios"]
    assert "Probable." in printed and "Signed off by R. Eviewer" in printed
    on_page = [metric.value for metric in open_page("compare", case=case).metric][: len(ratios)]
    assert on_page == [format_ratio(ratio["log10_lr"]) for ratio in ratios]
    assert all(f"about {value.removeprefix('1/')} times" in printed for value in on_page)


def test_nobody_signs_for_a_change_that_they_have_not_seen(workspace):
    case = searched_case(workspace).item.case
    app = open_page("report", case=case)
    amend(workspace, case, opinion="Changed meanwhile.")
    keyed(app.text_input, "reviewer").input("R. Eviewer")
    keyed(app.button, "sign-off").click().run()
    assert cases.get_case(workspace, case).reviewer == ""


def test_a_blind_case_shows_no_report_until_an_opinion_is_recorded_and_revealed(workspace):
    searched_case(workspace)
    case = cases.start_case(workspace, blind=True)
    examine(workspace, questioned_item(workspace, case=case).id)
    app = open_page("report", case=case.id)
    assert not app.get("download_button") and app.button("reveal").disabled
    keyed(app.selectbox, "opinion_level").select("No conclusion")
    keyed(app.button, "save").click().run()
    app.button("reveal").click().run()
    assert app.get("download_button") and cases.get_case(workspace, case.id).revealed_at
