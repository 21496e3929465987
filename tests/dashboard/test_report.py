import pytest

from core.casework import cases, reports
from core.casework.cases.examination import examine
from core.casework.workspace import open_workspace
from core.evidence.scale import format_ratio
from core.records import Topic
from dashboard.components.report import edition
from tests.casework.material import questioned_item
from tests.casework.reported import amend, issue, opine, searched_case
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
    assert app.image and keyed(app.selectbox, "level").value == ""

    keyed(app.selectbox, "level").select("Probable").run()
    keyed(app.text_input, "reviewer").input("R. Eviewer")
    keyed(app.button, "sign-off").click().run()
    app.button("issue").click().run()
    assert "The examiner's name is missing." in shown_text(app)
    app.button("confirm-issue").click().run()
    assert "Issued, version 1" in shown_text(app)

    out = tmp_path / "r.pdf"
    (record,) = run("report", "--case", f"#{case}", "--out", str(out), "--json").records
    assert out.read_bytes() == reports.stored_pdf(workspace, reports.in_force(workspace, case))
    printed, ratios = Printed(out.read_bytes()), record["ratios"]
    assert "Probable." in printed and "Signed off by R. Eviewer" in printed
    (metric,) = open_page("compare", case=case).metric
    assert metric.value.endswith(format_ratio(ratios[0]["log10_lr"]))
    assert f"(ratio {metric.value})" in printed


def test_nobody_signs_for_a_change_that_they_have_not_seen(workspace):
    case = searched_case(workspace).item.case
    app = open_page("report", case=case)
    amend(workspace, case, observations="Changed meanwhile.")
    keyed(app.text_input, "reviewer").input("R. Eviewer")
    keyed(app.button, "sign-off").click().run()
    assert cases.get_case(workspace, case).reviewer == ""
    assert "changed after you read it" in shown_text(app)
    keyed(app.button, "sign-off").click().run()
    assert cases.get_case(workspace, case).reviewer == "R. Eviewer"


def test_an_opinion_retyped_just_before_issuing_is_the_one_issued(workspace):
    result = searched_case(workspace)
    case = result.item.case
    opine(workspace, case, Topic(result.item.id, result.writer), "Probable", "The old words.")
    issue(workspace, case)
    app = open_page("report", case=case)
    keyed(app.text_area, "reasons").input("The new words.")
    app.button("issue").click().run()
    app.text_area("correction").input("The reasons changed.")
    app.button("confirm-issue").click().run()
    printed = Printed(reports.stored_pdf(workspace, reports.versions(workspace, case)[1]))
    assert "The new words." in printed and "The old words." not in printed


def test_a_blind_case_shows_no_report_until_an_opinion_is_recorded_and_revealed(workspace):
    searched_case(workspace)
    case = cases.start_case(workspace, blind=True)
    examine(workspace, questioned_item(workspace, case=case).id)
    app = open_page("report", case=case.id)
    assert not app.get("download_button")
    keyed(app.selectbox, "level").select("No conclusion")
    app.button("reveal").click().run()
    assert app.get("download_button") and cases.get_case(workspace, case.id).revealed_at


def test_an_opinion_can_name_somebody_whose_writing_is_only_on_paper(workspace):
    item = questioned_item(workspace)
    opine(workspace, item.case, Topic(item.id, person="P. Aper"), "Probable")
    app = open_page("report", case=item.case)
    assert keyed(app.selectbox, "level").label == "Opinion on **Q1 and P\\. Aper**"
    first = Printed(reports.latest(workspace, item.case)[1], slice(1))
    assert "Did P. Aper write Q1?" in first and "Q1 P. Aper Probable" in first
    assert "Aper" not in "".join(entry.facts for entry in cases.log_entries(workspace))
