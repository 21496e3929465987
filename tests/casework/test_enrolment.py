import gc
import hashlib
import weakref
from dataclasses import replace
from functools import partial

import pytest

from core.casework import cases, gallery
from core.casework.cases.examination import examine
from core.casework.gallery.curation import amend_sample
from core.casework.gallery.enrolment import enrol
from core.casework.gallery.preparation import current_model, open_ahead, prepare, stored_gallery
from core.casework.workspace import Workspace
from core.formats.source import Source
from tests.casework.material import (
    actions,
    enrolled,
    examined,
    known,
    questioned_item,
    signature_file,
    source,
)


def statuses(results):
    return [result.status for result in results]


def test_originals_survive_a_restart_byte_for_byte(either_workspace, database_url):
    code = enrolled(either_workspace, (1,))[1]
    reopened = Workspace.at(either_workspace.folder, database_url)
    records = gallery.samples_of(reopened, code)
    files = [signature_file(1, number) for number in range(4)]
    assert [record.sha256 for record in records] == [hashlib.sha256(f).hexdigest() for f in files]
    assert [gallery.original(reopened, record.sha256) for record in records] == files
    reopened.database.close()


def test_repeating_adds_and_logs_nothing(either_workspace):
    enrolled(either_workspace)
    before = actions(either_workspace)
    assert set(statuses(enrol(either_workspace, known((1, 2, 3))))) == {"duplicate"}
    assert actions(either_workspace) == before


def test_bad_files_are_refused_and_the_rest_are_kept(either_workspace):
    def file(name, data):
        return Source(name, partial(bytes, data), "Writer 1", "signature")

    sources = [
        file("empty.csv", b""),
        source(1, 0),
        file("dot.csv", b"x,y,time_ms\n1,1,0\n"),
        source(1, 0, "Someone else"),
        source(1, 1, ""),
        source(1, 2, " WRITER  1"),
    ]
    results = enrol(either_workspace, sources)
    assert statuses(results) == ["refused", "added", "refused", "refused", "refused", "added"]
    assert all(r.file in r.reason for r in results if r.status == "refused")
    assert 'already enrolled as a signature of "Writer 1"' in results[3].reason
    (writer,), _ = gallery.list_writers(either_workspace)
    assert (writer.name, writer.signatures) == ("Writer 1", 2)


def test_an_unstated_kind_is_the_gallerys_only_one(either_workspace):
    unstated = [replace(source(1, 7), kind=None)]
    with pytest.raises(gallery.KindNeededError):
        enrol(either_workspace, unstated)
    enrolled(either_workspace, (1,))
    assert enrol(either_workspace, unstated)[0].kind == "signature"


def test_a_new_writer_counts_at_once_and_a_refit_waits_for_a_quarter(either_workspace):
    enrolled(either_workspace)
    enrol(either_workspace, known((4,), 2))
    assert current_model(either_workspace, "signature").fitted_on == 12
    leader = examined(either_workspace, 4).writer
    assert gallery.writer(either_workspace, leader).name == "Writer 4"
    enrol(either_workspace, known((4,), 3))
    assert current_model(either_workspace, "signature").fitted_on == 15


def test_a_stored_model_answers_as_the_fresh_one_did(either_workspace):
    enrolled(either_workspace)
    enrol(either_workspace, known((4,), 2))
    first = examined(either_workspace)
    codes = prepare(either_workspace, "signature").embeddings
    either_workspace.cache.forget_galleries("signature")
    second = examined(either_workspace)
    assert (prepare(either_workspace, "signature").embeddings == codes).all()
    assert (second.candidates, second.comparison) == (first.candidates, first.comparison)


def test_population_writers_are_never_candidates(either_workspace):
    codes = enrolled(either_workspace, (1, 2))
    enrol(either_workspace, known((3,)), population=True)
    result = examined(either_workspace, 3)
    assert {candidate.writer for candidate in result.candidates} == set(codes.values())
    assert (result.writers_searched, result.population_writers) == (2, 1)


def test_a_cases_own_suspect_stays_out_of_the_shared_gallery(either_workspace):
    codes = enrolled(either_workspace)
    case = cases.start_case(either_workspace)
    suspect = enrol(either_workspace, known((5,), 2), case=case.id)[0].code
    item = questioned_item(either_workspace, 5, case=case)
    assert examine(either_workspace, item.id).writer == suspect
    assert gallery.list_writers(either_workspace)[1] == 3
    elsewhere = examined(either_workspace, 5)
    assert {candidate.writer for candidate in elsewhere.candidates} == set(codes.values())


def test_searching_takes_wildcards_as_text(either_workspace):
    enrol(either_workspace, [source(1, 0, "100%_x'; --"), source(2, 0, "100 ax")])
    found, total = gallery.list_writers(either_workspace, search="0%_X'")
    assert ([writer.name for writer in found], total) == (["100%_x'; --"], 1)


def test_the_gallery_in_memory_follows_enrolments_and_edits(either_workspace):
    codes = enrolled(either_workspace, range(1, 6))
    record = gallery.samples_of(either_workspace, codes[1])[0]
    for number, moved in ((7, False), (8, True)):
        enrol(either_workspace, [source(1, number)])
        if moved:
            amend_sample(either_workspace, record, replace(record, writer=codes[2]))
        held = prepare(either_workspace, "signature").gallery.table
        assert held.equals(stored_gallery(either_workspace, "signature").table)


def test_a_superseded_gallery_is_freed_without_waiting_for_the_collector(tmp_path):
    workspace = Workspace.at(tmp_path)
    enrolled(workspace, range(1, 6))
    examined(workspace)
    gc.disable()
    try:
        superseded = weakref.ref(prepare(workspace, "signature").gallery)
        enrol(workspace, [source(1, 7)])
        examined(workspace)
        assert superseded() is None
    finally:
        gc.enable()


def test_opening_ahead_loads_a_standing_model_but_fits_none(tmp_path):
    workspace = Workspace.at(tmp_path)
    enrol(workspace, known((1, 2)), fit=False)
    open_ahead(workspace)
    assert current_model(workspace, "signature") is None
    fitted = prepare(workspace, "signature").model
    restarted = Workspace.at(workspace.folder)
    open_ahead(restarted)
    assert restarted.cache.galleries["signature"].model == fitted
