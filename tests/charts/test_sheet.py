import io
import re
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from PIL import Image

from core.charts import export
from core.charts.annotations import reading
from core.charts.panel import Panel
from core.charts.sheet import Sheet
from core.ink.sample import Sample
from core.records import Annotation, Look, Mark

SVG = "{http://www.w3.org/2000/svg}"
RED = "#FF0000"


def written(x, y, stroke=None, contact=None, unit="mm", seconds=1.0):
    return Sample(
        x=np.array(x, float),
        y=np.array(y, float),
        stroke=np.array(stroke or [0] * len(x)),
        contact=np.array(contact or [True] * len(x), bool),
        time=None if seconds is None else np.linspace(0, seconds, len(x)),
        unit=unit,
    )


def line(length, **options):
    return written(np.linspace(0, length, 11), np.zeros(11), **options)


def lines_of(drawing, colour=RED):
    """Each unbroken line of ink in this colour, as an array of points."""
    paths = ElementTree.fromstring(drawing.svg).iterfind(f".//{SVG}g[@class='ink']/{SVG}path")
    return [
        np.array(re.findall(r"-?\d+\.\d\d", run), float).reshape(-1, 2)
        for path in paths
        if colour in (path.get("stroke"), None)
        for run in path.get("d").split("M")[1:]
    ]


def words_of(drawing):
    return [text.text for text in ElementTree.fromstring(drawing.svg).iter(f"{SVG}text")]


def test_ink_keeps_its_proportions_with_y_up_and_nothing_drawn_in_the_air():
    sample = written([0, 20, 99, 20, 20], [0, 0, 99, 0, 10], [0, 0, 0, 1, 1], [1, 1, 0, 1, 1])
    first, second = lines_of(Sheet([Panel("K1", sample, colour=RED)], Look(scale="true")).drawing())
    assert np.diff(first, axis=0).tolist() == [pytest.approx([20, 0])]
    assert np.diff(second, axis=0).tolist() == [pytest.approx([0, -10])]


def test_a_printed_line_of_10_mm_measures_10_mm():
    sheet = Sheet([Panel("K1", line(10), colour=RED)], Look(scale="true"))
    drawing = sheet.drawing()
    root = ElementTree.fromstring(drawing.svg)
    assert root.get("width") == f"{root.get('viewBox').split()[2]}mm"
    assert np.ptp(lines_of(drawing)[0][:, 0]) == pytest.approx(10)
    assert "True size when printed at 100%." in words_of(drawing)

    picture = Image.open(io.BytesIO(export.saved(sheet, "png")))
    red, green, _ = np.moveaxis(np.asarray(picture, int), 2, 0)
    inked = np.flatnonzero((red - green > 128)[round(6 / 25.4 * 300) :].any(axis=0))
    assert picture.width >= 1800
    assert np.ptp(inked) / picture.info["dpi"][0] * 25.4 == pytest.approx(10, abs=0.2)

    (page,) = pypdf.PdfReader(io.BytesIO(export.saved(sheet, "pdf"))).pages
    drawn, colour = [], [None]

    def visit(operator, operands, matrix, _):
        if operator in (b"RG", b"SCN"):
            colour[0] = list(operands)
        elif operator in (b"m", b"l") and colour[0] == [1, 0, 0]:
            drawn.append(float(operands[0]) * matrix[0] / 72 * 25.4)
        elif operator == b"S":
            colour[0] = None

    page.extract_text(visitor_operand_before=visit)
    assert np.ptp(drawn) == pytest.approx(10, abs=0.01)


@pytest.mark.parametrize(("scale", "ratio"), [("shared", 3), ("fitted", 1)])
def test_samples_share_one_scale_unless_fitted(scale, ratio):
    panels = [Panel("K1", line(30), colour=RED), Panel("K2", line(10), colour=RED)]
    long, short = (
        np.ptp(each[:, 0]) for each in lines_of(Sheet(panels, Look(scale=scale)).drawing())
    )
    assert long / short == pytest.approx(ratio, rel=0.01)


def test_unlike_units_never_claim_one_scale():
    panels = [Panel("Q1", line(30)), Panel("K1", line(3000, unit="device"))]
    drawing = Sheet(panels, Look(colour_by="speed")).drawing()
    assert drawing.svg.count('class="scale-bar"') == 2
    assert {"30 mm/s or more", "3,000 device units/s or more"} <= set(words_of(drawing))


def test_writing_too_large_for_true_size_states_the_scale_it_got():
    drawing = Sheet([Panel("K1", line(1500), colour=RED)], Look(scale="true")).drawing()
    assert "Scale 1:10 when printed at 100%." in words_of(drawing)
    assert np.ptp(lines_of(drawing)[0][:, 0]) == pytest.approx(150)


def test_one_speed_has_one_colour_on_the_whole_sheet():
    panels = [Panel("a", line(10)), Panel("b", line(20, seconds=2)), Panel("c", line(30))]
    root = ElementTree.fromstring(Sheet(panels, Look(colour_by="speed")).drawing().svg)
    inks = root.iterfind(f".//{SVG}g[@class='ink']")
    a, b, c = ({path.get("stroke") for path in ink} for ink in inks)
    assert a == b != c


def test_questioned_writing_stands_in_the_first_column():
    panels = [Panel(f"S{n}", written([0, 20], [0, 9]), questioned=n > 7) for n in range(11)]
    regions = Sheet(panels).drawing().regions
    assert [r.subject.label for r in regions if r.frame.x0 < 1] == ["S8", "S9", "S10"]


def test_users_text_stays_text():
    hostile = '</text><script>alert(1)</script>&"\0'
    note = Annotation("difference", hostile, (Mark(0, "note", ((0, 0),)),))
    sheet = Sheet([Panel(hostile, line(9), caption=hostile)], title=hostile, annotations=[note])
    drawing = sheet.drawing()
    assert words_of(drawing).count(hostile.replace("\0", "\ufffd")) == 5
    assert "<script" not in drawing.svg
    assert "alert(1)" in pypdf.PdfReader(io.BytesIO(export.pdf([drawing]))).pages[0].extract_text()


def test_lengths_and_angles_are_measured_in_the_writing_whatever_the_scale():
    panel = Panel("K1", line(10))
    assert reading(Mark(0, "length", ((1, 1), (4, 5))), panel) == "5 mm"
    assert reading(Mark(0, "angle", ((3, 1), (1, 1), (0, 2))), panel) == "135°"


def test_every_page_fits_and_states_its_scale():
    panels = [Panel(f"K{n}", written([0, 60], [0, 30])) for n in range(40)]
    pages = Sheet(panels, Look(scale="true")).pages(166, 200)
    assert sum(len(page.regions) for page in pages) == 40
    assert all(page.height <= 200 and "True size" in page.svg for page in pages)


@pytest.mark.parametrize("scale", ["true", "shared", "fitted"])
def test_dots_and_untimed_writing_are_drawn(scale):
    panels = [Panel("K1", written([5], [5])), Panel("K2", line(4, seconds=None), date="2020-01-01")]
    look = Look(scale=scale, colour_by="speed", dots=True, air=True)
    drawing = Sheet(panels, look, profiles=("x", "speed"), trends=("width",)).drawing()
    assert "nan" not in drawing.svg
    assert len(lines_of(drawing, "#8C8C8C")) >= 2


def test_profiles_run_in_real_time():
    panels = [Panel("Q1", line(10, seconds=4), questioned=True), Panel("K1", line(10), colour=RED)]
    root = ElementTree.fromstring(Sheet(panels, profiles=["x"]).drawing().svg)
    quick, slow = (
        np.ptp(np.array(path.get("d")[1:].split(), float)[::2])
        for path in list(root.iter(f"{SVG}path"))[-2:]
    )
    assert slow / quick == pytest.approx(4, rel=0.01)


def test_the_replay_lasts_as_long_as_the_writing_and_ends_complete():
    gif = Image.open(io.BytesIO(export.saved(Sheet([Panel("a", line(10), colour=RED)]), "gif")))
    inked = []
    for frame in (0, 12, 25):
        gif.seek(frame)
        red, green, _ = np.moveaxis(np.asarray(gif.convert("RGB"), int), 2, 0)
        inked.append((red - green > 100)[40:].any(axis=0).sum())
    assert gif.n_frames == 26
    assert np.array(inked) / inked[-1] == pytest.approx([0, 0.4, 1], abs=0.03)


def test_a_mark_outside_a_detail_stays_within_its_own_frame():
    sample = written(np.arange(100), np.arange(100) % 2)
    note = Annotation("similarity", "", (Mark(0, "note", ((90, 0),)),))
    panels = [Panel("Q1", sample, stretch=(0, 5)), Panel("K1", sample, stretch=(0, 5), cell=1)]
    region = Sheet(panels, annotations=[note]).drawing().regions[0]
    assert region.frame.holds(*region.place(np.array([0, 90]), np.zeros(2))).all()
