"""Backup, restore, audit and removal, on a workspace with a row in every table.

A new table fails here until `filled` puts something in it.
"""

import io

import pytest
from PIL import Image
from sqlalchemy import LargeBinary, Text

from core.casework import cases, charts, gallery
from core.casework.cases import case_grouping
from core.casework.charts import paper
from core.casework.gallery import erasure
from core.casework.workspace import Workspace, backup, settings
from core.errors import ConflictError
from core.progress import silent
from core.records import Cell, Chart
from core.store import audit, seals
from core.store.tables import metadata
from tests.casework.material import enrolled, examined, questioned_item
from tests.casework.reported import amend, issue
from tests.casework.test_backup import contents


def worked_case(workspace):
    item = examined(workspace).item
    case = cases.get_case(workspace, item.case)
    for number in (0, 7, 8):
        questioned_item(workspace, 1, number, case)
    case_grouping.group_case(workspace, case.id, "signature")
    Image.new("RGB", (40, 20)).save(picture := io.BytesIO(), "PNG")
    paper.attach_scan(workspace, case.id, "paper.png", picture.getvalue())
    cells = (Cell(id=1, label="K1", sample=1),)
    charts.keep_chart(workspace, Chart(id=0, case=case.id, title="A chart", cells=cells))
    return case.id


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    workspace = Workspace.at(tmp_path_factory.mktemp("filled"))
    codes = enrolled(workspace)
    settings.save(workspace, "laboratory", "name", "Лаборатория")
    case = worked_case(workspace)
    amend(workspace, case, suspect=codes[3])
    issue(workspace, case)
    amend(workspace, case, suspect=None)
    assert [name for name, rows in contents(workspace).items() if not rows] == []
    return workspace


def test_a_backup_restores_every_table(filled, either_workspace, tmp_path):
    backup.back_up(filled, tmp_path / "copy.db")
    assert backup.restore(either_workspace, tmp_path / "copy.db").faults == ()
    assert contents(either_workspace) == contents(filled)


@pytest.mark.parametrize("name", sorted(metadata.tables.keys() - seals.UNSEALED))
def test_the_audit_finds_a_change_in_any_table(filled, name):
    table = metadata.tables[name]
    free = [c for c in table.c if not (c.primary_key or c.foreign_keys or c.unique)]
    column = next((c for c in free[::-1] if isinstance(c.type, Text | LargeBinary)), None)
    with filled.reading() as connection:  # which is rolled back
        if column is None:
            connection.execute(table.delete())
        else:
            connection.execute(table.update(), {column.name: column.type.python_type(0)})
        assert audit.audit(connection, silent).faults


def test_a_writer_whom_an_issued_report_names_is_not_erased(filled):
    with pytest.raises(ConflictError, match="relies"):
        erasure.erase_writer(filled, gallery.writer_named(filled, "Writer 3").code)


def test_only_the_log_outlasts_the_last_case_and_writer(tmp_path):
    workspace = Workspace.at(tmp_path)
    codes = enrolled(workspace, (1, 2))
    case = worked_case(workspace)
    lost = erasure.also_removed(workspace, gallery.samples_of(workspace, codes[1]))
    assert lost == ["what the groups of 1 case say about it"]
    cases.discard_draft(workspace, case)
    for code in codes.values():
        erasure.erase_writer(workspace, code)
    left = {name for name, rows in contents(workspace).items() if rows}
    assert left <= {"log", "log_wording", "searches", "counters", "galleries"}
    assert not any(b"Writer " in path.read_bytes() for path in tmp_path.glob("*.db*"))
    assert backup.audit(workspace).faults == ()
