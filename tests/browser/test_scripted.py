"""Pages that change while their script is still loading."""

import pytest
from playwright.sync_api import expect

from core.casework import cases
from core.casework.cases import items
from core.formats.export import to_csv
from core.formats.source import Source
from tests.browser.test_viewer import PAINTED, level_strokes

DIVERT_SCRIPT = """
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  if (blob.type !== "text/javascript") return create(blob);
  window.script = blob;
  return `${location.origin}/held.js`;
};"""
# Six strokes stand 200 mm high and two only 40 mm. All are 100 mm wide.
IS_TALL = f"""canvas => {{
  const [left, top, right, bottom] = ({PAINTED})(canvas) ?? [];
  return bottom - top > right - left;
}}"""
# The browser answers the waiting calls in any order, so one try may pass by chance.
TRIES = 5


@pytest.fixture
def release(page):
    """Holds a component's script back until called."""
    held = []
    page.add_init_script(DIVERT_SCRIPT)
    page.route("**/held.js", lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(50)
        held.pop().fulfill(content_type="text/javascript", body=page.evaluate("script.text()"))

    return release


def test_the_pad_serves_the_purpose_chosen_last(page, address, release):
    for _ in range(TRIES):
        page.goto(f"{address}/capture")
        expect(page.locator(".pad")).to_be_visible()
        page.get_by_text("Trial of your own hand").click()
        expect(page.get_by_text("The writing becomes the questioned item")).to_be_visible()
        release()
        expect(page.locator(".pad .status")).to_contain_text("Write with")
        expect(page.locator(".pad [name=save]")).to_have_text("Examine")


def test_the_viewer_draws_the_part_chosen_last(page, address, workspace, release):
    sources = [Source(f"{n}.csv", lambda n=n: to_csv(level_strokes(n))) for n in (2, 6)]
    item = items.add_item(workspace, cases.start_case(workspace).id, sources)
    for _ in range(TRIES):
        page.goto(f"{address}/?case={item.case}")
        expect(page.locator(".viewer")).to_be_attached()
        page.get_by_role("combobox", name="Part").click()
        page.get_by_role("option", name="Part 2 of 2").click()
        page.wait_for_timeout(500)
        release()
        expect(page.locator(".readout")).to_contain_text("Point at")
        page.wait_for_function(IS_TALL, arg=page.locator(".stage .ink").element_handle())
