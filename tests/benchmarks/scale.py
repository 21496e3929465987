"""Time and memory on large synthetic galleries, by command, by casework and in the dashboard.

Synthetic writers measure load and say nothing of accuracy. Each gallery is enrolled once and kept
in the temporary folder; --rebuild times that again. Needs Linux and Chromium.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from core.casework import cases, examination, items, overview, preparation, reports
from core.casework.gallery import writer_named
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.formats.export import to_csv
from core.formats.sources import from_paths
from tests.benchmarks.scale_dashboard import time_dashboard

SAMPLES = 10
REPEATS = 3
GALLERIES = Path(tempfile.gettempdir()) / "inktrace-scale"


def write_sample(folder, writer, kind, n, session):
    sample = writer.signature(n, session) if kind == "signature" else writer.text("", n, session)
    path = folder / f"{writer.seed}-{session}-{n}.csv"
    path.write_bytes(to_csv(sample))
    return path


def command(workspace, *arguments):
    """Seconds from start to exit, seconds of processor time, and peak gigabytes."""
    launcher = [sys.executable, "-c", "from dashboard.launcher import main; main()"]
    variables = os.environ | {"INKTRACE_WORKSPACE": str(workspace), "INKTRACE_DATABASE_URL": ""}
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            [*launcher, *map(str, arguments)], env=variables, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"inktrace {arguments[0]} failed:\n{output.read()}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def known_files(kind, writers):
    """A manifest of the first so many writers. Galleries of every size share the files."""
    folder = GALLERIES / f"{kind}-files"
    folder.mkdir(parents=True, exist_ok=True)
    manifest = folder / f"known-{writers}.csv"
    if not manifest.exists():
        rows = ["path,writer,kind,session"]
        for writer in map(SyntheticWriter, range(1, writers + 1)):
            for n in range(SAMPLES):
                path = write_sample(folder, writer, kind, n, 1 + n % 2)
                rows.append(f"{path.name},{writer.name},{kind},{1 + n % 2}")
        manifest.write_text("\n".join(rows) + "\n")
    return manifest


def build(workspace, kind, writers):
    """Enrol the gallery from files, as a laboratory would, unless that has been done."""
    record = workspace / "enrolment.json"
    if not record.exists():
        shutil.rmtree(workspace, ignore_errors=True)
        figures = command(workspace, "enroll", "--manifest", known_files(kind, writers))
        record.write_text(json.dumps(figures))
    seconds, processor, memory = json.loads(record.read_text())
    return {
        "Bulk enrolment with fitting (files a second)": writers * SAMPLES / seconds,
        "Bulk enrolment: files a second of processor time": writers * SAMPLES / processor,
        "Bulk enrolment: peak memory (GB)": memory,
        "Database (GB)": (workspace / "inktrace.db").stat().st_size / 2**30,
    }


def time_commands(workspace, unseen):
    (writer, path), (other, new) = unseen
    calls = {
        "--help": ["--help"],
        "rank": ["rank", path],
        "verify": ["verify", path, "--writer", writer],
        "report": ["report", path, "--out", path.with_suffix(".pdf")],
        "validate": ["validate"],
        "enroll, one file": ["enroll", new, "--writer", other],
    }
    runs = {name: command(workspace, *call) for name, call in calls.items()}
    figures = {f"Command {name} (s)": seconds for name, (seconds, _, _) in runs.items()}
    return figures | {"Commands: peak memory (GB)": max(memory for _, _, memory in runs.values())}


def time_casework(folder, kind, unseen):
    """Medians in a program that stays open, after one case that loads the libraries."""
    workspace, seconds = Workspace.at(folder), {}

    def timed(name, work, *arguments):
        start = time.perf_counter()
        result = work(workspace, *arguments)
        seconds.setdefault(f"Casework: {name} (s)", []).append(time.perf_counter() - start)
        return result

    def rank(workspace, path):
        item = items.add_item(workspace, cases.start_case(workspace).id, from_paths([path]))
        return examination.examine(workspace, item.id)

    timed("opening the gallery", lambda w: preparation.ready(w, kind).searcher)
    for name, path in unseen:
        result = timed("file to ranking", rank, path)
        timed("explanation", examination.explanation, result)
        timed("report", reports.latest, result.item.case)
        timed("a writer's profile", overview.writer_profile, writer_named(workspace, name), kind)
    return {name: statistics.median(times[1:] or times) for name, times in seconds.items()}


def measure(kind, writers, dashboard):
    workspace = GALLERIES / f"{kind}-{writers}"
    figures = build(workspace, kind, writers)
    # The log has grown since the last run, so its length names a session that is new.
    session = 2 + cases.log_head(Workspace.at(workspace))[0]
    with tempfile.TemporaryDirectory() as folder:

        def unseen(first, count):
            chosen = [SyntheticWriter(1 + seed % writers) for seed in range(first, first + count)]
            return [(w.name, write_sample(Path(folder), w, kind, first, session)) for w in chosen]

        figures |= time_commands(workspace, unseen(0, 2))
        # A process of its own starts cold, and its memory counts towards no later command.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            figures |= fresh.submit(time_casework, workspace, kind, unseen(2, REPEATS + 1)).result()
        if dashboard:
            figures |= time_dashboard(workspace, unseen(10, REPEATS + 2))
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("writers", nargs="*", type=int, default=[1000, 10_000])
    parser.add_argument("--kind", choices=["signature", "text"], help="by default, both")
    parser.add_argument("--rebuild", action="store_true")
    parser.add_argument("--no-dashboard", action="store_true")
    options = parser.parse_args()
    columns = {}
    for kind in [options.kind] if options.kind else ["signature", "text"]:
        for writers in options.writers:
            if options.rebuild:
                shutil.rmtree(GALLERIES / f"{kind}-{writers}", ignore_errors=True)
            title = f"{kind.capitalize()}, {writers:,} writers"
            print(f"Measuring: {title}", file=sys.stderr)
            columns[title] = measure(kind, writers, not options.no_dashboard)
    print(f"| {SAMPLES} synthetic samples a writer | {' | '.join(columns)} |")
    print("|---" * (len(columns) + 1) + "|")
    for name in next(iter(columns.values())):
        values = (figures[name] for figures in columns.values())
        print(f"| {name} | {' | '.join(f'{v:.{0 if v >= 100 else 2}f}' for v in values)} |")


if __name__ == "__main__":
    main()
