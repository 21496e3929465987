import numpy as np
import pytest

from core.errors import InputError
from core.formats.inkml.trace_text import decode_trace
from core.formats.read import read_samples
from tests.formats.files import inkml, office, read


def test_the_standards_example_of_difference_coding():
    text = """1125 18432,'23'43,"7"-8,3-5,7 -3,6 2,6 8,3 6 T,2 4*T,3 6,3-6 F F"""
    points = decode_trace(text, [0, 0, 0, 0], regular=2)

    assert points[:, 0].tolist() == [
        1125,
        1148,
        1178,
        1211,
        1251,
        1297,
        1349,
        1404,
        1461,
        1521,
        1584,
    ]
    assert points[[0, 1, 2, 7, 10], 1].tolist() == [18432, 18475, 18510, 18676, 18823]
    assert points[6:, 2:].tolist() == [[0, 0], [1, 0], [1, 1], [1, 1], [0, 0]]


def test_every_spelling_of_a_value():
    points = decode_trace("#1F - 2, .25 1E-3, '1*, * !4, !7-5,", [0, 0], regular=2)
    assert points.tolist() == [[31, -2], [0.25, 0.001], [1.25, 0.001], [2.25, 4], [7, -5]]


@pytest.mark.parametrize("text", ["'1 '2, 3 4", '1 2, "1 "1', "1 2, 3", "1 2, 3 z"])
def test_a_faulty_trace_is_refused(text):
    with pytest.raises(InputError, match="trace"):
        read(inkml(f"<trace>{text}</trace>"))


def test_an_unnamed_third_value_is_not_pressure():
    sample = read(inkml("<trace>1 2 30, 2 3 40, 4 4 55</trace>"))
    assert sample.channels == ("x", "y")
    assert "does not name" in sample.notes[0]


def context(name, channels, resolutions):
    declared = "".join(f'<channel name="{c}" units="cm"/>' for c in channels)
    properties = "".join(
        f'<channelProperty channel="{c}" name="resolution" value="{r}" units="1/cm"/>'
        for c, r in zip(channels, resolutions, strict=True)
    )
    source = (
        f"<traceFormat>{declared}</traceFormat><channelProperties>{properties}</channelProperties>"
    )
    return f'<context xml:id="{name}"><inkSource>{source}</inkSource></context>'


def test_each_trace_takes_its_own_context_and_each_axis_its_own_resolution():
    definitions = context("a", "XY", (100, 400)) + context("b", "YX", (10, 10))
    sample = read(
        inkml(
            f'<definitions>{definitions}<context id="c" contextRef="#b"/>'
            "<trace>9 9</trace></definitions>"
            '<traceGroup contextRef="#a"><traceGroup><trace>100 400</trace></traceGroup>'
            '<trace contextRef="c">2 3</trace></traceGroup>'
            '<context contextRef="#a"/><trace id="t">400 400</trace><traceView traceDataRef="#t"/>'
        )
    )
    assert sample.unit == "mm"
    np.testing.assert_allclose([sample.x, sample.y], [[10, 3, 40], [-10, -2, -10]])


def test_hover_is_not_ink_and_continued_traces_are_one_stroke():
    sample = read(
        inkml(
            '<trace type="penUp">0 0, 1 1</trace><trace continuation="begin">2 2, 3 3</trace>'
            '<trace continuation="end">4 4</trace><trace>5 5</trace>'
        )
    )
    assert sample.contact.tolist() == [False, False, True, True, True, True]
    assert sample.stroke.tolist() == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("second", ["3 3 0, 4 4 10", "3 3 500, 4 4 510"])
def test_the_offset_of_a_trace_counts_once(second):
    traces = f'<trace timeOffset="0">1 1 0, 2 2 10</trace><trace timeOffset="500">{second}</trace>'
    np.testing.assert_allclose(read(inkml(traces, "X Y T:ms")).time, [0, 0.01, 0.5, 0.51])


@pytest.mark.parametrize(
    ("declared", "used"), [("UTF-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("utf-16", "utf-8")]
)
def test_xml_reads_alike_in_any_encoding(declared, used):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + inkml("<trace>1 2</trace>").decode()
    assert read(text.encode(used)).y.tolist() == [-2]


def test_an_entity_reads_no_other_file(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("7 7, 8 8")
    declaration = f'<!DOCTYPE ink [<!ENTITY e SYSTEM "{other.as_uri()}">]>'.encode()
    with pytest.raises(InputError, match="entities"):
        read(declaration + inkml("<trace>1 1, &e;</trace>"))


def test_an_outside_definition_is_not_loaded(tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text('<!ATTLIST trace type CDATA "penUp">')
    doctype = f'<!DOCTYPE ink SYSTEM "{other.as_uri()}">'.encode()
    assert read(doctype + inkml("<trace>1 1, 2 2</trace>")).contact.all()


def test_onenotes_multipart_body_is_one_sample():
    part = b"--edge\r\nContent-Type: application/inkml+xml\r\n\r\n" + inkml(
        "<trace>1 1, 2 2</trace>"
    )
    assert read(part + b"\r\n" + part + b"\r\n--edge--\r\n").stroke_count == 2


def anchor(part, left):
    return (
        f"<anchor><positionH><posOffset>{left}</posOffset></positionH>"
        f'<positionV><posOffset>0</posOffset></positionV><contentPart r:id="r{part}"/></anchor>'
    )


def test_office_ink_is_put_where_the_document_places_it():
    slide = "".join(
        f'<contentPart r:id="r{part}"><xfrm><off x="{left}" y="0"/></xfrm></contentPart>'
        for part, left in ((1, 0), (2, 360_000))
    )
    paragraph = f"<p>{anchor(1, 0)}{anchor(2, 360_000)}</p>"
    for data in (office("ppt/slides/slide1.xml", slide), office("word/document.xml", paragraph)):
        sample = read(data)
        assert (sample.x.tolist(), sample.stroke_count) == ([0, 2, 10, 12], 2)


def test_ink_in_different_paragraphs_is_never_laid_one_over_the_other():
    data = office("word/document.xml", f"<p>{anchor(1, 0)}</p><p>{anchor(2, 0)}</p>")
    assert [sample.stroke_count for sample in read_samples(data, "letter")] == [1, 1]
