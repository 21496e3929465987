"""After an erasure nothing is left, or else it is said to be unfinished."""

import shutil
import weakref
from dataclasses import replace

import pytest
from sqlalchemy import text

from core.casework import cases, gallery
from core.casework.gallery import curation, erasure
from core.casework.gallery.enrolment import enrol
from core.casework.gallery.preparation import current_model, ready
from core.casework.workspace import DATABASE_FILE, Workspace, settings
from core.casework.workspace.backup import audit
from core.errors import ConflictError
from core.store import scrubbing
from tests.casework.material import enrolled, examined, known, signature_file, source
from tests.store.test_released import OWN, unpacked


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(scrubbing, "PATIENCE_S", 0.2)


def found(traces, workspace):
    """Those that are in any file of the workspace's folder, or of its PostgreSQL database."""
    files = [path.read_bytes() for path in workspace.folder.rglob("*") if path.is_file()]
    if not workspace.database.is_sqlite:
        with workspace.database.maintaining() as connection:
            connection.exec_driver_sql("CHECKPOINT")
            files += connection.scalars(
                text(
                    "SELECT pg_read_binary_file(path || name) FROM (SELECT 'base/' || oid || '/' "
                    "FROM pg_database WHERE datname = current_database()) AS folder(path), "
                    "pg_ls_dir(path) AS name"
                )
            )
    return [trace for trace in traces if any(trace in file for file in files if file)]


def test_erasure_leaves_no_name_or_handwriting_in_the_files(tmp_path):
    workspace = Workspace.at(tmp_path)
    codes = enrolled(workspace)
    alias = enrol(workspace, [source(3, 6, "Alias-Of-Three")])[0].code
    curation.amend_writer(workspace, codes[3], name="Renamed-Three", population=False)
    curation.merge_writers(workspace, alias, codes[3])
    settings.save_derived(workspace, "runs", "last", ["Renamed-Three"])
    examined(workspace)
    for killed in ("tmpab12cd34", "scratch/restore-ab12cd34"):
        (tmp_path / killed).mkdir(parents=True)
        shutil.copy(tmp_path / DATABASE_FILE, tmp_path / killed / "backup.db")
    (points,) = gallery.load_samples(workspace, [gallery.samples_of(workspace, codes[3])[0].id])
    traces = [b"Writer 3", b"Renamed-Three", b"Alias-Of-Three", b"s3-0.csv"]
    traces += [signature_file(3, 0)[100:160], points.x[20:26].tobytes()]
    assert found(traces, workspace) == traces
    erasure.erase_writer(workspace, codes[3])
    assert found(traces, workspace) == []


def test_the_copy_made_before_an_upgrade_goes_only_if_it_holds_the_writer(tmp_path):
    workspace = Workspace.at(unpacked(OWN, tmp_path))
    (newcomer,) = enrol(workspace, [source(9, 0)], fit=False)
    erasure.erase_writer(workspace, newcomer.code)
    (copy,) = (workspace.folder / "backups").iterdir()
    code = gallery.writer_named(workspace, "Population writer").code
    records = gallery.samples_of(workspace, code)
    assert erasure.also_removed(workspace, records, code) == [
        "1 Method lab result",
        "1 Validation result",
        f"the copy made before an upgrade ({copy.name})",
    ]
    erasure.erase_writer(workspace, code)
    assert found([b"Population writer", signature_file(3, 0)[100:160]], workspace) == []
    assert audit(workspace).faults == ()


@pytest.mark.parametrize("others", [(), (2, 3)], ids=["the last writer", "one of several"])
def test_postgres_keeps_no_name_in_its_tables_or_statistics(tmp_path, postgres_url, others):
    workspace = Workspace.at(tmp_path, postgres_url)
    code = enrol(workspace, known((1, *others), 2), fit=False)[0].code
    with workspace.database.maintaining() as connection:
        connection.exec_driver_sql("ANALYZE")
    traces = [b"Writer 1", b"s1-0.csv"]
    assert found(traces, workspace) == traces
    erasure.erase_writer(workspace, code)
    assert found(traces, workspace) == []


def test_a_reader_leaves_it_unfinished_until_it_is_finished(either_workspace):
    workspace = either_workspace
    code = enrol(workspace, known((1,), 2), fit=False)[0].code
    with workspace.reading() as reader:
        reader.exec_driver_sql("SELECT count(*) FROM alembic_version")
        with pytest.raises(erasure.UnfinishedErasureError, match="still reading"):
            erasure.erase_writer(workspace, code)
    assert erasure.is_unfinished(workspace)
    erasure.finish(workspace)
    assert not erasure.is_unfinished(workspace)
    assert found([b"Writer 1"], workspace) == []


def test_a_role_that_owns_no_table_is_told_so(tmp_path, postgres_url):
    owner = Workspace.at(tmp_path, postgres_url)
    code = enrol(owner, known((1,), 2), fit=False)[0].code
    role = "pg_write_all_data"  # built in, so the test adds no role to the server
    with owner.database.writing() as connection:
        connection.exec_driver_sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    guest = Workspace.at(tmp_path, f"{postgres_url}?options=-c%20role%3D{role}")
    with pytest.raises(erasure.UnfinishedErasureError, match="owner"):
        erasure.erase_writer(guest, code)
    erasure.finish(owner)
    assert not erasure.is_unfinished(guest)


def test_only_results_that_used_the_sample_go_with_it(tmp_path):
    workspace = Workspace.at(tmp_path)
    enrol(workspace, known((1,), 2), fit=False)
    runs = [
        {"kind": "signature", "made_at": "2999"},
        {"kind": "signature", "made_at": "2001"},
        {"kind": "text", "made_at": "2999"},
    ]
    settings.save_derived(workspace, "experiments", "latest", runs)
    settings.save_derived(workspace, "validation", "text", runs[2])
    settings.save_derived(workspace, "validation", "signature", runs[0])
    erasure.erase_sample(workspace, 1)
    assert settings.load(workspace, "experiments", "latest", list) == runs[1:]
    assert settings.keys(workspace, "validation") == ["text"]


def test_an_erased_suspect_is_not_kept_in_memory(either_workspace):
    enrolled(either_workspace)
    case = cases.start_case(either_workspace).id
    (suspect,) = enrol(either_workspace, [source(9, 0)], case=case)
    with_suspect = weakref.ref(ready(either_workspace, "signature", case=case))
    erasure.erase_writer(either_workspace, suspect.code)
    assert with_suspect() is None


def test_erasure_refits_and_keeps_the_chain(either_workspace):
    codes = enrolled(either_workspace)
    curation.amend_writer(either_workspace, codes[3], name="Renamed", population=False)
    erasure.erase_writer(either_workspace, codes[3])
    assert current_model(either_workspace, "signature").fitted_on == 8
    result = audit(either_workspace)
    assert (result.faults, result.originals) == ((), 8)


def test_erasure_is_refused_while_a_case_relies_on_the_writer(either_workspace):
    codes = enrolled(either_workspace)
    compared = cases.get_case(either_workspace, examined(either_workspace).item.case)
    named = cases.start_case(either_workspace)
    cases.amend_case(either_workspace, named, replace(named, suspect=codes[2]))
    for seed, case in ((1, compared), (2, named)):
        with pytest.raises(ConflictError, match=case.reference):
            erasure.erase_writer(either_workspace, codes[seed])
    with pytest.raises(ConflictError, match=compared.reference):
        erasure.erase_sample(either_workspace, 1)
    cases.discard_draft(either_workspace, compared.id)
    erasure.erase_writer(either_workspace, codes[1])
    assert gallery.list_writers(either_workspace)[1] == 2


def test_a_result_holds_on_to_its_writer_after_the_samples_have_moved(tmp_path):
    workspace = Workspace.at(tmp_path)
    codes = enrolled(workspace)
    assert examined(workspace).writer == codes[1]
    curation.move_to_new_writer(workspace, gallery.samples_of(workspace, codes[1]), "Newcomer")
    with pytest.raises(ConflictError, match="relies"):
        erasure.erase_writer(workspace, codes[1])
