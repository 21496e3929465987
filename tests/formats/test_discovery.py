import datetime
import os
import unicodedata

import pytest

from core.errors import InputError
from core.formats import archive
from core.formats.dates import day_comes_first, iso_date
from core.formats.discovery import from_manifest, from_paths, from_uploads
from core.ink.details import Details
from tests.formats.files import as_csv, as_iam, as_svc2004, as_text, looped_rows, workbook, zipped

ROWS = looped_rows(1)
INK = as_csv(ROWS)
MANIFEST = [
    ["path", "writer", "kind", "text", "date", "simulation", "y_axis", "Batch"],
    ["Known/a.csv", "007", "text", "Größe", "2024-03-31", "1", "down", "b1"],
]


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def outcomes(sources):
    """For each source its writer, or why it was refused."""
    results = []
    for source in sources:
        try:
            results.append(source.load().writer)
        except InputError as error:
            results.append(str(error))
    return results


@pytest.mark.parametrize(
    "manifest",
    [
        as_text(MANIFEST, None),
        unicodedata.normalize("NFD", as_text(MANIFEST, None)).encode("utf-8-sig"),
        ("Case 12; known writing\r\n\r\n" + as_text(MANIFEST, None, ";") + ";;;\r\n").encode(
            "cp1252"
        ),
        as_text(MANIFEST, None, "\t").replace("2024-03-31", "31.03.2024").encode("utf-16"),
        "Path , WRITER,Kind,Text,Date,Simulation,Y axis,batch\n"
        'known\\A.CSV ,="007",Text,Größe,3/31/24 0:00,TRUE,Down,b1',
        workbook(
            Cover=[["Case 12"]],
            List=[MANIFEST[0], [*MANIFEST[1][:4], datetime.date(2024, 3, 31), 1, "down", "b1"]],
        ),
    ],
    ids=["plain", "macOS", "German", "UTF-16", "typed", "XLSX"],
)
def test_a_manifest_reads_alike_however_it_was_saved(tmp_path, manifest):
    (source,) = from_manifest(write(tmp_path, {"Known/a.csv": INK, "list": manifest}) / "list")

    assert (source.writer, source.kind, source.simulation) == ("007", "text", True)
    assert source.details == Details(text="Größe", date="2024-03-31")
    assert source.columns["batch"] == "b1"
    assert source.load().samples[0].y[0] == -ROWS[0][2]


def test_a_bad_row_is_named_and_stops_no_other(tmp_path):
    rows = "path,writer,kind\na.csv,A,letter\ngone.csv,B,\n,C,\na.csv,Smith,J.,text\na.csv,E,\n"
    assert outcomes(from_manifest(write(tmp_path, {"a.csv": INK, "m.csv": rows}) / "m.csv")) == [
        "a.csv: in row 2 of the manifest, kind must be signature or text, not “letter”.",
        "gone.csv: there is no such file.",
        "Row 4: in row 4 of the manifest, the path is empty.",
        "a.csv: in row 5 of the manifest, there are more cells than the header has names.",
        "E",
    ]


@pytest.mark.parametrize(
    "text", ["2024/3/4", "4.3.24", "4 March 2024", "Mar 4, 2024", "04-Mar-24", "20240304", "45355"]
)
def test_spellings_of_a_date(text):
    assert iso_date(text) == "2024-03-04"


def test_a_date_that_could_be_two_days_needs_another_to_settle_it():
    with pytest.raises(InputError, match="either of two days"):
        iso_date("03/04/2024")
    assert iso_date("03/04/2024", day_comes_first(["25/04/2024"])) == "2024-04-03"
    assert iso_date("03/04/2024", day_comes_first(["04/25/2024"])) == "2024-03-04"


@pytest.fixture(params=["folder", "ZIP", "uploaded ZIP"])
def supply(request, tmp_path):
    def sources(files):
        if request.param == "folder":
            return from_paths([write(tmp_path / "set", files)])
        if request.param == "ZIP":
            return from_paths([write(tmp_path, {"set.zip": zipped(files)}) / "set.zip"])
        return from_uploads([("set.zip", zipped(files))])

    return sources


def test_each_folder_names_its_writer_and_clutter_is_passed_over(supply):
    files = {
        "all/B/1.csv": INK,
        "all/A/day 1/2.xml": as_iam(ROWS, "9"),
        "all/A/scan.png": b"\x89PNG",
    }
    clutter = dict.fromkeys(["__MACOSX/all/._1.csv", "all/.DS_Store", "all/B/Thumbs.db"], b"x")
    first, refusal, last = outcomes(supply(files | clutter))

    assert (first, last) == ("A", "B")
    assert "all/A/scan.png: it is an image" in refusal


def test_names_in_an_archive_from_macos_keep_their_accents():
    unflagged = zipped({"Jos??/1.csv": INK}).replace(b"Jos??", "José".encode())
    assert outcomes(from_uploads([("set.zip", unflagged)])) == ["José"]


def test_a_manifest_inside_gives_the_labels(supply):
    files = {"top/list.csv": "path,writer\nA\\1.csv,Z\n", "top/A/1.csv": INK, "top/B/2.csv": INK}
    assert outcomes(supply(files)) == ["Z"]
    assert (
        "several manifests" in outcomes(supply(files | {"top/more.csv": files["top/list.csv"]}))[0]
    )


def test_a_faulty_manifest_inside_is_not_ignored(supply):
    (reason,) = outcomes(supply({"list.csv": "path,writer,writer\nA/1.csv,Y,Z\n", "A/1.csv": INK}))
    assert "two of its columns" in reason


def test_svc2004_as_published(supply):
    names = ["Task2/U1S10.TXT", "Task2/U1S11.TXT", "Task2/U2S21.TXT"]
    sources = supply(dict.fromkeys(names, as_svc2004(ROWS)))
    labels = [(s.writer, s.kind, s.details.session, s.simulation) for s in sources]
    assert labels == [
        ("U1", "signature", "1", False),
        ("U1", "signature", "2", False),
        ("U2", "signature", "", True),
    ]


@pytest.mark.parametrize(
    ("folders", "writers"), [(("Task1", "Task2"), ["Task1 U1", "Task2 U1"]), ("AB", ["A", "B"])]
)
def test_svc2004_names_do_not_merge_what_folders_keep_apart(supply, folders, writers):
    assert outcomes(supply({f"{f}/U1S1.TXT": as_svc2004(ROWS) for f in folders})) == writers


@pytest.mark.parametrize(
    "index",
    [
        {"forms.txt": "# form writer\na01-001z 10028 8\n"},
        {"original/a01/a01-001/strokesz.xml": as_iam(ROWS, "10028")},
    ],
)
def test_iam_as_published(supply, index):
    sources = supply({"lineStrokes/a01/a01-001/a01-001z-01.xml": as_iam(ROWS)} | index)
    labels = {(s.load().writer, s.kind, s.load().details.document) for s in sources}
    assert labels == {("10028", "text", "a01-001z")}


def test_a_supplied_manifest_reaches_nothing_else(tmp_path, supply, monkeypatch):
    outside = write(tmp_path, {"outside.csv": INK}) / "outside.csv"
    monkeypatch.chdir(tmp_path)
    manifest = f"path\n{outside}\n../outside.csv\noutside.csv\n".encode()
    for sources in (supply({"m.csv": manifest}), from_uploads([("m.csv", manifest)])):
        assert ["not among the files" in reason for reason in outcomes(sources)] == [True] * 3


def test_an_entry_that_points_outside_is_read_from_its_archive_and_writes_nothing(tmp_path):
    inner = write(tmp_path / "inner", {"a.zip": zipped({"../escaped.csv": INK})})
    (source,) = from_paths([inner / "a.zip"])

    assert source.read() == INK
    assert not list(tmp_path.rglob("escaped.csv"))


def test_a_link_out_of_a_folder_is_not_followed(tmp_path):
    write(tmp_path, {"outside.csv": INK, "A/1.csv": INK})
    try:
        (tmp_path / "A" / "2.csv").symlink_to(tmp_path / "outside.csv")
    except OSError:
        pytest.skip("this account may not make links")
    writer, reason = outcomes(from_paths([tmp_path / "A"]))
    assert writer == "A"
    assert "outside the folder" in reason


def test_a_junction_out_of_a_folder_is_not_followed(tmp_path, monkeypatch):
    write(tmp_path, {"outside/1.csv": INK, "A/1.csv": INK, "A/junction/1.csv": INK})
    real, junction = os.path.realpath, os.path.realpath(tmp_path / "A" / "junction")
    # A junction looks like any folder, until its path is resolved.
    monkeypatch.setattr(
        os.path,
        "realpath",
        lambda path, **_: real(path).replace(junction, real(tmp_path / "outside")),
    )
    writer, reason = outcomes(from_paths([tmp_path / "A"]))
    assert writer == "A"
    assert "outside the folder" in reason


def test_uploads_are_matched_by_name_unless_that_is_ambiguous():
    manifest = b"path,writer\nA/1.csv,A\nA/2.csv,A\nB/2.csv,B\n"
    uploads = [("m.csv", manifest), ("1.csv", INK), ("2.csv", INK), ("3.csv", INK)]
    writer, second, third, unlisted = outcomes(from_uploads(uploads))

    assert writer == "A"
    assert "several files have this name" in second
    assert "several files have this name" in third
    assert unlisted.startswith("3.csv: no usable row")


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_FILES", "MAX_ARCHIVE_BYTES"])
def test_an_archive_over_a_limit_is_refused_whole(limit, monkeypatch):
    monkeypatch.setattr(archive, limit, 1)
    (reason,) = outcomes(from_uploads([("set.zip", zipped({"1.csv": INK, "2.csv": INK}))]))
    assert reason.startswith("set.zip: ")
    assert "limit" in reason
