"""`inktrace rank --manifest` as a user runs it, against dtaidistance's C code.

    python -m tests.benchmarks.rank_speed

The queries are every other second-session signature of SVC2004 task 2. The gallery holds its other
1,400 signatures, simulations included, as 280 writers of five, so each query has several near
rivals. The command's time includes its start and opening the gallery.
"""

import resource
import tempfile
from pathlib import Path

from core.formats.discovery import from_manifest
from tests.benchmarks.launch import command
from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_speed import peer_seconds
from tests.corpora import corpus

QUERIES = range(11, 21, 2)
KNOWN = [number for number in range(1, 41) if number not in QUERIES]


def manifest(path, numbers):
    folder = corpus("svc2004-task2")
    files = {file.stem: file for file in folder.rglob("U*S*")}
    rows = (
        f"{files[f'U{signer}S{number}']},U{signer}-{at // 5},signature\n"
        for signer in range(1, 41)
        for at, number in enumerate(numbers)
    )
    path.write_text("path,writer,kind\n" + "".join(rows))
    return path


def processor_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        known, queries = manifest(folder / "k.csv", KNOWN), manifest(folder / "q.csv", QUERIES)
        command(folder / "workspace", "enroll", "--manifest", known)
        asked, references = (
            [source.load().writings[0] for source in from_manifest(m)] for m in (queries, known)
        )
        peer = peer_seconds(asked[::10], references)
        before = processor_seconds()
        elapsed, _ = command(folder / "workspace", "rank", "--manifest", queries, "--json")
        taken = {"Elapsed": elapsed, "Processor": processor_seconds() - before}
    rows = (
        (
            name,
            f"{1000 * s / len(asked):.1f}",
            f"{1000 * peer:.0f}",
            f"{peer * len(asked) / s:.1f}×",
        )
        for name, s in taken.items()
    )
    print_table("For each query", ("Time", "InkTrace, ms", "dtaidistance, ms", "Ratio"), rows)


if __name__ == "__main__":
    main()
