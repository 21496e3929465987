import zipfile
from io import BytesIO

import numpy as np
import pytest

from core.errors import InputError
from core.formats.options import TableProfile
from core.formats.read import read_samples
from core.formats.tables.unclear import UnclearTableError
from tests.formats import files
from tests.formats.files import HEADER, as_text, assert_same_points, looped_rows, read, workbook

ROWS = looped_rows()
PLAIN = as_text(ROWS)
GERMAN = as_text(ROWS, ["Strich", "X [mm]", "Y [mm]", "Zeit [ms]", "Druck"], ";").replace(".", ",")
GROUPED = [[s, x, y, f'"{t:,}"', p] for s, x, y, t, p in ROWS]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\r\r\n"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace(",", "   "),
        PLAIN.replace(",", ", "),
        PLAIN.replace("\n", ",\n"),
        PLAIN.upper().rstrip(),
        "sep=;\n" + GERMAN,
        ("Unterschrift; Müller, 12.03.2024\n\n" + GERMAN).encode("cp1252"),
        GERMAN.replace(";", " "),
        "Export 3, page 1 of 2\n# 100 Hz\n" + PLAIN + "\nTotal,1,2,3,4\n,,,,\n",
        as_text([["", "mm", "mm", "ms", "-"], *ROWS], ["Stroke", "X", "Y", "Time", "Force"]),
        as_text([[f'"{cell}"' for cell in row] for row in ROWS], delimiter="\t"),
        as_text(GROUPED),
        as_text([[s, x, y, f"{t:,}".replace(",", "."), p] for s, x, y, t, p in ROWS], delimiter=";")
        .replace(".", ",")
        .replace(";1,", ";1."),
        as_text([row[::-1] for row in ROWS], HEADER[::-1]),
        as_text([["a note", *row] for row in ROWS], ["remark", *HEADER]),
        workbook(
            Notes=[["Case", 12]], Points=[["Title"], [], HEADER, *(list(map(str, r)) for r in ROWS)]
        ),
    ],
    ids=lambda _: "",
)
def test_a_table_reads_alike_however_it_was_saved(data):
    assert_same_points(read(data), read(PLAIN))


def test_time_may_be_a_step_or_a_time_of_day():
    expected = read(PLAIN).time
    steps = np.diff([row[3] for row in ROWS], prepend=0)
    by_step = as_text(
        [[*r[:3], dt] for r, dt in zip(ROWS, steps, strict=True)], [*HEADER[:3], "dt"]
    )
    by_day = as_text([[*r[:3], f"14:05:{r[3] / 1000:06.3f}"] for r in ROWS], [*HEADER[:3], "time"])
    np.testing.assert_allclose([read(by_step).time, read(by_day).time], [expected] * 2, atol=1e-9)


def with_hover(rows):
    """Rows of stroke, x, y, time, pressure and contact, with the path of each lift."""
    full = []
    for row, following in zip(rows, [*rows[1:], rows[-1]], strict=True):
        full.append([*row, 1])
        if following[0] != row[0]:
            full += [[row[0], *p, 0, 0] for p in np.linspace(row[1:4], following[1:4], 8)[1:-1]]
    return full


@pytest.mark.parametrize("marks", [["pressure"], ["stroke", "pressure"], ["pen_down"]])
def test_hover_is_never_ink(marks):
    header = [
        name if name in marks else f"other {i}" for i, name in enumerate([*HEADER, "pen_down"])
    ]
    header[1:4] = HEADER[1:4]
    sample = read(as_text(with_hover(ROWS), header))

    assert (len(sample), sample.stroke_count) == (87, 3)
    np.testing.assert_array_equal(sample.ink().x, read(PLAIN).x)


@pytest.mark.parametrize("flags", [[0] + [1] * 24, [1] + [0] * 24])
def test_a_flag_may_mark_only_where_strokes_begin(flags):
    rows = [[*row[1:4], flag] for row, flag in zip(ROWS, flags * 3, strict=True)]
    sample = read(as_text(rows, ["x", "y", "t", "pen"]))
    assert (sample.contact.sum(), sample.stroke_count) == (75, 3)


def test_without_marks_a_lift_is_a_leap_at_a_gap_or_a_blank_row():
    expected = read(PLAIN).stroke
    by_gap = as_text([row[1:4] for row in ROWS], HEADER[1:4])
    blocks = (as_text([row[1:3] for row in s], None) for s in files.by_stroke(ROWS))
    np.testing.assert_array_equal(read(by_gap).stroke, expected)
    np.testing.assert_array_equal(read("x,y\n" + "\n".join(blocks)).stroke, expected)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PLAIN.replace("\n1,23.0,", "\n1,#DIV/0!,"), "row 2 has “#DIV/0!” under “x_mm”"),
        (PLAIN.replace("\n1,23.0,", "\n1,,"), "point 1 has no usable position"),
        (PLAIN.replace("\n1,23.0,", "\n1,23,0,"), "row 2 has 6 values for 5 columns"),
        (PLAIN.replace("pressure", "x_mm"), "two of its columns"),
    ],
    ids=["error", "empty", "shifted", "twice"],
)
def test_a_bad_cell_is_named_and_never_skipped(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize(
    "data",
    [
        as_text(ROWS, None),
        as_text(ROWS, list("abcde")),
        as_text([[*row[1:4], row[0] - 1] for row in ROWS], ["x", "y", "t", "state"]),
    ],
    ids=["no header", "unknown names", "unknown codes"],
)
def test_an_unclear_table_is_never_guessed(data):
    with pytest.raises(UnclearTableError, match="--profile"):
        read(data)


def test_a_profile_reads_the_tables_it_fits_and_leaves_other_files_alone():
    profile = TableProfile(
        x="Column 1",
        y="Column 2",
        pressure="Column 3",
        width=3,
        unit="cm",
        counts_per_unit=2000,
        y_axis="down",
        rate=200,
        contact_above=5,
    )
    sample = read("2000 400 9\r\n4000 600 8\r\n5000 0 5\r\n6000 800 7\r\n", table=profile)

    np.testing.assert_allclose([sample.x, sample.y], [[10, 20, 25, 30], [-2, -3, 0, -4]])
    np.testing.assert_allclose(sample.time, [0, 0.005, 0.01, 0.015])
    assert sample.contact.tolist() == [True, True, False, True]
    assert sample.notes[0] == (
        "As mapped by the examiner: x from Column 1, y from Column 2, pressure from Column 3; "
        "y grows downwards; 2000 to one cm."
    )
    for other in (files.as_svc2004(ROWS), files.as_csv(ROWS)):
        assert_same_points(read(other, table=profile), read(other))


def test_column_four_means_one_thing_in_svc2004_and_another_in_svc():
    signature = read(files.as_svc2004(ROWS))
    rows = [
        [round(100 * x), round(100 * y), t, down, 900, 500, p]
        for _, x, y, t, p, down in with_hover(ROWS)
    ]
    with_air = read(as_text(rows, [len(rows) - 1], " "))

    assert (signature.format, signature.contact.sum(), signature.stroke_count) == ("SVC2004", 75, 3)
    assert (signature.azimuth[1], signature.altitude[1]) == (121, 51)
    assert (with_air.format, with_air.contact.sum(), with_air.stroke_count) == ("SVC", 75, 3)
    assert "announces 86 points, but 87" in with_air.notes[0]


def test_each_sheet_of_points_is_a_sample():
    data = workbook(First=[HEADER, *ROWS], Sums=[[1, 2], [3, 4]], Second=[HEADER, *ROWS[:25]])
    assert [len(sample) for sample in read_samples(data, "book")] == [75, 25]


def test_a_far_cell_cannot_exhaust_memory():
    book = zipfile.ZipFile(BytesIO(files.as_xlsx(ROWS)))
    parts = {n: book.read(n).replace(b'r="E76"', b'r="XFD1048576"') for n in book.namelist()}
    with pytest.raises(InputError, match="limit"):
        read(files.zipped(parts))
