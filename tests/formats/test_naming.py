"""Whose writing a file is taken to be."""

import io
import zipfile
from dataclasses import replace

import pytest

from core.casework.gallery import intake
from core.collation import matches, sort_key
from core.errors import InputError
from core.formats.dates import iso_date
from core.formats.discovery import from_manifest, from_uploads
from core.formats.naming import Naming
from core.formats.options import ReadOptions
from tests.formats.files import as_csv, as_iam, as_svc2004, looped_rows, zipped

ROWS = looped_rows(1)
INK, SVC = as_csv(ROWS), as_svc2004(ROWS)


def found(paths, data=INK, name="set.zip", **naming):
    files = paths if isinstance(paths, dict) else dict.fromkeys(paths, data)
    return from_uploads([(name, zipped(files))], naming=Naming(**naming))


def labels(sources):
    return [(source.load().writer, source.details.session) for source in sources]


@pytest.mark.parametrize(
    "parts",
    [
        ("Session 1", "Session 2"),
        ("Sitzung_1", "Sitzung_2"),
        ("2024-03-01", "2024-03-08"),
        ("collected", "request"),
        ("1", "2"),
        ("home", "office"),
        ("Session 1",),
    ],
)
def test_one_persons_folders_are_never_taken_for_writers_unasked(parts):
    paths = [f"Ann Lee/{part}/a.csv" for part in parts]
    assert all("--writer-level" in source.doubt for source in found(paths))
    assert {source.writer for source in found(paths)} == {"Ann Lee"}

    stated = found(paths, writer_level=1, session_level=2)
    assert labels(stated) == [("Ann Lee", part) for part in parts]
    assert not any(source.doubt for source in stated)


def test_sessions_may_lie_above_the_writers_or_directly_in_the_archive():
    above = found([f"Day {day}/{name}/a.csv" for day in (1, 2) for name in "AB"], writer_level=2)
    assert labels(above) == [("A", "Day 1"), ("B", "Day 1"), ("A", "Day 2"), ("B", "Day 2")]
    direct = found(["S1/a.csv", "S2/a.csv"], name="Ann.zip")
    assert labels(direct) == [("Ann", "S1"), ("Ann", "S2")]
    assert direct[0].doubt


@pytest.mark.parametrize(
    "names", [("Ann Lee", "Bo Chen"), ("001", "002"), ("Writer 1", "Writer 2"), ("April", "Day")]
)
def test_writers_folders_raise_no_doubt(names):
    sources = found([f"scans/{name}/Session 1/a.csv" for name in names])
    assert labels(sources) == [(name, "Session 1") for name in names]
    assert not any(source.doubt for source in sources)


@pytest.mark.parametrize("folder", ["Ann", "Ann samples", "Task force"])
@pytest.mark.parametrize("beside", [[], ["Zoe/U3S1.TXT"]])
def test_the_folder_wins_over_a_stray_svc2004_name_and_says_so(folder, beside):
    paths = [f"{folder}/{name}.TXT" for name in ("U1S1", "U1S2", "U2S6")]
    sources = found(paths + beside, SVC)[:3]
    assert [source.writer for source in sources] == [folder] * 3
    (sentence,) = intake.disagreements((s.name, s.writer, s.label) for s in sources)
    assert "2 files are by “U1” and U2S6.TXT is by “U2”" in sentence


def test_a_folder_of_many_svc2004_writers_is_no_one_persons():
    paths = [f"copied/U{user}S{number}.TXT" for user in (1, 2) for number in (1, 2)]
    assert [source.writer for source in found(paths, SVC)] == ["U1", "U1", "U2", "U2"]


@pytest.mark.parametrize("path", ["Ann/a01/a01-001/strokesz.xml", "Ann/page.xml"])
def test_the_folder_wins_over_an_iam_label(path):
    (source,) = found([path], as_iam(ROWS, "10028"))
    assert (source.load().writer, source.label) == ("Ann", "10028")


def test_iam_lines_without_their_list_are_not_all_given_to_the_wrapping_folder():
    (source,) = found(["copy/lineStrokes/a01/a01-001/a01-001z-01.xml"], as_iam(ROWS))
    assert "forms.txt" in source.doubt


def windows_zip(name, encoding):
    stream, raw = io.BytesIO(), name.encode(encoding)
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("#" * len(raw) + "/a.csv", INK)
    return [("set.zip", stream.getvalue().replace(b"#" * len(raw) + b"/", raw + b"/"))]


@pytest.mark.parametrize(("name", "encoding"), [("Søren", "cp850"), ("Łukasz Dvořák", "cp852")])
def test_a_name_in_an_undeclared_encoding_waits_for_the_examiner(name, encoding, tmp_path):
    (guessed,) = from_uploads(windows_zip(name, encoding))
    (stated,) = from_uploads(windows_zip(name, encoding), naming=Naming(encoding=encoding))
    assert name in guessed.doubt and "--encoding" in guessed.doubt
    assert (stated.load().writer, stated.doubt) == (name, "")

    page = {"cp850": "cp1252", "cp852": "cp1250"}[encoding]
    (manifest := tmp_path / "m.csv").write_bytes(f"path,writer\na.csv,{name}\n".encode(page))
    assert name in from_manifest(manifest)[0].doubt
    assert from_manifest(manifest, naming=Naming(encoding=page))[0].writer == name


def test_a_name_that_reads_alike_in_both_code_pages_is_shown_but_not_held_up():
    sources = from_uploads(windows_zip("Müller", "cp852"))
    assert (sources[0].writer, sources[0].doubt) == ("Müller", "")
    assert intake.names_in_assumed_encoding(sources) == "“Müller”"


def test_an_upload_is_read_once_unless_it_is_to_be_read_in_another_way():
    (source,) = from_uploads([("a.csv", INK)])
    first = source.load()
    kept = source.keeping(first).by("Ann")
    assert kept.load().samples[0] is first.samples[0]
    assert replace(kept, options=ReadOptions(y_axis="down")).load().samples[0].y[0] == -ROWS[0][2]


def test_searching_and_sorting_ignore_accents_and_count_as_people_do():
    assert matches("Łukasz O’Brien-Núñez", "nunez o'brien lukasz")
    assert not matches("Łukasz O’Brien", "lukas smith")
    names = ["Dora", "Émile", "Frank", "Øyvind", "Paul", "Writer 2", "writer 10"]
    assert sorted(names[3:] + names[:3], key=sort_key) == names


def test_a_date_of_writing_cannot_lie_in_the_future():
    with pytest.raises(InputError, match="future"):
        iso_date("2099-01-01")
