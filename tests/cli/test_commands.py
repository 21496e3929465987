import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from core.cli.app import app
from tests.casework.material import signature_file


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    lines = result.stdout.splitlines() if "--json" in arguments else []
    result.records = [json.loads(line) for line in lines]
    return result


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, name in ((1, "甲"), (2, "007")):
        (tmp_path / "known" / name).mkdir(parents=True)
        for number in range(5):
            (tmp_path / "known" / name / f"{number}.csv").write_bytes(signature_file(seed, number))
        for number in (8, 9):
            (tmp_path / f"q{seed}{number}.csv").write_bytes(signature_file(seed, number))


@pytest.fixture
def enrolled():
    assert run("enroll", "known", "--kind", "signature").exit_code == 0


def test_rank_answers_in_order_and_repeats_paths_as_given(enrolled):
    result = run("rank", "./q29.csv", "q19.csv", "--json", "--top", "1")
    assert result.exit_code == 0
    assert [(r["files"], [c["writer"] for c in r["candidates"]]) for r in result.records] == [
        (["./q29.csv"], ["007"]),
        (["q19.csv"], ["甲"]),
    ]
    assert "1. 007" in run("rank", "q29.csv").stdout


def test_verify_gives_the_score_that_rank_gives(enrolled, tmp_path):
    (tmp_path / "claims.csv").write_text("path,writer\nq19.csv,甲\nq19.csv,007\n", "utf-8")
    true, false = run("verify", "--manifest", "claims.csv", "--json").records
    (ranked,) = run("rank", "q19.csv", "--json").records
    assert [true["score"], false["score"]] == pytest.approx(
        [candidate["score"] for candidate in ranked["candidates"]]
    )
    assert true["alternative"] == "simulation"
    assert true["log10_lr"] > 0
    assert false["outcome"] != "candidate"


def test_a_leader_who_is_not_put_forward_gets_no_ratio_in_words(enrolled, tmp_path):
    (tmp_path / "stranger.csv").write_bytes(signature_file(7, 0))
    searched = run("rank", "stranger.csv").stdout
    assert "No candidate" in searched and "more probable" not in searched
    assert "more probable" in run("rank", "q19.csv").stdout


def test_a_known_file_is_called_a_copy_and_its_ratio_is_not_put_into_words(enrolled):
    said = run("rank", "known/007/0.csv").stdout
    assert "Possible copy or tracing. The questioned file is itself among" in said
    assert "more probable" not in said
    (record,) = run("rank", "known/007/0.csv", "--json").records
    assert record["reason"].startswith("The questioned file is itself among")
    assert {ratio["verbal"] for ratio in record["ratios"]} == {None}


def test_rows_are_pooled_by_a_column(enrolled, tmp_path):
    (tmp_path / "m.csv").write_text("path,page\nq18.csv,a\nq28.csv,b\nq19.csv,a\n")
    records = run("rank", "--manifest", "m.csv", "--pool-by", "page", "--json").records
    assert [(record["files"], record["writer"]) for record in records] == [
        (["q18.csv", "q19.csv"], "甲"),
        (["q28.csv"], "007"),
    ]


def test_bad_files_are_named_and_do_not_stop_the_others(enrolled, tmp_path):
    (tmp_path / "empty.csv").write_bytes(b"")
    (tmp_path / "scan.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    (tmp_path / "cut.csv").write_bytes(signature_file(1, 9).rsplit(b",", 2)[0])
    result = run("rank", "empty.csv", "scan.csv", "q19.csv", "cut.csv", "--json")
    assert (result.exit_code, [record["files"] for record in result.records]) == (1, [["q19.csv"]])
    causes = {"empty.csv": "empty", "scan.csv": "image", "cut.csv": "cut off"}
    for line, (name, cause) in zip(result.stderr.splitlines(), causes.items(), strict=True):
        assert line.startswith(name)
        assert cause in line.removeprefix(name)


def test_a_dot_is_a_result_for_rank_and_a_refusal_for_enroll(enrolled, tmp_path):
    (tmp_path / "dot.csv").write_text("x,y,time_ms\n5,5,0\n")
    result = run("rank", "dot.csv", "--json")
    assert (result.exit_code, result.records[0]["outcome"]) == (0, "insufficient")
    assert run("enroll", "dot.csv", "--writer", "007").exit_code == 1


@pytest.mark.parametrize(
    "call",
    [
        "rank",
        "verify q19.csv",
        "enroll known",
        "rank q19.csv --pool-by page",
        "rank q19.csv --top 0",
    ],
)
def test_a_wrong_call_exits_with_2(call):
    assert run(*call.split()).exit_code == 2


def test_backup_restore_and_audit(enrolled):
    assert run("audit", "--workspace", "mistyped").exit_code == 1
    assert run("backup", "copy.db").exit_code == 0
    assert run("restore", "copy.db", "--workspace", "restored").exit_code == 0
    (original,) = run("audit", "--json").records
    assert (original["ok"], original["originals"]) == (True, 10)
    assert run("audit", "--json", "--workspace", "restored").records == [original]


def test_help_loads_no_heavy_library():
    code = "import sys, dashboard.launcher; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "pandas", "sqlalchemy", "streamlit"} & set(loaded.stdout.split())
