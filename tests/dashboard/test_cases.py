from dataclasses import replace

import pytest

from core.casework import cases, gallery
from core.casework.cases import items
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
    keyed(app.text_area, "question").input("Who signed?").run()
    (case,), _ = cases.list_cases(workspace)
    assert (case.question, case.status) == ("Who signed?", "open")
    keyed(app.text_area, "notes").input("Typed just before closing.")
    app.button("close-case").click().run()
    assert cases.get_case(workspace, case.id).notes == "Typed just before closing."
    assert keyed(app.text_area, "notes").disabled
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


def test_the_blind_switch_holds_at_once(workspace):
    case = cases.start_case(workspace).id
    keyed(open_page("cases", case=case).toggle, "blind").set_value(True).run()
    assert cases.get_case(workspace, case).withheld


def test_an_item_takes_its_exhibit_number_and_the_name_that_it_bears(workspace):
    item = searched_case(workspace).item
    other = questioned_item(workspace, number=8, case=cases.get_case(workspace, item.case))
    app = open_page("cases", case=item.case)
    next(box for box in app.text_input if "exhibit" in box.label).input("AB/1")
    next(box for box in app.selectbox if box.label.startswith("Purports")).select(
        "Ann Author"
    ).run()
    app.button(f"signed-as-{item.id}").click().run()
    assert [(i.id, i.exhibit, i.signed_as) for i in items.items_of(workspace, item.case)] == [
        (item.id, "AB/1", "Ann Author"),
        (other.id, "", "Ann Author"),
    ]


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


def test_attempts_are_compared_though_their_file_names_call_them_simulations(workspace):
    item = questioned_item(workspace)
    items.amend_item(workspace, item, replace(item, signed_as="Ann Author"))
    app = open_page("cases", case=item.case)
    files = [(f"U1S{21 + n}.TXT", signature_file(1, n), "text/plain") for n in range(3)]
    app.file_uploader[0].set_value(files).run()
    keyed(app.text_input, "name").input("Sus Pect")
    app.selectbox(f"attempts-{item.case}").select("Ann Author")
    app.button("add-suspect").click().run()
    result = examine(workspace, item.id, writer=cases.get_case(workspace, item.case).suspect)
    assert result.comparison.score is not None and not result.comparison.ratios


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
    case = cases.start_case(workspace, blind=True, suspect=leader)
    examine(workspace, questioned_item(workspace, case=case).id)
    app = open_page("cases", case=case.id)
    shown = shown_text(app) + app.dataframe[0].value.to_csv()
    assert "withheld" in shown
    assert not any(secret in shown for secret in ("Ann Author", leader, "support", "(ratio"))
