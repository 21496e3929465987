from dataclasses import replace

import pytest
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from core.casework import cases, gallery
from core.casework.gallery import curation
from core.casework.workspace.backup import audit
from core.errors import WorkspaceError
from core.store import seals
from core.store import tables as t
from tests.casework.material import enrolled, examined


@pytest.fixture
def workspace(either_workspace):
    enrolled(either_workspace, (1, 2))
    case = cases.get_case(either_workspace, examined(either_workspace).item.case)
    cases.amend_case(either_workspace, case, replace(case, question="Who signed?"))
    return either_workspace


def tampering(workspace):
    """A transaction past the guard, as someone who holds the database could run."""
    with workspace.database.writing() as connection:
        if workspace.database.is_sqlite:
            connection.exec_driver_sql("DROP TRIGGER log_refuses_update")
            connection.exec_driver_sql("DROP TRIGGER log_refuses_delete")
        else:
            connection.exec_driver_sql("DROP TRIGGER log_refuses_change ON log")
    return workspace.database.writing()


def change_a_byte(connection, column, row):
    value = connection.scalar(select(column).where(row))
    other = (b"#" if isinstance(value, bytes) else "#") + value[1:]
    connection.execute(column.table.update().where(row).values({column: other}))


def test_the_database_refuses_to_change_the_log(workspace):
    for statement in (t.log.update().values(actor="x"), t.log.delete().where(t.log.c.number == 1)):
        with pytest.raises((DBAPIError, WorkspaceError)), workspace.database.writing() as writing:
            writing.execute(statement)
    assert audit(workspace).faults == ()


def test_each_changed_byte_is_found_and_named(workspace):
    last = cases.log_head(workspace)[0]
    first_file = select(t.samples.c.sha256).where(t.samples.c.id == 1).scalar_subquery()
    with tampering(workspace) as connection:
        change_a_byte(connection, t.originals.c.data, t.originals.c.sha256 == first_file)
        change_a_byte(connection, t.log.c.actor, t.log.c.number == 2)
        change_a_byte(connection, t.log_wording.c.wording, t.log_wording.c.number == last)
        change_a_byte(connection, t.points.c.data, t.points.c.sample_id == 3)
        change_a_byte(connection, t.examinations.c.record, t.examinations.c.id == 1)
        change_a_byte(connection, t.models.c.data, t.models.c.kind == "signature")
    expected = (
        "original s1-0.csv",
        "Log entry 2 was changed",
        f"wording of log entry {last} was changed",
        "stored examination 1 differs",
        "stored ink of sample 3 differs",
        "stored model",
    )
    for fault, words in zip(audit(workspace).faults, expected, strict=True):
        assert words in fault


def test_entries_cut_from_the_middle_or_the_end_are_found(workspace):
    last = cases.log_head(workspace)[0]
    with tampering(workspace) as connection:
        connection.execute(t.log_wording.delete())
        connection.execute(t.log.delete().where(t.log.c.number.in_([2, last])))
    assert audit(workspace).faults == (
        "The chain is broken between log entries 1 and 3.",
        "The stored case 1 differs from what the log recorded.",
    )


def test_names_owners_roles_and_details_are_covered(either_workspace):
    codes = enrolled(either_workspace)
    with either_workspace.database.writing() as connection:
        for table, row, values in (
            (t.writers, t.writers.c.code == codes[1], {"name": "Writer 2"}),
            (t.writers, t.writers.c.code == codes[3], {"population": True}),
            (t.samples, t.samples.c.id == 1, {"writer": codes[2]}),
            (t.samples, t.samples.c.id == 2, {"simulation": True}),
            (t.samples, t.samples.c.id == 3, {"date": "2001-01-01"}),
        ):
            connection.execute(table.update().where(row), values)
    changed = [f"writer {codes[1]}", f"writer {codes[3]}", "sample 1", "sample 2", "sample 3"]
    assert set(audit(either_workspace).faults) == {
        f"The stored {subject} differs from what the log recorded." for subject in changed
    }

    curation.amend_writer(either_workspace, codes[3], name="Renamed", population=True)
    assert any(f"writer {codes[3]} was altered" in f for f in audit(either_workspace).faults)


def test_damaged_points_are_refused_by_name(either_workspace):
    enrolled(either_workspace, (1,))
    with either_workspace.database.writing() as connection:
        change_a_byte(connection, t.points.c.data, t.points.c.sample_id == 3)
    with pytest.raises(WorkspaceError, match="ink of sample 3 is damaged"):
        gallery.load_samples(either_workspace, [2, 3])


def test_every_sealed_table_has_a_key_and_a_subject_of_its_own():
    sealed = [table for table in t.metadata.sorted_tables if table.name not in seals.UNSEALED]
    assert all(table.primary_key.columns for table in sealed)
    nouns = {
        seals.subject(table, dict.fromkeys(table.c.keys(), "")).strip(" .") for table in sealed
    }
    assert len(nouns) == len(sealed)
