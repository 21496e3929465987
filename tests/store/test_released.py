"""What release 0.1.0 stored must open whole. Run this after any change to a stored record."""

import json
import sqlite3
import tarfile
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from core.casework import cases, gallery, reports
from core.casework.cases import examination, items
from core.casework.reports import bundle, letterhead
from core.casework.studies import experiments, validation
from core.casework.workspace import DATABASE_FILE, Workspace, backup
from core.progress import silent
from core.records import Topic
from core.store import schema
from core.store.database import Database
from tests.casework.material import examined
from tests.report.reading import Printed

OWN = Path(__file__).with_name("released") / "0.1.0.tar.xz"


def unpacked(archive, folder):
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder / "workspace"


@pytest.fixture
def opened(tmp_path, request):
    """`opened(archive, route)` gives the workspace, and a query on the database as it was."""

    def open_by(archive, route):
        old_file = tmp_path / "old.db"
        old = sqlite3.connect(old_file)
        request.addfinalizer(old.close)
        with closing(sqlite3.connect(unpacked(archive, tmp_path / "a") / DATABASE_FILE)) as source:
            source.backup(old)
        old.execute("PRAGMA journal_mode=DELETE")  # as in a backup
        url = None if route == "SQLite" else request.getfixturevalue("postgres_url")
        if route == "upgraded in PostgreSQL":
            with (
                closing(Database.at(old_file)) as file,
                closing(Database(url)) as server,
                file.reading() as source,
                server.writing() as target,
            ):
                schema.migrate(target, "0001")
                schema.copy_rows(source, target, silent)
        workspace = Workspace.at(
            unpacked(archive, tmp_path) if url is None else tmp_path / "b", url
        )
        request.addfinalizer(workspace.database.close)
        if route == "restored into PostgreSQL":
            backup.restore(workspace, old_file)
        return workspace, lambda query, *values: old.execute(query, values).fetchall()

    return open_by


def assert_whole(workspace, old):
    assert backup.audit(workspace).faults == ()
    assert gallery.names(workspace, None) == dict(old("SELECT code, name FROM writers"))
    rows = old("SELECT id, writer, sha256, file_name, date FROM samples")
    records = gallery.sample_records(workspace, [row[0] for row in rows])
    assert [(r.id, r.writer, r.sha256, r.file_name, r.details.date) for r in records] == rows
    assert all(gallery.load_samples(workspace, [row[0] for row in rows]))
    for digest, data in old("SELECT sha256, data FROM originals"):
        assert gallery.original(workspace, digest) == data
    chain = [digest for (digest,) in old("SELECT digest FROM log ORDER BY number")]
    assert [entry.digest for entry in cases.log_entries(workspace)][: len(chain)] == chain
    for (record,) in old("SELECT record FROM examinations"):
        was = json.loads(record)
        now = examination.get_examination(workspace, was["id"])
        assert (now.writer, now.software) == (was["writer"], "0.1.0")
        assert now.comparison.score == was["comparison"]["score"]
    for (record,) in old("SELECT record FROM cases"):
        assert_reported(workspace, old, json.loads(record))
    assert backup.audit(workspace).faults == ()


def assert_reported(workspace, old, was):
    case = cases.get_case(workspace, was["id"])
    for field in ("reference", "status", "notes", "suspect", "reviewer", "blind"):
        assert getattr(case, field) == was[field]
    if case.withheld:
        return
    pdfs = [
        pdf for (pdf,) in old("SELECT pdf FROM reports WHERE case_id=? ORDER BY version", case.id)
    ]
    issued = reports.versions(workspace, case.id)
    assert [reports.stored_pdf(workspace, version) for version in issued] == pdfs
    assert [reports.snapshot_of(version).case.id for version in issued] == [case.id] * len(pdfs)
    if pdfs:
        assert reports.latest(workspace, case.id)[1] == pdfs[-1]
    draft = Printed(reports.pdf_of(workspace, reports.snapshot(workspace, case.id)))
    for words in (was["reference"], was["opinion"], was["opinion_level"]):
        assert words in draft


@pytest.mark.parametrize("route", ["SQLite", "upgraded in PostgreSQL"])
def test_a_small_workspace_opens_whole_and_work_goes_on(opened, route):
    workspace, old = opened(OWN, route)
    assert_whole(workspace, old)
    (part,) = items.get_item(workspace, 1).parts
    assert (part.pins[0].text, part.excluded_strokes[0].reason) == (
        "A blunt start.",
        "A stray mark.",
    )
    for (record,) in old("SELECT record FROM cases"):
        was = json.loads(record)
        given = [
            (o.topic, o.level, o.reasons) for o in cases.get_case(workspace, was["id"]).opinions
        ]
        whole = (Topic(None), was["opinion_level"], was["opinion"])
        assert given == [whole] * any(whole[1:])
    (blind,) = cases.get_case(workspace, 2).blind_opinions
    assert (blind.level, blind.reasons) == ("Indications", "Blind words.")
    assert [case.reference for case in cases.list_cases(workspace, search="reviewer")[0]] == ["F-1"]
    assert letterhead.load(workspace).name == "Test laboratory"
    assert validation.latest(workspace, "signature").verifications
    assert [run.kind for run in experiments.saved(workspace)] == ["signature"]
    assert bundle.export(workspace, 1)
    assert examined(workspace, 2).writer == gallery.writer_named(workspace, "Writer 2").code
    assert backup.audit(workspace).faults == ()


@pytest.mark.parametrize("route", ["SQLite", "restored into PostgreSQL"])
def test_the_released_workspace_opens_whole(shared, opened, route):
    workspace, old = opened(shared / "released/0.1.0/workspace.tar.xz", route)
    assert_whole(workspace, old)
    assert (len(gallery.names(workspace, None)), backup.audit(workspace).originals) == (22, 79)
    _, pdf = reports.latest(workspace, reports.case_named(workspace, "R-1").id)
    assert sha256(pdf).hexdigest().startswith("729f8339")
    assert cases.list_cases(workspace)[1] == 3
    draft = reports.pdf_of(workspace, reports.snapshot(workspace, 1))
    assert "Q2 probably was not." in Printed(draft, slice(1))
    assert "made by InkTrace 0.1.0, which titled it “Possible simulation”" in Printed(draft)


def test_an_upgrade_hides_no_alteration(tmp_path):
    folder = unpacked(OWN, tmp_path)
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as old, old:
        old.execute("UPDATE cases SET record = replace(record, 'Corrected', 'Altered')")
    (fault,) = backup.audit(Workspace.at(folder)).faults
    assert "case 1 differs" in fault
