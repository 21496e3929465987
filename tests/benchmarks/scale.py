"""Time and memory by command and in the dashboard, on real corpora and on synthetic galleries.

Each gallery is enrolled once and kept in the temporary folder; --rebuild times that again. Needs
Linux and Chromium.
"""

import argparse
import sys
import tempfile

from tests.benchmarks.launch import command
from tests.benchmarks.markdown import print_table
from tests.benchmarks.scale_dashboard import time_dashboard, time_demo
from tests.benchmarks.scale_galleries import GALLERIES, Real, Synthetic, build

TIMED = {
    gallery.name: gallery
    for kind, real in (("signature", "svc2004-task2"), ("text", "iam-lines"))
    for gallery in (Synthetic(kind, 5), Real(real), Synthetic(kind, 1000), Synthetic(kind, 10_000))
}
CASES = 4
"""Worked in the dashboard: a first one, and then those whose median is given."""


def time_commands(workspace, unseen):
    (writer, path), (other, new) = unseen
    with tempfile.TemporaryDirectory() as folder:
        calls = {
            "--help": ["--help"],
            "rank": ["rank", path],
            "verify": ["verify", path, "--writer", writer],
            "report": ["report", path, "--out", f"{folder}/report.pdf"],
            "validate": ["validate"],
            "enroll, one file": ["enroll", new, "--writer", other],
        }
        runs = {name: command(workspace, *call) for name, call in calls.items()}
    figures = {f"Command: {name} (s)": seconds for name, (seconds, _) in runs.items()}
    return figures | {"Command: peak memory (GB)": max(memory for _, memory in runs.values())}


def measure(gallery, rebuild):
    print(f"Measuring {gallery.name}", file=sys.stderr)
    figures, workspace = build(gallery, afresh=rebuild), GALLERIES / gallery.name
    unseen = gallery.unseen(3 + CASES)
    return figures | time_commands(workspace, unseen[:2]) | time_dashboard(workspace, unseen[2:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("galleries", nargs="*", help=f"by default all: {', '.join(TIMED)}")
    parser.add_argument("--rebuild", action="store_true")
    options = parser.parse_args()
    columns = {name: measure(TIMED[name], options.rebuild) for name in options.galleries or TIMED}
    rows = (
        (name, *(f"{c[name]:.{0 if c[name] >= 20 else 2}f}" for c in columns.values()))
        for name in next(iter(columns.values()))
    )
    print_table("Scale", ("Figure", *columns), rows)
    with tempfile.TemporaryDirectory() as empty:
        steps = time_demo(empty).items()
    print_table("The demo", ("Step", "Seconds"), ((name, f"{s:.2f}") for name, s in steps))


if __name__ == "__main__":
    main()
