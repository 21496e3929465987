"""Kills, full disks, damage and crowds: nothing that was confirmed may be lost."""

import multiprocessing
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from sqlalchemy import event

from core.casework import cases, gallery, reports
from core.casework.cases.examination import examinations_of
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import DATABASE_FILE, Workspace, backup
from core.errors import WorkspaceError
from tests.casework.material import actions, enrolled, examined, known


def processes():
    """Forked from one server where that is possible, to spare each its imports."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "tests.casework.warmed"])
    return context


def work_until_killed(folder, url, first_seed, confirm):
    workspace = Workspace.at(folder, url)
    confirm.send(("started", None))
    for seed in count(first_seed):
        enrol(workspace, known((seed,)))
        confirm.send(("enrolled", seed))
        case = examined(workspace, seed).item.case
        confirm.send(("examined", case))
        reports.issue(workspace, reports.snapshot(workspace, case))
        confirm.send(("issued", case))


def received(pipe):
    try:
        while True:
            yield pipe.recv()
    except (EOFError, OSError):
        return


def test_twenty_kills_at_random_moments_lose_nothing(either_workspace, database_url):
    workspace, moments, context = either_workspace, random.Random(20), processes()
    confirmed = {"enrolled": [], "examined": [], "issued": []}
    for _ in range(20):
        reading, writing = context.Pipe(duplex=False)
        arguments = (workspace.folder, database_url, len(confirmed["enrolled"]) + 1, writing)
        worker = context.Process(target=work_until_killed, args=arguments)
        worker.start()
        writing.close()
        reading.recv()
        time.sleep(moments.uniform(0, 0.8))
        assert worker.is_alive()
        worker.kill()
        worker.join()
        for step, subject in received(reading):
            confirmed[step].append(subject)
        assert backup.audit(workspace).faults == ()
        for seed in confirmed["enrolled"]:
            assert gallery.writer_named(workspace, f"Writer {seed}").signatures == 4
    assert all(examinations_of(workspace, case) for case in confirmed["examined"])
    assert all(reports.versions(workspace, case) for case in confirmed["issued"])
    for case in confirmed["examined"][-2:]:
        assert reports.latest(workspace, case)[1].startswith(b"%PDF")

    seeds = range(1, len(confirmed["enrolled"]) + 2)
    codes = enrolled(workspace, seeds)
    assert [writer.signatures for writer in gallery.list_writers(workspace, limit=None)[0]] == [
        4
    ] * len(seeds)
    assert examined(workspace, seeds[-1]).writer == codes[seeds[-1]]


def enrol_in_a_process(folder, url, seeds):
    workspace = Workspace.at(folder, url)
    for source in known(seeds):
        enrol(workspace, [source])


def test_two_tabs_and_a_command_write_at_once(either_workspace, database_url):
    workspace = either_workspace
    codes = enrolled(workspace, (1, 2))
    arguments = (workspace.folder, database_url, (3, 4, 5))
    command = processes().Process(target=enrol_in_a_process, args=arguments)
    command.start()

    def tab(seed):
        leaders = []
        for source in known((4, 5, 6), 2):
            enrol(workspace, [source])
            leaders.append(examined(workspace, seed).writer)
        return set(leaders)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tab, (1, 2))) == [{codes[1]}, {codes[2]}]
    command.join()
    assert command.exitcode == 0
    writers, _ = gallery.list_writers(workspace)
    assert [writer.signatures for writer in writers] == [4, 4, 4, 4, 4, 2]
    assert cases.list_cases(workspace)[1] == 12
    assert backup.audit(workspace).faults == ()
    assert gallery.writer(workspace, examined(workspace, 3).writer).name == "Writer 3"


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count=1", "disk .* is full"), ("query_only=ON", "read-only")]
)
def test_a_full_or_read_only_disk_loses_nothing(tmp_path, pragma, cause):
    workspace = Workspace.at(tmp_path)
    enrolled(workspace, (1,))
    before = actions(workspace)
    workspace.database.close()
    event.listen(workspace.database.engine, "connect", lambda c, _: c.execute(f"PRAGMA {pragma}"))
    with pytest.raises(WorkspaceError, match=cause):
        enrol(workspace, known((2, 3)))

    mended = Workspace.at(tmp_path)
    assert actions(mended) == before
    assert backup.audit(mended).faults == ()
    assert {result.status for result in enrol(mended, known((2, 3)))} == {"added"}


@pytest.mark.parametrize("damaged", [slice(0, 100), slice(20_000, None)], ids=["head", "body"])
def test_a_damaged_workspace_says_so_and_its_backup_restores(tmp_path, damaged):
    workspace = Workspace.at(tmp_path / "old")
    enrolled(workspace, (1,))
    backup.back_up(workspace, tmp_path / "copy.db")
    workspace.database.close()
    data = bytearray((workspace.folder / DATABASE_FILE).read_bytes())
    data[damaged] = b"\xff" * len(data[damaged])
    (workspace.folder / DATABASE_FILE).write_bytes(data)
    with pytest.raises(WorkspaceError, match="damaged"):
        backup.audit(Workspace.at(workspace.folder))
    restored = backup.restore(Workspace.at(tmp_path / "new"), tmp_path / "copy.db")
    assert (restored.faults, restored.originals) == ((), 4)
