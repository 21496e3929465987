"""Building a chart by hand, and finding it again in what leaves the laboratory."""

import io
import re
import zipfile

import pypdf
from playwright.sync_api import expect

from core.casework import cases, charts, reports
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.charts import export
from core.charts.svg import Drawing
from core.report import word
from tests.casework.material import known, questioned_item
from tests.casework.reported import amend
from tests.casework.test_charts import code

NOTES = ("Begins with a <b>hook</b> & a rest", "Narrower loop", "Taller capital")


def test_a_detail_cut_from_all_with_three_annotations_reaches_the_report(page, workspace, address):
    enrol(workspace, known([1], 8), fit=False)
    case = cases.start_case(workspace)
    for number in (9, 10, 11):
        questioned_item(workspace, 1, number, case)
    amend(workspace, case.id, suspect=code(workspace, 1))

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def drag(frame, *shares):
        box = page.locator(".board .ink").nth(frame).bounding_box()
        start, end = (
            (box["x"] + u * box["width"], box["y"] + v * box["height"]) for u, v in shares
        )
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()

    page.goto(f"{address}/charts?case={case.id}")
    expect(page.locator(".board .ink")).to_have_count(11)
    press("Detail")
    drag(0, (-0.03, -0.05), (0.4, 1.05))
    press("Keep 11")
    expect(page.get_by_label("Title")).to_have_value("Chart 1")
    expect(page.locator(".board svg")).to_contain_text("Chart 1")

    # No step waits for the server, as a quick hand would not.
    for tool, frame in (("Arrow", 0), ("Circle", 1), ("Length", 2)):
        press(tool)
        press("Difference" if frame else "Similarity")
        drag(frame, (0.3, 0.3), (0.6, 0.6))
    expect(page.locator(".board .mark")).to_have_count(3)
    for number, note in enumerate(NOTES, 1):
        page.get_by_label(f"Annotation {number}").fill(note)
        page.keyboard.press("Tab")
    expect(page.locator(".board .entry").last).to_contain_text(NOTES[-1])

    page.reload()
    expect(page.locator(".board .entry").first).to_contain_text(NOTES[0])
    press("Export")
    with page.expect_download() as download:
        press("SVG")
    svg = download.value.path().read_text(encoding="utf-8")
    size = map(float, re.search(r'viewBox="0 0 (.*?) (.*?)"', svg).groups())

    reopened = Workspace.at(workspace.folder)
    (chart,) = charts.charts_of(reopened, case.id)
    assert all(cell.stretch for cell in chart.cells) and len(chart.cells) == 11
    assert [(a.finding, a.marks[0].shape, a.text) for a in chart.annotations] == list(
        zip(
            ("similarity", "difference", "difference"),
            ("arrow", "circle", "length"),
            NOTES,
            strict=True,
        )
    )
    taken = reports.snapshot(reopened, case.id)
    pages = pypdf.PdfReader(io.BytesIO(reports.pdf_of(reopened, taken))).pages
    assert all(note in "".join(each.extract_text() for each in pages) for note in NOTES)
    with zipfile.ZipFile(io.BytesIO(reports.docx_of(reopened, taken))) as docx:
        assert export.png(Drawing(svg, *size), word.PICTURE_DPI) in map(docx.read, docx.namelist())
