import csv
from pathlib import Path

import pytest

from tests.casework.material import signature_file
from tests.cli.test_commands import run


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=line.csv").write_text("x,y,time_ms\n0,0,0\n3,4,10\n6,8,20\n")
    for seed in (1, 2):
        Path(f"known/Writer {seed}").mkdir(parents=True)
        for number in range(4):
            Path(f"known/Writer {seed}/{number}.csv").write_bytes(signature_file(seed, number))


def test_features_gives_null_for_a_missing_channel_and_carries_on_past_a_bad_file():
    result = run("features", "absent.csv", "=line.csv", "--set", "hasan", "--json")
    (record,) = result.records
    assert (result.exit_code, record["files"], len(record["features"])) == (1, ["=line.csv"], 40)
    assert record["features"]["Speed mean"] == pytest.approx(500)
    assert record["features"]["Pressure mean"] is None
    assert "absent.csv" in result.stderr


def test_features_shows_all_three_sets_with_units():
    lines = [" ".join(line.split()) for line in run("features", "=line.csv").stdout.splitlines()]
    assert len(lines) == 1 + 34 + 67 + 40
    assert {"GEO_SURFACE 48 device units²", "Pressure not measured"} < set(lines)


def test_features_exports_a_safe_table_and_overwrites_nothing():
    assert run("features", "=line.csv", "--set", "kutzner", "--csv", "out.csv").exit_code == 0
    (row,) = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["file"], float(row["GEO_EUCLID"])) == ("'=line.csv", 10)
    assert run("features", "=line.csv", "--csv", "=line.csv").exit_code == 1
    assert Path("=line.csv").read_text().startswith("x,y")


def test_experiment_runs_on_the_gallery():
    assert "empty" in run("experiment").stderr
    run("enroll", "known", "--kind", "signature")
    quick = ("experiment", "--protocol", "hold-out", "--no-engine", "--group", "temporal")
    (record,) = run(*quick, "--json").records
    assert sorted(record["writers"]) == ["Writer 1", "Writer 2"]
    assert record["accuracy"]["correct"] == {"count": 3, "total": 3}
    assert "True writer first: 3 of 3" in run(*quick).stdout
    assert "geometrical, statistical, temporal" in run("experiment", "--group", "speed").stderr
