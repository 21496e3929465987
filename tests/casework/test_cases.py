import json
from dataclasses import replace

import pytest

from core.casework import cases, gallery
from core.casework.cases import items
from core.casework.cases.examination import examine
from core.casework.gallery.enrolment import enrol
from core.casework.workspace.backup import audit
from core.errors import ConflictError, InputError
from tests.casework.material import actions, known, questioned_item, source


def test_a_double_click_starts_one_case_with_one_item(either_workspace):
    for _ in range(2):
        case = cases.start_case(either_workspace, token="upload")
        file = source(1, 9)
        items.add_files(either_workspace, case.id, [(file, file.load())], token="upload")
    assert actions(either_workspace) == ["started case", "added item"]


def test_identical_files_are_exhibits_of_their_own(either_workspace):
    case = cases.start_case(either_workspace)
    held = [questioned_item(either_workspace, 1, number, case) for number in (9, 8, 9)]
    assert [item.label for item in items.items_of(either_workspace, case.id)] == ["Q1", "Q2", "Q3"]
    assert actions(either_workspace).count("added item") == 3
    assert items.identical_items(either_workspace, held) == [[held[0], held[2]]]
    with pytest.raises(InputError, match="Q1 and Q3 are identical"):
        items.regroup(either_workspace, [item.id for item in held], pooled=True)
    assert not audit(either_workspace).faults


def test_two_editors_never_overwrite_each_other(either_workspace):
    first, second = either_workspace.acting_as("first"), either_workspace.acting_as("second")
    seen = cases.start_case(first)
    cases.amend_case(first, seen, replace(seen, question="Who signed?"))
    cases.amend_case(second, seen, replace(seen, notes="Urgent"))
    with pytest.raises(ConflictError, match="question"):
        cases.amend_case(second, seen, replace(seen, question="Is it genuine?"))
    case = cases.get_case(first, seen.id)
    assert (case.question, case.notes) == ("Who signed?", "Urgent")
    entry = cases.log_entries(first, seen.id)[-1]
    assert entry.actor == "second"
    assert json.loads(entry.wording)["notes"] == {"before": "", "after": "Urgent"}


def test_a_review_needs_a_second_person_and_lapses_on_change(either_workspace):
    examiner, reviewer = either_workspace.acting_as("one"), either_workspace.acting_as("two")
    case = cases.start_case(examiner)
    cases.amend_case(examiner, case, replace(case, examiner="another name"))
    with pytest.raises(InputError, match="cannot be the case's examiner"):
        cases.sign_off(examiner, case.id, "Some One")
    assert cases.sign_off(reviewer, case.id).reviewer == "two"
    assert cases.amend_case(examiner, case, replace(case, notes="Private")).reviewer == "two"
    questioned_item(examiner, case=case)
    assert cases.get_case(examiner, case.id).reviewer == ""


def test_a_closed_case_takes_no_change_until_reopened(either_workspace):
    case = cases.start_case(either_workspace)
    cases.set_closed(either_workspace, case.id, closed=True)
    with pytest.raises(ConflictError, match="closed"):
        questioned_item(either_workspace, case=case)
    assert cases.list_cases(either_workspace, status="closed")[1] == 1
    cases.set_closed(either_workspace, case.id, closed=False)
    assert questioned_item(either_workspace, case=case).label == "Q1"
    with pytest.raises(ConflictError, match="no longer a draft"):
        cases.discard_draft(either_workspace, case.id)


def test_discarding_a_draft_leaves_a_clean_audit(either_workspace):
    case = cases.start_case(either_workspace)
    enrol(either_workspace, known((1,)), case=case.id)
    item = questioned_item(either_workspace, case=case)
    examine(either_workspace, item.id)
    cases.discard_draft(either_workspace, case.id)
    result = audit(either_workspace)
    assert (result.faults, result.originals) == ((), 0)
    assert gallery.names(either_workspace) == {}
