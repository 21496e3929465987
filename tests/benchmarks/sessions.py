"""Several browser sessions on one loopback server, searching and enrolling at the same time.

Each session enrols a synthetic writer of its own, searches for that writer, and searches for one
of the shared gallery, over and over. Every leader must be right, and the workspace must end with
exactly the confirmed samples and a clean audit.
"""

import argparse
import asyncio
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import count
from pathlib import Path

from playwright.async_api import async_playwright

from core.casework.gallery import preparation
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace, backup
from tests.browser.conftest import OUTSIDE, PATIENCE_S, running_server
from tests.browser.watch import SocketWatch
from tests.casework.material import known, signature_file

SHARED_WRITERS = range(1, 21)
SAMPLES = 4
ERRORS = "[data-testid=stException], [data-testid=stAlertContentError]"


class Session:
    def __init__(self, page, seconds):
        self.page, self.seconds = page, seconds

    async def reach(self, locator):
        """Wait for it, unless the page shows an error first."""
        errors = self.page.locator(ERRORS)
        await locator.or_(errors).first.wait_for()
        if await errors.count():
            raise RuntimeError(await errors.first.inner_text())
        return locator.first

    async def open(self, title):
        await self.page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
        await self.reach(self.page.get_by_role("heading", name=title, exact=True))
        await self.settled()

    async def settled(self):
        await self.page.locator("[data-test-script-state=notRunning]").wait_for()

    async def upload(self, seed, numbers):
        files = [
            {"name": f"{seed}-{n}.csv", "mimeType": "text/csv", "buffer": signature_file(seed, n)}
            for n in numbers
        ]
        await self.page.locator("input[type=file]").first.set_input_files(files)

    async def enrol(self, seed):
        start = time.perf_counter()
        await self.open("Enrol")
        name = self.page.get_by_role("textbox", name="Writer", exact=True)
        await name.fill(f"Writer {seed}")
        await name.press("Enter")
        await self.upload(seed, range(SAMPLES))
        button = self.page.get_by_role("button", name=f"Enrol {SAMPLES} files", disabled=False)
        await (await self.reach(button)).click()
        await self.reach(self.page.get_by_text(f"Enrolled {SAMPLES} samples for 1 writer."))
        self.seconds["Enrolments"].append(time.perf_counter() - start)

    async def search(self, seed, number):
        start = time.perf_counter()
        await self.open("Examine")
        if await (new_case := self.page.locator(".st-key-new-case button:visible")).count():
            await new_case.click()
        await self.reach(self.page.get_by_text("Work blind"))
        await self.upload(seed, [number])
        await (await self.reach(self.page.locator(".st-key-compare button:visible"))).click()
        leader = await self.reach(self.page.get_by_role("heading", name="Writer "))
        if (found := await leader.inner_text()) != f"Writer {seed}":
            raise RuntimeError(f"{found} led the search for Writer {seed}")
        self.seconds["Searches"].append(time.perf_counter() - start)


async def work(session, number, deadline):
    for turn in count():
        own = 1000 * number + turn
        shared = SHARED_WRITERS[(number + turn) % len(SHARED_WRITERS)]
        for step, *arguments in (
            (session.enrol, own),
            (session.search, own, SAMPLES),
            (session.search, shared, own),
        ):
            if time.monotonic() > deadline:
                return
            await step(*arguments)


async def drive(address, sessions, duration):
    """Seconds for each finished step by kind, and the faults."""
    seconds, faults, pages = defaultdict(list), [], []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(sessions):
            page = await browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(PATIENCE_S * 1000)
            page.on("pageerror", lambda error: faults.append(error))
            await page.route(OUTSIDE, lambda route: route.abort())
            await page.goto(address)
            await page.get_by_text("Work blind").wait_for()
            pages.append(page)
        deadline = time.monotonic() + duration
        runs = (work(Session(page, seconds), n, deadline) for n, page in enumerate(pages, start=1))
        faults += filter(None, await asyncio.gather(*runs, return_exceptions=True))
    return seconds, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=120)
    parser.add_argument("--sessions", type=int, default=8)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workspace, watch = Workspace.at(Path(folder, "workspace")), SocketWatch(Path(folder))
        enrol(workspace, known(SHARED_WRITERS, SAMPLES))
        with running_server(workspace.folder, **watch.environment) as address:
            seconds, faults = asyncio.run(drive(address, options.sessions, options.seconds))
        stored = len(preparation.stored_gallery(workspace, "signature").table)
        if stored != (confirmed := SAMPLES * (len(SHARED_WRITERS) + len(seconds["Enrolments"]))):
            faults.append(f"{stored} samples are stored, but {confirmed} were confirmed")
        faults += [*backup.audit(workspace).faults, *watch.seen("blocked")]
        workspace.database.close()
    print(
        f"| {options.sessions} sessions, {options.seconds} s | Right | Median (s) | Longest (s) |"
    )
    print("|---|---|---|---|")
    for kind, times in seconds.items():
        if times:
            print(f"| {kind} | {len(times)} | {statistics.median(times):.1f} | {max(times):.1f} |")
    print(f"\nFaults: {len(faults)}", *faults, sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
