"""How quickly a sheet of 60 synthetic signatures is drawn, and how smoothly it is pointed at."""

import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import expect, sync_playwright

from core.casework import cases, gallery
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from tests.benchmarks.viewer import FRAMES, INTERVALS
from tests.browser.conftest import running_server
from tests.casework.material import known, questioned_item
from tests.casework.reported import amend


def processor_times():
    """Of the server, and of the browser."""
    children = psutil.Process().children(recursive=True)
    return np.array(
        [
            sum(sum(child.cpu_times()[:2]) for child in children if name in child.name())
            for name in ("python", "chrom")
        ]
    )


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        workspace = Workspace.at(Path(folder))
        enrol(workspace, known([4], 57), fit=False)
        case = cases.start_case(workspace)
        for number in (70, 71, 72):
            questioned_item(workspace, 4, number, case)
        amend(workspace, case.id, suspect=gallery.writer_named(workspace, "Writer 4").code)
        with running_server(folder) as address:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{address}/?case={case.id}")
            page.get_by_text("Point at the writing").wait_for(timeout=120_000)
            busy = 0
            while processor_times()[0] - busy > 0.1:  # until the server's warm-up is over
                busy = processor_times()[0]
                page.wait_for_timeout(3000)

            print("| Step | Elapsed (s) | Server (s) | Browser (s) |\n|---|---|---|---|")
            steps = {
                "Opening the sheet": (page.get_by_role("link", name="Charts"), "K57"),
                "Colouring it by speed": (page.get_by_role("radio", name="Speed"), "Speed: 0"),
            }
            for step, (control, words) in steps.items():
                began, used = time.perf_counter(), processor_times()
                control.click()
                expect(page.locator(".board svg")).to_contain_text(words, timeout=60_000)
                spent = [time.perf_counter() - began, *(processor_times() - used)]
                print(f"| {step} |", *(f"{seconds:.1f} |" for seconds in spent))
                page.wait_for_timeout(3000)

            print("\n| Action | Median frame (ms) | 95th percentile (ms) | Browser (ms) |")
            print("|---|---|---|---|")
            for action in ("pointing", "replay"):
                used = processor_times()[1]
                intervals = page.locator(".board").evaluate(INTERVALS, [action, FRAMES])
                middle, slow = np.percentile(intervals, [50, 95])
                each = 1000 * (processor_times()[1] - used) / FRAMES
                print(f"| {action.capitalize()} | {middle:.0f} | {slow:.0f} | {each:.0f} |")


if __name__ == "__main__":
    main()
