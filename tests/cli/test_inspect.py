import zipfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from core.cli import inputs
from core.demo.writers import SyntheticWriter
from core.formats import export
from tests.cli.test_commands import run
from tests.formats import files
from tests.formats.files import as_csv, as_text, assert_same_points, looped_rows, read

ROWS = looped_rows()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_inspect_gives_a_line_a_sample_and_one_bad_file_stops_no_other():
    Path("a.csv").write_bytes(as_csv(ROWS))
    Path("empty.csv").write_bytes(b"")
    Path("b.bin").write_bytes(files.as_iso(ROWS[:25]))
    result = run("inspect", "./a.csv", "empty.csv", "b.bin", "--json")

    keys = ("file", "format", "strokes", "points", "duration_s")
    assert [[record[key] for key in keys] for record in result.records] == [
        ["./a.csv", "Table", 3, 75, 1.12],
        ["b.bin", "ISO 19794-7:2014", 1, 25, 0.24],
    ]
    assert result.records[0]["channels"] == ["x", "y", "time", "pressure"]
    assert (result.exit_code, result.stderr) == (1, "empty.csv: it is empty.\n")
    assert "which way y grows" in run("inspect", "a.csv").stdout
    assert not Path("workspace").exists()


def test_a_saved_profile_reads_a_table_without_a_header():
    Path("a.hwr").write_text(as_text([row[1:3] for row in ROWS], None, " "))
    assert run("profile", "pad", "x=Column 1", "y=Column 2", "rate=200").exit_code == 0
    assert run("profile", "pad", "x=a", "y=b", "unit=furlong").exit_code == 2
    assert "pad. As mapped by the examiner: x from Column 1" in run("profile").stdout

    assert "--profile" in run("inspect", "a.hwr").stderr
    assert run("inspect", "a.hwr", "--profile", "pad", "--json").records[0]["duration_s"] == 0.37
    run("profile", "pad", "--remove")
    assert run("profile").stdout == ""


@pytest.mark.parametrize("out", ["copy.csv", "copy.inkml"])
def test_export_writes_the_same_points_and_overwrites_nothing(out):
    Path("a.uim").write_bytes(files.as_uim(ROWS))

    assert run("export", "a.uim", "--out", out).exit_code == 0
    assert_same_points(read(Path(out).read_bytes()), read(as_csv(ROWS)))
    assert "exists already" in run("export", "a.uim", "--out", out).stderr


def signature_rows(seed, number):
    ink = SyntheticWriter(seed).signature(number).ink()
    points = zip(ink.stroke, ink.x, ink.y, ink.time, ink.pressure / ink.pressure.max(), strict=True)
    return [
        [int(s), round(float(x), 2), round(float(y), 2), round(1000 * t), 1 + round(1000 * p)]
        for s, x, y, t, p in points
    ]


def test_one_writing_ranks_alike_as_csv_xlsx_inkml_and_iso():
    for seed in (1, 2, 3):
        Path(f"known/{seed}").mkdir(parents=True)
        for number in range(4):
            Path(f"known/{seed}/{number}.csv").write_bytes(as_csv(signature_rows(seed, number)))
    encoders = (files.as_csv, files.as_xlsx, files.as_inkml, files.as_iso)
    for encode in encoders:
        Path(encode.__name__).write_bytes(encode(signature_rows(2, 9)))
    run("enroll", "known", "--kind", "signature")
    first, *others = run("rank", *(encode.__name__ for encode in encoders), "--json").records

    def scores(record):
        return {candidate["writer"]: candidate["score"] for candidate in record["candidates"]}

    assert (first["candidates"][0]["writer"], len(others)) == ("2", 3)
    for other in others:
        assert scores(other) == pytest.approx(scores(first), abs=1e-4)


def test_inspect_shows_the_duration_that_is_used_beside_the_recorded_one():
    Path("a.csv").write_bytes(as_csv([[s, x, y, (t + 65000) % 65536, p] for s, x, y, t, p in ROWS]))
    (record,) = run("inspect", "a.csv", "--json").records
    assert (record["duration_used_s"], record["duration_s"] > 60) == (1.12, True)


def test_a_failed_export_leaves_no_file(monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    Path("a.csv").write_bytes(as_csv(ROWS))
    monkeypatch.setitem(export.EXPORTERS, ".csv", full_disk)
    assert run("export", "a.csv", "--out", "b.csv").exit_code == 1
    assert not list(Path().glob("b.*"))


def test_a_failed_export_of_several_samples_leaves_none(monkeypatch):
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in ("a.csv", "b.csv"):
            archive.writestr(name, as_csv(ROWS))
    second_fails = Mock(side_effect=[b"x,y", OSError(28, "No space left on device")])
    monkeypatch.setitem(export.EXPORTERS, ".csv", second_fails)
    assert run("export", "a.zip", "--out", "b.csv").exit_code == 1
    assert (second_fails.call_count, list(Path().glob("b*"))) == (2, [])


def test_on_windows_only_stars_and_question_marks_are_wildcards(monkeypatch):
    for name in ("sig[1].csv", "sig1.csv"):
        Path(name).touch()
    monkeypatch.setattr(inputs, "sys", SimpleNamespace(platform="win32"))
    found = inputs.given_sources(["sig[1].csv", "sig?.csv", "no*"], None, None, None, None)
    assert [source.name for source in found] == ["sig[1].csv", "sig1.csv", "no*"]


def test_enroll_refuses_folders_that_may_be_sessions_until_it_is_told_their_levels():
    sessions = {f"Ann/Session {n}/a.csv": as_csv(ROWS[n:]) for n in (1, 2)}
    Path("a.zip").write_bytes(files.zipped(sessions))
    call = ("enroll", "a.zip", "--kind", "text", "--json", "--workspace", "w")
    assert all("--writer-level" in record["reason"] for record in run(*call).records)
    assert [record["writer"] for record in run(*call, "--writer-level", "1").records] == ["Ann"] * 2
