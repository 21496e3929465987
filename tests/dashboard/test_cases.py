import pytest

from core.casework import cases, gallery
from core.casework.cases.examination import examine
from core.casework.workspace import open_workspace
from dashboard.text import plain
from tests.casework.material import questioned_item, signature_file
from tests.casework.reported import amend, searched_case
from tests.dashboard.app import open_page, shown_text
from tests.dashboard.widgets import keyed
from tests.report.reading import HOSTILE


@pytest.fixture
def workspace():
    return open_workspace()


def listed(app):
    return [button.key for button in app.button if button.key.startswith("open-case-")]


def test_a_case_is_started_filled_in_closed_and_reopened(workspace):
    app = open_page("cases")
    assert "No cases yet" in shown_text(app)
    app.button("new-case").click().run()
    keyed(app.text_area, "question").input("Who signed?")
    keyed(app.button, "save").click().run()
    (case,), _ = cases.list_cases(workspace)
    assert (case.question, case.status) == ("Who signed?", "open")
    app.button("close-case").click().run()
    assert keyed(app.button, "save").disabled
    app.button("reopen-case").click().run()
    assert cases.get_case(workspace, case.id).status == "open"
    assert "“” → “Who signed?”" in " ".join(app.dataframe[0].value["Details"])


def test_cases_are_searched_and_filtered(workspace):
    first, second = (cases.start_case(workspace).id for _ in range(2))
    amend(workspace, first, notes="the 100% forged will")
    app = open_page("cases")
    assert listed(app) == [f"open-case-{second}", f"open-case-{first}"]
    assert listed(app.text_input("case-search").input("100%").run()) == [f"open-case-{first}"]
    assert listed(app.segmented_control("case-status").select("closed").run()) == []


def test_two_editors_lose_neither_text(workspace):
    case = cases.start_case(workspace).id
    mine, theirs = open_page("cases", case=case), open_page("cases", case=case)
    keyed(theirs.text_area, "notes").input("Their note.")
    keyed(theirs.text_input, "requester").input("The court")
    keyed(theirs.button, "save").click().run()
    keyed(mine.text_area, "notes").input("My note.")
    keyed(mine.button, "save").click().run()

    assert cases.get_case(workspace, case).notes == "Their note."
    assert "Their note." in shown_text(mine) and "Someone else changed" in shown_text(mine)
    assert keyed(mine.text_area, "notes").value == "My note."
    keyed(mine.button, "both").click().run()
    saved = cases.get_case(workspace, case)
    assert (saved.notes, saved.requester) == ("Their note.\n\nMy note.", "The court")
    assert not mine.warning


def test_a_suspects_writing_stays_with_the_case(workspace):
    case = cases.start_case(workspace).id
    app = open_page("cases", case=case)
    files = [(f"{n}.csv", signature_file(1, n), "text/csv") for n in range(3)]
    app.file_uploader[0].set_value(files).run()
    keyed(app.text_input, "name").input("Sus Pect")
    app.button("add-suspect").click().run()
    suspect = gallery.writer(workspace, cases.get_case(workspace, case).suspect)
    assert (suspect.name, suspect.signatures, suspect.case) == ("Sus Pect", 3, case)
    assert gallery.list_writers(workspace)[1] == 0


def test_markup_in_names_stays_text(workspace):
    result = searched_case(workspace, HOSTILE)
    amend(workspace, result.item.case, reference=HOSTILE, examiner=HOSTILE, suspect=result.writer)
    app = open_page("cases", case=result.item.case)
    marked_up = [e.value for e in (*app.markdown, *app.caption, *app.subheader)]
    marked_up += [button.label for button in app.button]
    assert sum(plain(HOSTILE) in text for text in marked_up) >= 5
    assert not any("![x](" in text or "<b>" in text for text in marked_up)


def test_a_blind_case_shows_neither_name_nor_result(workspace):
    leader = searched_case(workspace).writer
    case = cases.start_case(workspace, blind=True)
    examine(workspace, questioned_item(workspace, case=case).id)
    app = open_page("cases", case=case.id)
    shown = shown_text(app) + app.dataframe[0].value.to_csv()
    assert "withheld" in shown
    assert not any(secret in shown for secret in ("Ann Author", leader, "Candidate", "ratio "))
