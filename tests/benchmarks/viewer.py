"""How smoothly the viewer handles a synthetic page of 50,000 points, in headless Chromium."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from core.casework import cases
from core.casework.cases import items
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.formats.export import to_csv
from core.formats.source import Source
from core.ink.sample import Sample
from tests.browser.conftest import running_server

POINTS = 50_000
FRAMES = 60

# Each step acts once and waits for a frame. The canvases are painted within that interval.
INTERVALS = """async (viewer, [action, frames]) => {
  const stage = viewer.querySelector(".stage, .scroller");
  const { left, top, width, height } = stage.getBoundingClientRect();
  const at = (n) => ({ clientX: left + (width * n) / frames, clientY: top + height / 2 });
  const pinch = { ctrlKey: true, deltaY: -6 };
  const steps = {
    replay: (n) => n || viewer.querySelector(".play").click(),
    pointing: (n) => stage.dispatchEvent(new PointerEvent("pointermove", at(n))),
    zooming: () => stage.dispatchEvent(new WheelEvent("wheel", { ...at(frames / 2), ...pinch })),
  };
  const times = [];
  for (let n = 0; n <= frames; n++) {
    steps[action](n);
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  return times.slice(1).map((time, n) => time - times[n]);
}"""


def synthetic_page():
    writer, lines, strokes, seconds = SyntheticWriter(1), [], 0, 0.0
    while sum(len(line["x"]) for line in lines) < POINTS:
        row = len(lines)
        line = writer.text("the quick brown fox jumps over the lazy dog again", row).ink()
        shifts = {"y": -14 * row, "stroke": strokes, "time": seconds}
        lines.append(line.points() | {k: getattr(line, k) + shift for k, shift in shifts.items()})
        strokes, seconds = strokes + line.stroke_count, seconds + line.time[-1] + 1
    points = {name: np.concatenate([line[name] for line in lines])[:POINTS] for name in lines[0]}
    return Sample(**points, unit="mm")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        workspace = Workspace.at(Path(folder))
        data = to_csv(synthetic_page())
        items.add_item(
            workspace, cases.start_case(workspace).id, [Source("page.csv", lambda: data)]
        )
        with running_server(folder) as address:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{address}/?case=1")
            page.get_by_text("Point at the writing").wait_for(timeout=120_000)
            page.wait_for_timeout(15_000)  # until the server's warm-up has left the processor
            print(f"| Action on {POINTS:,} points | Median frame (ms) | 95th percentile (ms) |")
            print("|---|---|---|")
            for action in ("pointing", "zooming", "replay"):
                intervals = page.locator(".viewer").evaluate(INTERVALS, [action, FRAMES])
                middle, slow = np.percentile(intervals, [50, 95])
                print(f"| {action.capitalize()} | {middle:.0f} | {slow:.0f} |")


if __name__ == "__main__":
    main()
