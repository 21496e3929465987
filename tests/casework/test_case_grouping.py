import io
import zipfile
from dataclasses import replace

import pytest

from core.casework import cases, gallery, reports
from core.casework.cases import case_grouping, items
from core.casework.gallery.erasure import erase_writer
from core.casework.reports import bundle
from core.casework.workspace import open_workspace
from core.casework.workspace.backup import audit
from core.errors import ConflictError
from core.report.blocks import Figure, Listing
from core.report.many_items import section
from tests.casework.material import actions, enrolled, questioned_item

# Writer 1's signatures, one of them twice and one of them enrolled, and a stranger's.
HEAP = ((1, 5), (1, 6), (7, 0), (1, 7), (1, 5), (1, 0), (1, 8))


@pytest.fixture
def workspace():
    return open_workspace()


def grouped(workspace, *, blind=False):
    codes = enrolled(workspace, (1, 2))
    case = cases.start_case(workspace, blind=blind)
    for seed, number in HEAP:
        questioned_item(workspace, seed, number, case)
    case_grouping.group_case(workspace, case.id, "signature")
    return case, codes


def found(workspace, case):
    return case_grouping.findings_of(workspace, case)["signature"]


def test_a_grouping_is_kept_and_lets_go_of_an_erased_writer(either_workspace):
    case, codes = grouped(either_workspace)
    findings = found(either_workspace, case).at()
    (group,) = findings.numbered
    assert findings.named(group.members) == "Q1, Q2, Q4, Q5, Q6 and Q7"
    assert findings.grouping.copy_of == {4: 0}
    assert findings.writers == {group: ["Writer 1"]}
    assert {m: known.file_name for m, known in findings.known_copies.items()} == {5: "s1-0.csv"}
    assert actions(either_workspace, case.id)[-1] == "grouped items"
    erase_writer(either_workspace, codes[1])
    after = found(either_workspace, case)
    assert (after.known, after.at().numbered) == ((), [group])
    assert "known writing has changed" in after.outdated
    cases.discard_draft(either_workspace, case.id)
    assert not audit(either_workspace).faults


def test_pooling_a_group_leaves_it_standing_and_a_new_item_does_not(workspace):
    case, _ = grouped(workspace)
    frozen = found(workspace, case).frozen
    items.pool_beside(workspace, case.id, "signature", [e.part for e in frozen.exhibits[:2]])
    assert len(items.items_of(workspace, case.id)) == len(HEAP) + 1
    assert not found(workspace, case).outdated
    questioned_item(workspace, 1, 9, case)
    assert "Items have been added" in found(workspace, case).outdated


def test_a_blind_case_is_told_nothing_of_known_writing(workspace):
    case, _ = grouped(workspace, blind=True)
    assert found(workspace, case).known == ()
    assert found(workspace, replace(case, blind=False)).known


def test_the_report_has_one_table_and_one_figure_at_the_chosen_threshold(workspace):
    case, codes = grouped(workspace)
    seen = found(workspace, case).frozen
    case_grouping.keep_threshold(workspace, seen, -0.5)
    with pytest.raises(ConflictError, match="has changed"):
        case_grouping.keep_threshold(workspace, seen, 1.0)
    taken = reports.snapshot(workspace, case.id)
    blocks = section(reports.assemble(workspace, taken))
    (table,), (_,) = ([b for b in blocks if isinstance(b, kind)] for kind in (Listing, Figure))
    assert [row[:4] for row in table.rows] == [
        ("1", "A", "6", "Q1, Q2 and Q4–Q7"),
        ("None", "", "1", "Q3"),
    ]
    assert "Q5 is the same recording as Q1, unchanged." in table.rows[0][4]
    assert "0.5 more lenient" in str(blocks)
    issued = reports.issue(workspace, taken)
    assert reports.snapshot_of(issued).groupings == taken.groupings
    assert (
        "groupings.json"
        in zipfile.ZipFile(io.BytesIO(bundle.export(workspace, case.id))).namelist()
    )
    with pytest.raises(ConflictError, match="cannot be erased"):
        erase_writer(workspace, codes[1])
    assert gallery.writer(workspace, codes[1]).signatures == 4
