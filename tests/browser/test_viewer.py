"""The viewer, on two level strokes whose every figure is known."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core.casework import cases
from core.casework.cases import items
from core.formats.export import to_csv
from core.formats.source import Source
from core.ink.sample import Sample

# The bounding box of what a canvas shows, in the page's pixels; null if it is blank.
PAINTED = """canvas => {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  let box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < width * height; i++) {
    if (!data[4 * i + 3]) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
  }
  const { left, top } = canvas.getBoundingClientRect();
  return box[0] === Infinity ? null : box.map((edge, n) => edge + 0.5 + (n % 2 ? top : left));
}"""
NEXT_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def level_strokes(count=2, points=201):
    """Each 100 mm to the right in 2 s, 40 mm below the last and 1 s after it."""
    along, stroke = np.tile(np.linspace(0, 1, points), count), np.repeat(np.arange(count), points)
    return Sample(
        x=100 * along,
        y=-40.0 * stroke,
        stroke=stroke,
        contact=np.ones(len(along), bool),
        time=2 * along + 3 * stroke,
        pressure=100 + 400 * along,
        unit="mm",
    )


class Viewer:
    """Opens a sample on Examine, and points at it in millimetres."""

    def __init__(self, page, workspace, address, sample):
        self.page, self.workspace = page, workspace
        source = Source("strokes.csv", lambda: to_csv(sample))
        self.item = items.add_item(workspace, cases.start_case(workspace).id, [source])
        page.goto(f"{address}/?case={self.item.case}")
        self.readout = page.locator(".readout")
        expect(self.readout).to_contain_text("Point at")
        if sample.stroke_count == 2:
            self.press("Stroke order")
        self.left, self.top, self.right, self.bottom = self.painted(".stage .ink")

    def press(self, name):
        self.page.locator(".viewer").get_by_role("button", name=name, exact=True).last.click()

    def painted(self, canvas):
        self.page.evaluate(NEXT_FRAMES)
        return self.page.locator(canvas).evaluate(PAINTED)

    def pixel(self, x, y):
        scale = (self.right - self.left - 2) / 100
        return self.left + 1 + x * scale, self.top + 1 - y * scale

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=3)
        self.page.mouse.up()

    def numbers(self):
        self.page.evaluate(NEXT_FRAMES)
        return [float(n) for n in re.findall(r"-?\d+\.?\d*", self.readout.text_content())]

    def stored_part(self):
        return items.get_item(self.workspace, self.item.id).parts[0]


@pytest.fixture
def viewer(page, workspace, address):
    return Viewer(page, workspace, address, level_strokes())


def test_replay_draws_the_ink_in_order_without_the_server(viewer, page):
    page.context.set_offline(True)
    page.get_by_label("Position in the replay").fill("0.2")
    expect(page.locator(".clock")).to_have_text("1.00 / 5.00 s")
    *_, right, bottom = viewer.painted(".stage .ink")
    assert (right, bottom) == pytest.approx(viewer.pixel(50, 0), abs=5)

    page.get_by_label("Replay speed").select_option("4×")
    viewer.press("Resume")
    expect(page.locator(".clock")).to_have_text("5.00 / 5.00 s")
    assert viewer.painted(".stage .ink")[2:] == pytest.approx((viewer.right, viewer.bottom), abs=1)


def test_pointing_and_measuring(viewer, page):
    page.mouse.move(*viewer.pixel(25, -40))
    assert viewer.numbers() == pytest.approx([3.5, 2, 50, 200], rel=0.02)
    left, top, right, bottom = viewer.painted(".charts .marks")

    # Pointing at that mark on the profiles must lead back to the same place in the ink.
    page.mouse.move((left + right) / 2, (top + bottom) / 2)
    assert viewer.numbers()[0] == pytest.approx(3.5, abs=0.03)
    left, top, right, bottom = viewer.painted(".stage .marks")
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(viewer.pixel(25, -40), abs=9)

    viewer.press("Measure")
    viewer.drag((0, -40), (30, 0))
    viewer.drag((0, -40), (100, -40))
    assert viewer.numbers() == pytest.approx([50, 53.1, 100, 0, 53.1], abs=0.7)
    expect(viewer.readout).to_contain_text("mm at")
    for control in ("Select", "Fit", "Measure"):
        viewer.press(control)
    assert viewer.numbers() == pytest.approx([50, 53.1, 100, 0, 53.1], abs=0.7)


def test_selections_exclusions_and_notes_stay_with_the_case(viewer, page):
    note = "**Blunt** <b>start</b> :smile: www.example.org ![x](y)"
    viewer.press("Note")
    page.mouse.click(*viewer.pixel(0, 0))
    page.get_by_role("textbox", name="Note").fill(note)
    viewer.press("Pin the note")
    expect(page.get_by_text("Note 1:")).to_be_visible()

    viewer.press("Select")
    viewer.drag((-3, 3), (50.25, -43))
    viewer.press("Compare only this")
    expect(page.get_by_text("Only a selection is compared: 50%")).to_be_visible()

    page.mouse.click(*viewer.pixel(20, -40))
    expect(viewer.readout).to_have_text("201 points selected in 1 stroke")
    page.get_by_label("Reason for excluding").fill("A stray line")
    viewer.press("Exclude strokes")
    expect(page.get_by_text("Stroke 2 excluded: A stray line")).to_be_visible()

    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_text("The gallery is empty")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Examine").click()
    assert page.get_by_text("Note 1:").text_content().replace("\u2060", "").endswith(note)
    part = viewer.stored_part()
    assert np.array(part.selected) == pytest.approx(np.array([(0, 101), (201, 302)]), abs=1)
    assert [(pin.point, pin.text) for pin in part.pins] == [(0, note)]


def test_a_frame_of_a_long_page_draws_only_its_new_ink(page, workspace, address):
    viewer = Viewer(page, workspace, address, level_strokes(count=250, points=200))
    page.evaluate("""() => {
      const lineTo = Path2D.prototype.lineTo;
      window.segments = 0;
      Path2D.prototype.lineTo = function (x, y) { window.segments++; lineTo.call(this, x, y); };
    }""")
    scrubber = page.get_by_label("Position in the replay")
    scrubber.fill("0.9")
    viewer.painted(".stage .ink")
    page.evaluate("window.segments = 0")
    scrubber.fill("0.901")
    assert viewer.numbers()[:2] == pytest.approx([0.901 * 749, 225], abs=1)
    assert page.evaluate("window.segments") < 100
