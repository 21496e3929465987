import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core.casework import cases, gallery
from core.casework.cases import items
from core.casework.gallery.standard_text import STANDARD_TEXT


def write_with_pen(page, *, top=60):
    """A hook that rises to the right, pressed ever harder, as the pen leans from 30° to 41°."""
    box = page.get_by_label("Writing pad").bounding_box()
    devtools = page.context.new_cdp_session(page)
    kinds = ["mousePressed", *["mouseMoved"] * 11, "mouseReleased"]
    for step, kind in enumerate(kinds):
        along = min(step, 11)
        event = {
            "type": kind,
            "x": box["x"] + 50 + 20 * along,
            "y": box["y"] + top + 121 - along**2,
            "button": "left",
            "buttons": int(kind != "mouseReleased"),
            "pointerType": "pen",
            "force": 0.2 + 0.05 * along,
            "tiltX": -30 - along,
            "tiltY": 0,
        }
        devtools.send("Input.dispatchMouseEvent", event)


def write_with_mouse(page, *corners):
    box = page.get_by_label("Writing pad").bounding_box()
    (x, y), *rest = corners
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    for x, y in rest:
        page.mouse.move(box["x"] + x, box["y"] + y, steps=5)
    page.mouse.up()


def name_writer(page, address, name):
    page.goto(f"{address}/capture")
    page.get_by_role("textbox", name="Writer").fill(name)
    expect(page.get_by_text("0 of 10 enrolled")).to_be_visible()


def only_sample(workspace, name):
    (record,) = gallery.samples_of(workspace, gallery.writer_named(workspace, name).code)
    return record, gallery.load_samples(workspace, [record.id])[0]


def test_a_pen_is_enrolled_with_its_pressure_and_tilt(page, address, workspace):
    name_writer(page, address, "Pen writer")
    write_with_pen(page)
    write_with_pen(page, top=100)
    expect(page.locator(".pad .status")).to_contain_text("Pen · 2 strokes")
    page.get_by_role("button", name="Undo stroke").click()
    page.get_by_role("button", name="Enrol this sample").dblclick()
    expect(page.get_by_text("1 of 10 enrolled")).to_be_visible()
    expect(page.get_by_role("button", name="Clear")).to_be_disabled()

    record, sample = only_sample(workspace, "Pen writer")
    assert re.match(r"\d\d\.\d\d\.\d\d ", record.file_name)  # all that a narrow card shows
    ink = sample.ink()
    assert record.details.origin == "request" and ink.stroke_count == 1
    assert (ink.x[-1] - ink.x[0], ink.y[-1] - ink.y[0]) == pytest.approx((220, 121))
    assert (np.diff(ink.pressure) >= 0).all() and ink.pressure[-1] > 3 * ink.pressure[0]
    assert ink.altitude[[0, -1]] == pytest.approx((60, 49))
    events = json.loads(gallery.original(workspace, record.sha256))["events"]
    assert [event["type"] for event in events].count("pointermove") == 11


def test_a_second_finger_leaves_no_ink(page, address, workspace):
    name_writer(page, address, "Finger writer")
    box = page.get_by_label("Writing pad").bounding_box()
    devtools = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [
            {"id": n, "x": box["x"] + x, "y": box["y"] + y} for n, (x, y) in enumerate(places)
        ]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (50, 50))
    touch("touchStart", (50, 50), (500, 200))
    for step in range(1, 6):
        touch("touchMove", (50 + 20 * step, 50 + 4 * step**2), (500 + step, 200))
    touch("touchEnd")
    page.get_by_role("button", name="Enrol this sample").click()
    expect(page.get_by_text("1 of 10 enrolled")).to_be_visible()
    ink = only_sample(workspace, "Finger writer")[1].ink()
    assert ink.stroke_count == 1 and np.ptp(ink.x) == pytest.approx(100)


def test_a_refused_dot_stays_on_the_pad(page, address):
    name_writer(page, address, "Dot writer")
    write_with_mouse(page, (80, 80))
    page.get_by_role("button", name="Enrol this sample").click()
    expect(page.get_by_text("a dot is too little")).to_be_visible()
    expect(page.locator(".pad .status")).to_contain_text("Mouse · 1 stroke")


def test_a_trial_with_the_mouse_opens_as_questioned_writing(page, address, workspace):
    page.goto(f"{address}/capture")
    page.get_by_text("Trial of your own hand").click()
    examine = page.locator(".pad").get_by_role("button", name="Examine")
    expect(examine).to_be_disabled()
    write_with_mouse(page, (50, 200), (120, 60), (190, 200))
    write_with_mouse(page, (80, 140), (160, 140))
    examine.click()
    expect(page.get_by_role("heading", name="Examine")).to_be_visible()

    (case,), _ = cases.list_cases(workspace)
    (sample,) = items.whole_samples(workspace, items.items_of(workspace, case.id)[0])
    assert sample.stroke_count == 2 and sample.channels == ("x", "y", "time")


def test_ink_outlives_a_reload_until_it_is_enrolled(page, address, workspace):
    name_writer(page, address, "Reloading writer")
    write_with_mouse(page, (40, 40), (140, 90))
    name_writer(page, address, "Reloading writer")
    expect(page.locator(".pad .status")).to_contain_text("1 stroke")
    write_with_mouse(page, (160, 40), (260, 90))
    page.get_by_role("button", name="Enrol this sample").click()
    expect(page.get_by_text("1 of 10 enrolled")).to_be_visible()
    _, sample = only_sample(workspace, "Reloading writer")
    assert sample.stroke_count == 2 and sample.pauses_measured
    page.reload()
    expect(page.locator(".pad .status")).to_contain_text("Write with a pen")


def test_writer_session_and_prompt_outlast_a_visit_to_the_gallery(page, address):
    typed = {"Writer": "Returning", "Session": "second", "Prompt": "A quick note"}
    page.goto(f"{address}/capture")
    page.get_by_role("radio", name="Text", exact=True).click()
    for name, text in typed.items():
        page.get_by_role("textbox", name=name, exact=True).fill(text)
    page.get_by_role("link", name="Gallery").first.click()
    expect(page.get_by_role("heading", name="Gallery", exact=True)).to_be_visible()
    page.get_by_role("link", name="Capture").first.click()
    for name, text in typed.items():
        expect(page.get_by_role("textbox", name=name, exact=True)).to_have_value(text)


def test_a_volunteer_is_led_through_the_standard_text_into_the_population(page, address, workspace):
    page.goto(f"{address}/capture")
    page.get_by_text("Population writers").click()
    page.get_by_role("textbox", name="Volunteer").fill("Volunteer 1")
    for done, line in enumerate(STANDARD_TEXT[:2]):
        expect(page.get_by_text(f"{done} of 12 lines enrolled")).to_be_visible()
        expect(page.get_by_role("heading", name=line)).to_be_visible()
        write_with_pen(page, top=60 + done)
        page.get_by_role("button", name="Enrol this line").click()
    expect(page.get_by_text("2 of 12 lines enrolled")).to_be_visible()
    volunteer = gallery.writer_named(workspace, "Volunteer 1")
    texts = [record.details.text for record in gallery.samples_of(workspace, volunteer.code)]
    assert (volunteer.population, texts) == (True, list(STANDARD_TEXT[:2]))

    page.get_by_role("link", name="See how many are still needed").click()
    page.get_by_role("tab", name="Text populations").click()
    expect(page.get_by_text("Needs 20 more writers")).to_be_attached(timeout=90_000)
