import pytest

from core.casework.workspace import default_folder
from tests.casework.material import signature_file
from tests.cli.test_commands import run

FILES = {"a": (1, 0), "stranger": (2, 0), "b": (1, 1), "again": (1, 0), "c": (1, 2), "d": (1, 3)}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, made in FILES.items():
        (tmp_path / f"{name}.csv").write_bytes(signature_file(*made))


def found(result):
    return [(record["file"], record["group"], record["copy_of"]) for record in result.records]


def test_each_file_is_answered_in_order_with_no_workspace():
    result = run("group", *(f"./{name}.csv" for name in FILES), "--kind", "signature", "--json")
    assert result.exit_code == 0
    assert found(result) == [
        ("./a.csv", 1, None),
        ("./stranger.csv", None, None),
        ("./b.csv", 1, None),
        ("./again.csv", 1, "./a.csv"),
        ("./c.csv", 1, None),
        ("./d.csv", 1, None),
    ]
    assert not default_folder().exists()


def test_a_bad_file_does_not_stop_the_others():
    result = run("group", "a.csv", "absent.csv", "a.csv", "--kind", "signature", "--json")
    assert (result.exit_code, found(result)) == (1, [("a.csv", 1, None), ("a.csv", 1, "a.csv")])
    assert "absent.csv" in result.stderr


def test_the_kind_must_be_known():
    assert run("group", "a.csv", "b.csv").exit_code == 2


def test_known_writing_is_placed_and_its_copies_are_named():
    run("enroll", "a.csv", "b.csv", "--writer", "Ann", "--kind", "signature")
    copy, other = run("group", "again.csv", "stranger.csv", "--json").records
    assert (copy["copy_of_known"], copy["known_writers"]) == (
        {"writer": "Ann", "file": "a.csv"},
        ["Ann"],
    )
    assert (other["copy_of_known"], other["known_writers"]) == (None, [])


def test_text_with_no_population_is_only_swept_for_copies():
    result = run("group", "a.csv", "b.csv", "again.csv", "--kind", "text", "--json")
    assert found(result) == [("a.csv", 1, None), ("b.csv", None, None), ("again.csv", 1, "a.csv")]
    assert "only searched for copies" in result.stderr
