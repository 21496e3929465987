import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pypdf
import pytest
from PIL import Image

from core.casework import cases, charts, gallery, reports
from core.casework.cases import examination, items, periods
from core.casework.charts import details, exhibits, paper
from core.casework.gallery import erasure
from core.casework.gallery.enrolment import enrol
from core.casework.reports import bundle
from core.casework.reports.recompute import recompute
from core.casework.workspace import Workspace, backup
from core.charts import editing, scans
from core.charts.composition import sheet_of
from core.charts.counterparts import same_mark, same_stretch
from core.demo.writers import SyntheticWriter
from core.errors import ConflictError, InputError
from core.ink.details import Details
from core.records import Cell, Chart, Mark, Period
from core.report.blocks import Figure
from core.report.document import compose
from tests.casework.material import actions, known, questioned_item

ARROW = Mark(1, "arrow", ((0.0, 0.0), (5.0, 5.0)))


@pytest.fixture
def workspace(tmp_path):
    opened = Workspace.at(tmp_path / "workspace")
    dated = (
        replace(s, details=Details(date=f"{2010 + n}-06-01")) for n, s in enumerate(known([1], 6))
    )
    enrol(opened, [*dated, *known([2])], fit=False)
    return opened


@pytest.fixture
def item(workspace):
    return questioned_item(workspace)


def code(workspace, seed):
    return gallery.writer_named(workspace, f"Writer {seed}").code


def draft(workspace, case, seed=1, also=()):
    case = cases.get_case(workspace, case)
    held = [
        *exhibits.questioned(workspace, case),
        *exhibits.known(workspace, case, [code(workspace, seed)]),
    ]
    cells = [*(Cell(id=0, label=each.label, sample=each.sample) for each in held), *also]
    return editing.with_cells(Chart(id=0, case=case.id, title="", cells=()), cells)


def drawn(workspace, chart):
    case = cases.get_case(workspace, chart.case)
    held = exhibits.shown_in(workspace, case, [chart])
    names = cases.writer_names(workspace, case, {each.writer for each in held} - {None})
    contents = exhibits.loaded(workspace, case, held, paper.scans_of(workspace, case.id), names)
    return sheet_of(chart, contents).drawing()


def picture(size=(600, 300), kind="PNG", mode="RGB", colour="white", **options):
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, kind, **options)
    return out.getvalue()


def test_a_detail_and_a_mark_are_found_at_the_same_place_of_a_larger_slower_copy():
    first = SyntheticWriter(1).signature().ink()
    twice = np.repeat(np.arange(len(first)), 2)
    points = {name: values[twice] for name, values in first.points().items()}
    points |= {"x": 2 * points["x"] + 50, "y": 2 * points["y"], "time": points["time"] * 2}
    points["time"] = points["time"] + np.arange(len(twice)) % 2 * np.diff(first.time).min()
    samples = {1: first, 2: replace(first, **points)}
    start, stop = len(first) // 2, 3 * len(first) // 4
    source, other = Cell(id=1, label="Q1", sample=1), Cell(id=2, label="K1", sample=2)

    (cut,) = same_stretch(replace(source, stretch=(start, stop)), [other], samples)
    assert cut.stretch == pytest.approx((2 * start, 2 * stop), abs=10)
    x, y = first.x[start], first.y[start]
    moved = same_mark(Mark(1, "arrow", ((x - 3, y), (x, y))), source, other, samples)
    expected = [(2 * x + 44, 2 * y), (2 * x + 50, 2 * y)]
    assert np.array(moved.points) == pytest.approx(np.array(expected), abs=1.5)


def test_a_detail_of_a_cut_off_signature_is_found_in_the_whole_one():
    whole = SyntheticWriter(1).signature().ink()
    size = len(whole)
    samples = {1: whole.subset(np.arange(size) < 0.6 * size), 2: whole}
    detail = Cell(id=1, label="Q1", sample=1, stretch=(int(0.45 * size), len(samples[1])))
    (cut,) = same_stretch(detail, [Cell(id=2, label="K1", sample=2)], samples)
    assert cut.stretch == pytest.approx(detail.stretch, abs=0.04 * size)


def test_the_report_and_the_bundle_hold_the_very_drawing_of_the_screen(workspace, item, tmp_path):
    scan = paper.attach_scan(workspace, item.case, "will.png", picture())
    chart = draft(workspace, item.case, also=[Cell(id=0, label=scan.label, scan=scan.id)])
    chart = charts.keep_chart(workspace, editing.with_marks(chart, [ARROW], finding="difference"))
    (seen,) = chart.annotations
    chart = charts.amend_annotation(workspace, chart.id, seen, replace(seen, text="Blunt <start>"))
    hidden = replace(draft(workspace, item.case, 2), title="Discarded idea", in_report=False)
    charts.keep_chart(workspace, hidden)
    assert actions(workspace, item.case)[-4:] == [
        "attached scan",
        "added chart",
        "amended chart",
        "added chart",
    ]

    taken = reports.snapshot(workspace, item.case)
    figures = [
        b.svg for b in compose(reports.assemble(workspace, taken)).main if isinstance(b, Figure)
    ]
    assert drawn(workspace, chart).svg in figures

    (tmp_path / "case.zip").write_bytes(bundle.export(workspace, item.case))
    assert not recompute(tmp_path / "case.zip").faults
    with zipfile.ZipFile(tmp_path / "case.zip") as bundled:
        pages = pypdf.PdfReader(io.BytesIO(bundled.read("report.pdf"))).pages
        assert bundled.read("originals/P1_will.png") == picture()
        assert "originals/K6_s1-5.csv" in bundled.namelist()
        assert [c["title"] for c in json.loads(bundled.read("charts.json"))["charts"]] == [
            "Chart 1"
        ]
    text = " ".join(" ".join(page.extract_text().split()) for page in pages)
    assert (
        "Blunt <start>" in text
        and scan.sha256 in text
        and "1 chart that the examiner chose not" in text
    )
    assert "Discarded idea" not in text and "Writer 2" not in text


def test_known_samples_keep_their_numbers_once_charted(workspace, item):
    chart = charts.keep_chart(workspace, draft(workspace, item.case, 2))
    stale = replace(chart, cells=tuple(replace(c, sample=c.sample - 6) for c in chart.cells[1:]))
    with pytest.raises(ConflictError, match="numbered anew"):
        charts.keep_chart(workspace, stale)
    examination.examine(workspace, item.id, writer=code(workspace, 1))
    report = reports.assemble(workspace, reports.snapshot(workspace, item.case))
    assert [cell.label for cell in chart.cells] == ["Q1", "K1", "K2", "K3", "K4"]
    assert list(report.known_labels.values()) == [f"K{n}" for n in range(5, 11)]
    assert {c.sample: c.label for c in draft(workspace, item.case).cells[1:]} == report.known_labels


def test_two_tabs_lose_no_marks_and_a_closed_case_takes_none(workspace, item):
    chart = charts.keep_chart(workspace, draft(workspace, item.case))
    for cell in (1, 2):
        marks = [replace(ARROW, cell=cell)]
        now = charts.change_chart(workspace, chart.id, lambda c, m=marks: editing.with_marks(c, m))
    now = charts.amend_chart(workspace, chart, replace(chart, title="Capitals"))
    case = cases.get_case(workspace, item.case)
    now = details.mark_in_all(workspace, case, now, now.annotations[0])
    assert [len(each.marks) for each in editing.without_cell(now, 2).annotations] == [6]
    cases.set_closed(workspace, item.case, closed=True)
    with pytest.raises(ConflictError, match="closed"):
        charts.delete_chart(workspace, chart.id)


def test_charted_writing_cannot_be_erased_until_its_draft_is_discarded(workspace, item):
    scan = paper.attach_scan(workspace, item.case, "a.png", picture())
    cell = Cell(id=0, label=scan.label, scan=scan.id)
    charts.keep_chart(workspace, draft(workspace, item.case, 2, [cell]))
    with pytest.raises(ConflictError, match="relies"):
        erasure.erase_writer(workspace, code(workspace, 2))
    with pytest.raises(ConflictError, match="Chart 1"):
        paper.remove_scan(workspace, scan.id)
    other = questioned_item(workspace, number=8)
    assert not paper.scans_of(workspace, other.case)
    with pytest.raises(InputError, match="another case"):
        charts.keep_chart(workspace, draft(workspace, other.case, also=[cell]))
    cases.discard_draft(workspace, item.case)
    with pytest.raises(ConflictError, match="removed"):
        paper.scan_file(workspace, scan.id)
    assert not backup.audit(workspace).faults


def test_a_blind_chart_names_nobody(workspace):
    item = questioned_item(workspace, case=cases.start_case(workspace, blind=True))
    svg = drawn(workspace, draft(workspace, item.case)).svg
    assert "K6" in svg and "s1-9.csv" in svg
    assert not any(word in svg for word in ("Writer 1:", "s1-0.csv", code(workspace, 1)))


def test_a_scan_stands_beside_a_recording_at_one_scale(workspace, item):
    scan = paper.attach_scan(workspace, item.case, "a.tif", picture(kind="TIFF", dpi=(300, 300)))
    assert scan.dpi is None and scans.claimed_dpi(paper.scan_file(workspace, scan.id)) == 300
    paper.amend_scan(workspace, scan, replace(scan, dpi=254, crop=(100, 0, 500, 200)))
    (sample,) = items.whole_samples(workspace, item)
    assert sample.unit != "mm"
    chart = draft(workspace, item.case, also=[Cell(id=0, label="P1", scan=scan.id)])
    drawing = drawn(workspace, replace(chart, look=replace(chart.look, scale="true")))
    assert 'width="40.000" height="20.000"' in drawing.svg
    assert "True size for P1 when" in drawing.svg


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (picture(kind="GIF"), "not a whole PNG"),
        (picture()[:200], "not a whole PNG"),
        (picture((9000, 9000), mode="1"), "million pixels"),
        (
            picture(kind="TIFF", save_all=True, append_images=[Image.new("L", (9, 9))]),
            "several pages",
        ),
    ],
    ids=["gif", "cut", "huge", "pages"],
)
def test_a_bad_scan_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        scans.upright(data)


def test_scans_are_seen_as_their_makers_see_them():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert scans.upright(picture(kind="JPEG", exif=exif)).size == (300, 600)
    assert scans.upright(picture(mode="I;16", colour=0x8000)).getpixel((0, 0)) == (128,) * 3
    assert scans.upright(picture(mode="RGBA", colour=(0, 0, 0, 0))).getpixel((0, 0)) == (255,) * 3


def test_a_comparison_keeps_to_its_period_and_says_so(workspace, item):
    writer = code(workspace, 1)
    with pytest.raises(InputError, match="No known sample is dated"):
        periods.set_period(workspace, item, Period(writer, "2020-01-01", "2021-01-01"))
    item = periods.set_period(workspace, item, Period(writer, "2012-06-01", "2015-06-01"))
    enrol(workspace, known([1], 7)[6:], fit=False)
    result = examination.examine(workspace, item.id, writer=writer)
    used = [k.details.date[:4] for k in result.known if k.sample in result.comparison.references]
    assert used == ["2012", "2013", "2014", "2015"]
    assert (
        "from 2012-06-01 to 2015-06-01, which leaves out 3 known"
        in result.comparison.cautions[-1].message
    )
    assert not examination.item_has_changed(workspace, result)
    assert not periods.set_period(workspace, result.item, None).excluded_references
