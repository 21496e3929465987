import json

import pytest
from typer.testing import CliRunner

from core.casework.gallery.enrolment import enrol
from core.casework.workspace import open_workspace
from core.cli.app import app
from tests.casework.material import actions, known, source
from tests.optional import needs


def validate(*options):
    return CliRunner().invoke(app, ["validate", *options])


@pytest.fixture
def workspace():
    """Writer 1 is enrolled a second time as "Twin"."""
    workspace = open_workspace()
    enrol(workspace, known([1, 2], count=3) + [source(1, number, "Twin") for number in (5, 6, 7)])
    return workspace


def test_it_finds_the_person_enrolled_twice_and_logs_once(workspace):
    found = json.loads(validate("--json").stdout)
    assert (found["kind"], found["split"], found["writers_searched"]) == ("signature", "sample", 3)
    assert found["ranks"][-1]["found"] == {"count": 9, "total": 9}
    assert list(found["verifications"]) == ["unrelated"]
    confused = found["confusions"][0]
    assert {confused["writer"], confused["taken_for"]} == {"Writer 1", "Twin"}
    plain = validate().stdout
    assert "Equal error rate" in plain
    assert "only one session" in plain
    assert actions(workspace).count("validated") == 1


def test_a_cluster_of_two_workers_gives_the_same_figures(workspace):
    distributed = needs("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        there = json.loads(validate("--json", "--scheduler", cluster.scheduler_address).stdout)
        assert cluster.scheduler.n_tasks > 0
    here = json.loads(validate("--json").stdout)
    assert there | {"made_at": ""} == here | {"made_at": ""}


@pytest.mark.parametrize(
    ("sources", "advice"),
    [
        ([], "The gallery is empty"),
        (known([1, 2], count=1), "two or more samples"),
        (known([1], count=3), "two writers"),
    ],
)
def test_too_little_says_what_is_needed(sources, advice):
    enrol(open_workspace(), sources)
    result = validate()
    assert result.exit_code == 1
    assert advice in result.stderr
