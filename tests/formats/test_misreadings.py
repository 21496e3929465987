"""Kinds of file that were once misread or wrongly refused, each against what was written."""

import json
import struct

import numpy as np
import pytest

from core.errors import InputError
from core.formats.options import ReadOptions, TableProfile
from core.formats.read import as_mapping, read_contents, table_in
from core.formats.tables.unclear import UnclearTableError
from tests.formats import files
from tests.formats.files import (
    HEADER,
    as_text,
    assert_same_points,
    by_stroke,
    inkml,
    looped_rows,
    read,
)

ROWS = [[s, round(x + 5 * s - 15, 2), y, t, p] for s, x, y, t, p in looped_rows(3, 40)]
WRITTEN = read(files.as_csv(ROWS))
TIMES = [row[3] / 1000 for row in ROWS]


def assert_strokes_as_written(sample):
    np.testing.assert_array_equal(sample.ink().stroke, [row[0] - 1 for row in ROWS])


def said(sample, words):
    return any(words in note for note in sample.notes)


def iso(channels, layout, points):
    body = b"".join(struct.pack(layout, *point) for point in points)
    return b"SDI\0 10\0" + bytes.fromhex(channels) + b"\0\0" + len(points).to_bytes(3, "big") + body


def iso_points(rows):
    return [(round(100 * x) + 32768, round(100 * y) + 32768, t, p) for _, x, y, t, p in rows]


@pytest.mark.parametrize(
    "data",
    [
        iso("C140 80B480 80B480 80CFA0 00", ">HHHH", iso_points(ROWS)),
        iso("C160 80B480 80B480 80CFA0 00 00", ">HHHHB", [(*p, 1) for p in iso_points(ROWS)]),
        as_text([row[1:] for row in ROWS] + [[60, 30, 1600, 0]], HEADER[1:]),
        json.dumps([{"x": x, "y": y, "timeStamp": t, "buttons": 1} for _, x, y, t, _ in ROWS]),
    ],
    ids=["ISO", "ISO with its switch always on", "table with one row in the air", "events"],
)
def test_points_that_are_all_in_contact_are_parted_at_gaps_in_time(data):
    assert_strokes_as_written(read(data))


HOVER = [[3, 60 + i, 30 - i / 2, 1600 + 10 * i, 0] for i in range(60)]


@pytest.mark.parametrize("encode", [files.as_csv, files.as_inkml, files.as_signature_pad])
@pytest.mark.parametrize("count", [12, 60])
def test_hover_inside_a_numbered_stroke_is_not_ink(encode, count):
    sample = read(encode(ROWS + HOVER[:count]))
    assert (sample.contact.sum(), len(sample)) == (120, 120 + count)


def test_a_light_end_stays_ink():
    sample = read(files.as_csv([[*row[:4], row[4] * (i < 114)] for i, row in enumerate(ROWS)]))
    assert sample.contact.all() and said(sample, "light writing")


def test_a_tip_switch_overrules_the_pressure_that_a_pad_reports_in_the_air():
    rows = [[1, *row[1:]] for row in ROWS] + [[0, *row[1:4], 7] for row in HOVER]
    assert read(as_text(rows, ["sw", "x", "y", "timeCount", "pressure"])).contact.sum() == 120


@pytest.mark.parametrize(
    "between",
    [
        "-1,-1\n",
        "-1,-1\n-1,-1\n",
        "-1,0\n",
        "0,0\n",
        "9999,9999\n",
        "NaN,NaN\n",
        "!up 2\n",
        "Stroke 2\n",
    ],
)
def test_separators_and_labels_part_the_strokes_and_are_no_points(between):
    blocks = (as_text([row[1:3] for row in stroke], None) for stroke in by_stroke(ROWS))
    sample = read("x,y\n" + between.join(blocks))
    assert_strokes_as_written(sample)
    np.testing.assert_array_equal(sample.x, WRITTEN.x)


def test_a_remark_in_the_middle_of_a_stroke_does_not_part_it():
    lines = as_text([row[1:3] for row in ROWS[:40]], ["x", "y"]).splitlines(keepends=True)
    assert read("".join([*lines[:15], "\n", "# page 2\n", *lines[15:]])).stroke_count == 1


@pytest.mark.parametrize("encode", [files.as_csv, files.as_xlsx, files.as_svc2004])
def test_a_last_row_of_zeros_is_no_point(encode):
    np.testing.assert_array_equal(read(encode([*ROWS, [4, 0, 0, 0, 0]])).x, read(encode(ROWS)).x)


def test_writing_may_begin_at_zero():
    rows = [[s, round(x - ROWS[0][1], 2), round(y - ROWS[0][2], 2), t, p] for s, x, y, t, p in ROWS]
    rows[0][4] = 0
    assert len(read(files.as_csv(rows))) == len(read(files.as_csv([*rows, [0] * 5]))) == 120


@pytest.mark.parametrize(
    "rows",
    [
        ROWS[::-1],
        sorted(ROWS, key=lambda row: -row[0]),
        sorted(ROWS, key=lambda row: row[4] * 7919 % 101),
    ],
    ids=["newest first", "last stroke first", "shuffled"],
)
def test_sorted_rows_are_put_back_in_the_order_of_time(rows):
    assert_same_points(read(files.as_csv(rows)), WRITTEN)


def test_rows_that_share_a_stamp_keep_their_order_however_they_were_reversed():
    rows = [[s, x, y, t // 20 * 20, p] for s, x, y, t, p in ROWS]
    for newest_first in (rows[::-1], sorted(rows, key=lambda row: -row[3])):
        np.testing.assert_array_equal(read(files.as_csv(newest_first)).x, WRITTEN.x)


@pytest.mark.parametrize(("start", "per_ms"), [(0, 10_000), (638 * 10**15, 10_000), (0, 1000)])
def test_ticks_of_100_ns_are_told_from_microseconds(start, per_ms):
    rows = [[s, x, y, start + t * per_ms] for s, x, y, t, _ in ROWS]
    np.testing.assert_allclose(read(as_text(rows, [*HEADER[:3], "time"])).time, TIMES, atol=2e-5)


def test_an_iso_scale_that_gives_no_credible_rate_is_not_believed():
    points = [(32768 + i, 32768, 2 * i) for i in range(30)]
    assert read(iso("C100 00 00 808000", ">HHH", points)).duration == pytest.approx(0.058)


@pytest.mark.parametrize(("beat", "timed"), [(20, True), (50, False), (100, False)])
def test_a_coarse_clock_gives_no_speed_and_no_false_lifts(beat, timed):
    sample = read(as_text([[x, y, t // beat * beat] for _, x, y, t, _ in ROWS], HEADER[1:4]))
    assert (sample.time is not None, said(sample, "too coarse")) == (timed, not timed)
    assert_strokes_as_written(sample)


def test_the_finer_of_two_clocks_is_used():
    rows = [[s, x, y, 1_700_000_000 + t // 1000, t] for s, x, y, t, _ in ROWS]
    sample = read(as_text(rows, [*HEADER[:3], "time", "pen_clock"]))
    np.testing.assert_allclose(sample.time, TIMES)


def test_the_duration_that_is_used_allows_for_a_counter_that_runs_over():
    sample = read(files.as_csv([[s, x, y, (t + 65000) % 65536, p] for s, x, y, t, p in ROWS]))
    assert (sample.duration, sample.recorded_duration > 60) == (pytest.approx(TIMES[-1]), True)


def test_a_late_far_dot_is_set_apart_where_it_lies_but_a_full_stop_is_ink():
    tapped = read(files.as_csv([*ROWS, [4, 90, 70, 2600, 300]]))
    assert (tapped.duration, tapped.stroke_count, tapped.x[-1]) == (WRITTEN.duration, 3, 90)
    assert said(tapped, "A dot")
    assert read(files.as_csv([*ROWS, [4, 62, 26, 2600, 300]])).stroke_count == 4


@pytest.mark.parametrize(
    ("header", "named"),
    [(["line", "x", "y", "t", "p"], "line"), (["stroke", "x", "y", "when", "p"], "when")],
)
@pytest.mark.parametrize("as_json", [False, True])
def test_an_unknown_field_that_may_be_time_or_strokes_leads_to_the_mapping_step(
    header, named, as_json
):
    records = [dict(zip(header, row, strict=True)) for row in ROWS]
    data = json.dumps(records) if as_json else as_text(ROWS, header)
    with pytest.raises(UnclearTableError, match=f"“{named}”.*--profile"):
        read(data)
    assert table_in(data.encode(), "item").names == header
    mapping = dict(zip(("stroke", "x", "y", "time", "pressure"), header, strict=True))
    assert_same_points(read(data, table=TableProfile(**mapping, unit="mm")), WRITTEN)


def test_an_unknown_field_that_may_be_pressure_is_named_and_mapping_is_offered():
    contents = read_contents(as_text(ROWS, [*HEADER[:4], "level"]).encode(), "item")
    assert contents.worth_mapping and said(contents.samples[0], "not used: level")


def test_json_points_without_names_can_be_mapped():
    data = json.dumps({"ink": [[row[1:4] for row in stroke] for stroke in by_stroke(ROWS)]})
    with pytest.raises(UnclearTableError):
        read(data)
    assert_strokes_as_written(read(data, table=TableProfile(x="Column 1", y="Column 2")))


def test_json_keys_are_known_by_the_same_names_as_columns_and_the_rest_are_listed():
    paths = [
        [{"x": x, "y": y, "t": t, "p": p, "w": 2} for _, x, y, t, p in s] for s in by_stroke(ROWS)
    ]
    sample = read(json.dumps({"version": 2, "paths": paths}))
    assert (sample.format, sample.pressure[0]) == ("JSON strokes", 200)
    assert said(sample, "not used: w, version.")


def test_unused_channels_are_listed_in_every_format():
    assert said(read(inkml("<trace>1 1 5, 2 2 5</trace>", "X Y W")), "not used: W.")
    assert said(read(".COORD X Y RHO\n.PEN_DOWN\n1 1 5\n2 2 5\n"), "not used: RHO.")
    assert said(read(iso("E000 00 00 00", ">HHH", [(1, 1, 5), (2, 2, 5)])), "not used: Z.")


def test_a_new_mapping_starts_from_the_reading_in_use():
    for data in (as_text(ROWS, ["stroke", "x", "y", "t", "p"]).encode(), files.as_svc2004(ROWS)):
        options = as_mapping(data, "item", ReadOptions(y_axis="down", unit="cm"))
        assert (options.table.y_axis, options.table.unit) == ("down", "cm")
        assert_same_points(read(data, table=options.table), read(data, y_axis="down", unit="cm"))


def test_boundary_events_and_events_without_their_pointer_make_no_strokes():
    events = []
    for event in files.pointer_events(ROWS):
        if event["type"] == "pointerdown":
            events += [event | {"type": kind} for kind in ("pointerover", "pointerenter")]
        events.append(event | {"pointerId": 0} if event["type"] == "pointermove" else event)
    assert_strokes_as_written(read(json.dumps(events)))


def test_a_pen_that_leans_towards_the_writer_has_one_azimuth_in_every_format():
    events = [{"x": i, "y": i, "timeStamp": 10 * i, "tiltX": -i, "tiltY": 40} for i in range(3)]
    unipen = ".COORD X Y THETA PHI\n.PEN_DOWN\n0 0 270 50\n1 1 269 51\n"
    svc = "2\n0 0 0 0 1800 500 9\n1 1 10 1 1810 510 8\n"
    for data in (json.dumps(events), unipen, svc):
        first, second = read(data).azimuth[:2]
        assert (first, second) == pytest.approx((180, 181), abs=0.2)


def test_one_garbled_row_does_not_change_the_unit_of_all_angles():
    rows = [[*row[:4], 100 + i, 2_000_000 if i == 7 else 50 + i % 9] for i, row in enumerate(ROWS)]
    assert read(as_text(rows, [*HEADER[:4], "azimuth", "altitude"])).azimuth[0] == 100


def test_a_continuation_follows_the_trace_that_it_names():
    sample = read(
        inkml(
            '<trace xml:id="a" continuation="begin">0 0, 10 0</trace><trace>0 50, 10 50</trace>'
            '<trace continuation="end" priorRef="#a">20 0, 30 0</trace>'
        )
    )
    assert (sample.x.tolist(), sample.stroke.tolist()) == (
        [0, 10, 20, 30, 0, 10],
        [0] * 4 + [1] * 2,
    )


@pytest.mark.parametrize(
    ("view", "shown"), [('"#t" from="2" to="3"', [2, 3]), ('"#g" from="1:3" to="2:1"', [3, 4, 5])]
)
def test_a_view_shows_only_its_range(view, shown):
    group = '<trace xml:id="t">1 0, 2 0, 3 0, 4 0</trace><trace>5 0, 6 0</trace>'
    defined = f'<definitions><traceGroup xml:id="g">{group}</traceGroup></definitions>'
    assert read(inkml(f"{defined}<traceView traceDataRef={view}/>")).x.tolist() == shown


@pytest.mark.parametrize("opening", [b"", b"--b\nContent-Type: application/inkml+xml\n\n"])
def test_several_ink_roots_are_one_sample(opening):
    assert read(opening + files.as_inkml(ROWS[:80]) + files.as_inkml(ROWS[80:])).stroke_count == 3


MARKER = (
    '<definitions><brush xml:id="m"><brushProperty name="rasterOp" value="maskPen"/></brush>'
    '</definitions><trace brushRef="#m">0 5, 80 5</trace>'
)


def test_a_highlighter_is_not_writing():
    sample = read(inkml(MARKER + "<trace>0 0, 10 10</trace>"))
    assert sample.x.tolist() == [0, 10] and said(sample, "highlighter")
    with pytest.raises(InputError, match="highlighter"):
        read(inkml(MARKER))


def box(left, size, extra=""):
    """In millimetres."""
    offset, extent = 36000 * left, 36000 * size
    return f'<xfrm><off x="{offset}" y="0"/><ext cx="{extent}" cy="{extent}"/>{extra}</xfrm>'


def pieces(*boxes):
    return "".join(f'<contentPart r:id="r{i}">{b}</contentPart>' for i, b in enumerate(boxes, 1))


HALVED = box(3, 15, '<chOff x="0" y="0"/><chExt cx="1080000" cy="1080000"/>')
ANCHOR = "".join(f"<position{axis}><posOffset>9</posOffset></position{axis}>" for axis in "HV")


@pytest.mark.parametrize(
    ("host", "placed"),
    [
        ("ppt/slides/slide1.xml", pieces(box(0, 5), box(10, 5))),
        (
            "ppt/slides/slide1.xml",
            f"<grpSp><grpSpPr>{HALVED}</grpSpPr>{pieces(box(0, 10), box(20, 10))}</grpSp>",
        ),
        (
            "word/document.xml",
            f"<p><anchor>{ANCHOR}<wgp>{pieces(box(0, 10), box(20, 10))}</wgp></anchor></p>",
        ),
        (
            "word/document.xml",
            f"<p><inline><wgp>{pieces(box(0, 10), box(20, 10))}</wgp></inline></p>",
        ),
    ],
    ids=["shrunk", "in a shrunk group", "in a group", "in a group in the line"],
)
def test_office_pieces_keep_their_places_and_the_size_at_which_they_were_drawn(host, placed):
    sample = read(files.office(host, placed, "0 0, 10 10"))
    np.testing.assert_allclose(sample.x - sample.x[0], [0, 10, 20, 30], atol=1e-9)


def test_a_tick_drawn_on_a_workbook_does_not_replace_its_table():
    sample = read(
        files.with_part(files.as_xlsx(ROWS), "xl/ink/ink1.xml", inkml("<trace>0 0, 1 1</trace>"))
    )
    assert_same_points(sample, WRITTEN)
    assert said(sample, "Ink drawn on the workbook was left out")


def test_erased_uim_strokes_and_a_second_clock_are_left_out():
    sample = read(files.as_uim(ROWS, drawn=(1, 2), second_clock=True))
    assert_same_points(sample, read(files.as_uim(ROWS[:80])))
    assert said(sample, "1 stroke that the document no longer shows")


def test_sigcomp2009():
    rows = [
        [round(100 * x), round(100 * y), p, 1070 + p, 540 + p % 9] for _, x, y, _, p in ROWS[:80]
    ]
    rows[40:40] = [[3000, 3000, -1, 900, 500], [0, 0, -4, 0, 0]]
    sample = read("NFI-001_002 82\n" + "".join("\t" + as_text([row], None, " ") for row in rows))

    assert (sample.stroke_count, len(sample), sample.unit) == (2, 81, "mm")
    np.testing.assert_allclose([sample.ink().x, sample.ink().y], [WRITTEN.x[:80], WRITTEN.y[:80]])
    assert (sample.duration, sample.azimuth[0]) == pytest.approx((81 / 200, 127))


def test_susig():
    rows = [[*row[1:], int(i in (39, 79))] for i, row in enumerate(ROWS)]
    text = "X, Y, TStamp, Pres., EndPts\nDataSize: 120\n" + as_text(rows, None, " ")
    assert_same_points(read(text, unit="mm"), WRITTEN)


def test_jsignature_in_both_forms():
    native = read(json.dumps([{"x": [100, 107, 104], "y": [31, 29, 34]}, {"x": [5], "y": [29]}]))
    assert (native.x.tolist(), native.y.tolist()) == ([100, 107, 104, 5], [-31, -29, -34, -29])
    assert (native.format, native.stroke_count) == ("jSignature", 2)
    for opening in ("", "data:"):
        assert_same_points(read(opening + "image/jsignature;base30,3E7Z3_1vZ2Y5_5_t"), native)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b'<protocol><stroke X="1" Y="2"/></protocol>', "not a layout that InkTrace knows"),
        (b"<html><p>one<br>two</html>", "not a layout that InkTrace knows"),
        (b"{\"x\": [1, 2], 'y': [3, 4]}", "not a layout that InkTrace knows"),
        (b"1 2 3\n4 5 6\n7 8\n1 2 3\n", "not a layout that InkTrace knows"),
        (b"FSAB\x16\x17\x06\x05" + bytes(40), "Wacom FSS"),
        (b"RlNBQhYXBgVO" * 9, "Wacom FSS"),
        (
            (struct.pack("<4H", 1, 12, 500, 900) + b"\x05\xfe" * 11 + bytes(8)).hex().encode(),
            "Topaz",
        ),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "Keep the original"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_only_what_was_established(data, named):
    with pytest.raises(InputError, match=named) as refusal:
        read(data)
    assert not any(claim in str(refusal.value) for claim in ("damaged", "cut off", "no pen data"))


def test_a_flag_may_mark_only_where_strokes_end():
    rows = [[*row[1:], int(i % 40 == 39)] for i, row in enumerate(ROWS)]
    assert_same_points(read(as_text(rows, [*HEADER[1:], "pen_up"])), WRITTEN)


def test_json_strokes_are_found_under_any_keys():
    paths = [{"id": 1, "pts": [{"x": r[1], "y": r[2]} for r in s]} for s in by_stroke(ROWS)]
    sample = read(json.dumps([{"name": "A", "paths": paths}]))
    assert_strokes_as_written(sample)
    assert said(sample, "not used: id, name.")
