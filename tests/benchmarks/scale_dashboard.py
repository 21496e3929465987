"""The dashboard's part of `scale`: each step in Chromium, from the click to the finished page."""

import re
import shutil
import statistics
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.launch import LAUNCHER
from tests.browser.conftest import running_server

PATIENCE_MS = 600_000
READING_S = 10
"""How long the examiner looks at the first page, while the server loads its libraries."""

WATCH = """
window.clock = { start: 0, end: 0 };
addEventListener("click", () => (clock.start = performance.now()), true);
new MutationObserver(() => (clock.end = performance.now())).observe(document, {
  subtree: true,
  attributeFilter: ["data-test-script-state"],
});
"""
# A step may be several runs of the script, so it has ended once no other follows for a while.
SETTLED = """() => clock.end > clock.start && performance.now() - clock.end > 700
  && document.querySelector("[data-test-script-state=notRunning]")"""


class Stopwatch:
    def __init__(self, page):
        self.page, self.seconds = page, {}

    def step(self, action):
        self.page.evaluate("clock.start = performance.now()")
        action()
        self.page.wait_for_function(SETTLED, polling=100)
        faults = self.page.locator("[data-testid=stException], [data-testid=stAlertContentError]")
        if faults.count():
            raise RuntimeError(faults.first.inner_text())
        return self.page.evaluate("clock.end - clock.start") / 1000

    def time(self, name, *actions):
        self.seconds.setdefault(name, []).append(sum(self.step(action) for action in actions))

    def click(self, role, name):
        return self.page.get_by_role(role, name=re.compile(f"{name}$")).first.click

    def upload(self, path):
        return lambda: self.page.locator("input[type=file]").first.set_input_files(path)


def one_case(watch, upload, prefix):
    compare = watch.page.locator(".st-key-compare button:visible").click
    watch.time(f"{prefix}upload to ranking", upload, compare)
    watch.time(f"{prefix}explanation", watch.click("tab", "Why"))
    watch.time("click: a tab of Compare", watch.click("tab", "Side by side"))
    watch.time(f"{prefix}report", watch.page.locator(".st-key-report button:visible").click)
    watch.time("click: Cases", watch.click("link", "Cases"))
    watch.time("click: Examine", watch.click("link", "Examine"))
    watch.step(watch.page.locator(".st-key-new-case button:visible").click)


def browse(watch, name):
    search = watch.page.get_by_placeholder("Search by name")
    watch.time("click: Gallery", watch.click("link", "Gallery"))
    watch.time("search by name", lambda: (search.fill(name), search.press("Enter")))
    watch.time("a writer's page", watch.click("link", name))
    watch.step(watch.click("link", "Gallery"))
    watch.step(lambda: (search.fill(""), search.press("Enter")))


def server_memory():
    """Peak gigabytes of this process's child that serves the dashboard."""
    for listing in Path("/proc/self/task").glob("*/children"):
        for child in map(Path("/proc").joinpath, listing.read_text().split()):
            if b"launcher" in (child / "cmdline").read_bytes():
                return int(re.search(r"VmHWM:\s*(\d+)", (child / "status").read_text())[1]) / 2**20
    raise RuntimeError("the server has gone")


@contextmanager
def first_page(workspace):
    """A stopwatch on a dashboard that has just been started, as the README starts it."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(WATCH)
        watch, start = Stopwatch(page), time.perf_counter()
        with running_server(workspace, launcher=LAUNCHER) as address:
            page.goto(address)
            page.locator("input[type=file]").wait_for(state="attached")
            watch.seconds["start to first page"] = [time.perf_counter() - start]
            time.sleep(READING_S)
            yield watch


def time_demo(workspace):
    with first_page(workspace) as watch:
        watch.time("opening it for the first time", watch.click("button", "Try the demo"))
        one_case(watch, watch.click("button", "Genuine signature"), "")
    return {name: seconds for name, (seconds,) in watch.seconds.items()}


def time_dashboard(workspace, unseen):
    """Median seconds by step. `unseen` holds writers' names, each with a file that is new."""
    (writer, new), *questioned = unseen
    with first_page(workspace) as watch:
        page = watch.page
        for number, (_, path) in enumerate(questioned):
            one_case(watch, watch.upload(path), "" if number else "first ")
        for name, _ in questioned:
            browse(watch, name)
        watch.time("first map", watch.click("tab", "Map"))
        watch.step(watch.click("tab", "Writers"))
        watch.time("click: the map again", watch.click("tab", "Map"))
        watch.step(watch.click("link", "Enrol"))
        watch.step(watch.upload(new))
        field = page.get_by_role("textbox", name="Writer", exact=True)
        watch.step(lambda: (field.fill(writer), field.press("Enter")))
        watch.time("enrolling one sample", watch.click("button", "Enrol 1 file"))
        watch.step(watch.click("link", "Examine"))
        compare = page.locator(".st-key-compare button:visible").click
        watch.time("upload to ranking after that", watch.upload(questioned[0][1]), compare)
        memory = server_memory()
    figures = {f"Dashboard: {name} (s)": statistics.median(s) for name, s in watch.seconds.items()}
    return figures | {"Dashboard: peak memory (GB)": memory}
