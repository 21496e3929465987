"""Read every file of every corpus, then files at and past the limits under a cap on memory.

python -m tests.benchmarks.formats [corpora | limits]
"""

import io
import multiprocessing
import resource
import sys
import time
import zipfile

import numpy as np

from core.errors import InputError
from core.formats.discovery import from_manifest, from_uploads
from tests.corpora import SHARED, corpus
from tests.formats.files import as_xlsx, inkml, looped_rows, zipped

MEMORY_CAP = 2 * 2**30


def corpora():
    print("| Corpus | Files | Refused | Time repaired | Strays mended | CPU ms a file |")
    print("|---|---|---|---|---|---|")
    for archive in sorted((SHARED / "corpora").glob("*.tar.xz")):
        name = archive.name.removesuffix(".tar.xz")
        sources = from_manifest(corpus(name) / "all.csv")
        refused = repaired = mended = spent = 0
        for source in sources:
            start = time.process_time()
            try:
                (sample,) = source.load().samples
            except InputError as error:
                print(error, file=sys.stderr)
                refused += 1
                continue
            spent += time.process_time() - start
            assert sample.time is None or (np.diff(sample.time) > 0).all(), source.name
            repaired += any(
                n.startswith(("Time stamps", "Time ran", "The clock")) for n in sample.notes
            )
            assert sample.time is not None or sample.recorded_duration is None, source.name
            mended += any(note.startswith("Stray") for note in sample.notes)
        cells = (len(sources), refused, repaired, mended)
        print(
            f"| {name} | {' | '.join(f'{n:,}' for n in cells)} | {1e3 * spent / len(sources):.2f} |"
        )


def _rows(count, pattern):
    return "".join(pattern.format(i % 997, i % 991, 5 * i) for i in range(count))


def _far_cell():
    book = zipfile.ZipFile(io.BytesIO(as_xlsx(looped_rows())))
    parts = {name: book.read(name) for name in book.namelist()}
    return zipped({n: data.replace(b'r="E76"', b'r="XFD1048576"') for n, data in parts.items()})


CASES = {
    "CSV of 2 million points": lambda: ("x,y,t\n" + _rows(2_000_000, "{},{},{}\n")).encode(),
    "The same with decimal commas": lambda: (
        "x;y;t\n" + _rows(2_000_000, "{},5;{},5;{}\n")
    ).encode(),
    "InkML of 2 million points": lambda: inkml(
        f"<trace>{_rows(2_000_000, '{} {} {},')}</trace>", "X Y T"
    ),
    "JSON of 1.8 million points": lambda: (
        "[[" + _rows(1_800_000, '{{"x":{},"y":{},"t":{}}},')[:-1] + "]]"
    ).encode(),
    "IAM XML of 1.5 million points": lambda: (
        "<WhiteboardCaptureSession><StrokeSet><Stroke>"
        + _rows(1_500_000, '<Point x="{}" y="{}" time="{}"/>')
        + "</Stroke></StrokeSet></WhiteboardCaptureSession>"
    ).encode(),
    "CSV of 10 million points": lambda: b"x,y\n" + b"1,2\n" * 10_000_000,
    "One row of 30 million cells": lambda: b"1," * 30_000_000,
    "60 million blank rows": lambda: b"x,y\n1,2\n" + b"\n" * 60_000_000,
    "File of 65 MB": lambda: b"1" * (65 * 2**20),
    "XML of 15 million elements": lambda: inkml("<a/>" * 15_000_000),
    "InkML of 2 million strokes": lambda: inkml("<trace>1 2</trace>" * 2_000_000),
    "JSON nested a million deep": lambda: b"[" * 1_000_000,
    "UIM of 30 million fields": lambda: (
        b"RIFF....UINKINPT" + (60_000_000).to_bytes(4, "little") + b"\x12\0" * 30_000_000
    ),
    "Workbook with a cell at XFD1048576": _far_cell,
    "ZIP entry of 300 MB": lambda: zipped({"a.csv": bytes(300 * 2**20)}),
    "ZIP of 200,001 files": lambda: zipped({str(i): b"" for i in range(200_001)}),
}


def _read_capped(case):
    data = CASES[case]()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    start = time.process_time()
    try:
        result = f"{len(from_uploads([('file', data)])[0].load().samples[0]):,} points read"
    except InputError as error:
        result = str(error).partition(": ")[2]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"| {case} | {result} | {time.process_time() - start:.1f} | {peak:,.0f} |", flush=True)


def limits():
    print("| Input | Result | CPU s | Peak MB |\n|---|---|---|---|", flush=True)
    for case in CASES:
        process = multiprocessing.Process(target=_read_capped, args=(case,))
        process.start()
        process.join()
        assert process.exitcode == 0, case


def main():
    for part in (corpora, limits):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
            print()


if __name__ == "__main__":
    main()
