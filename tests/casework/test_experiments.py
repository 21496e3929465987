import threading

import pytest

from core.casework.gallery import erasure
from core.casework.gallery.enrolment import enrol
from core.casework.studies import experiments
from core.casework.workspace import Workspace, jobs
from core.errors import ConflictError, InputError
from core.evaluation.experiment.design import Design
from core.published.recipe import Recipe
from tests.casework.material import enrolled, known

HOLD_OUT = Design(Recipe("hasan", "none", "knn", ("speed",)), "hold-out")


@pytest.fixture
def workspace(tmp_path):
    return Workspace.at(tmp_path / "laboratory")


def test_a_run_is_kept_until_its_writers_are_erased(workspace):
    codes = enrolled(workspace)
    run = experiments.conduct(workspace, "signature", HOLD_OUT)
    assert run.result.engine_accuracy.correct.value == 1
    assert run.result.engine_accuracy.correct.total == run.result.accuracy.correct.total == 4
    assert experiments.saved(Workspace.at(workspace.folder)) == [run]

    enrol(workspace, known([4]))
    assert not experiments.is_current(workspace, run)
    again = experiments.conduct(workspace, "signature", HOLD_OUT, with_engine=False)
    assert experiments.saved(workspace) == [again]

    erasure.erase_writer(workspace, codes[1])
    assert experiments.saved(workspace) == []


def test_a_cancelled_run_keeps_nothing_and_blocks_another_only_until_it_stops(workspace):
    enrolled(workspace)
    released = threading.Event()

    def work(progress):
        released.wait()
        experiments.conduct(workspace, "signature", HOLD_OUT, progress=progress)

    job = jobs.start(workspace, "lab", work)
    with pytest.raises(ConflictError):
        jobs.start(workspace.acting_as("someone else"), "lab", work)
    job.cancel()
    released.set()
    job.wait()
    assert (job.cancelled, job.error, experiments.saved(workspace)) == (True, None, [])

    job = jobs.start(workspace, "lab", lambda _: experiments.conduct(workspace, "text", HOLD_OUT))
    job.wait()
    assert isinstance(jobs.latest(workspace, "lab").error, InputError)
