"""`inktrace group` as a user runs it, against dtaidistance's matrix of all with all.

    python -m tests.benchmarks.grouping_speed

Times are those of the processor. The command's include its start and reading the files. The peer
aligns position alone, and its time is worked out from the matrix of an even tenth of the heap.
"""

import resource
import tempfile
import time
from itertools import chain, islice
from pathlib import Path

import numpy as np
from dtaidistance import dtw_ndim

from core.formats.export import to_csv
from core.grouping.hand_model import shipped
from tests.benchmarks.grouping_accuracy import grouped
from tests.benchmarks.grouping_material import CORPORA, names
from tests.benchmarks.launch import command
from tests.benchmarks.markdown import print_table


def peer_seconds(samples):
    series = [np.column_stack((ink.x, ink.y)) for ink in (sample.ink() for sample in samples)]

    def cells(some):
        lengths = np.array([len(each) for each in some], float)
        return (lengths.sum() ** 2 - lengths @ lengths) / 2

    part = series[:: len(series) // 100]
    start = time.process_time()
    dtw_ndim.distance_matrix_fast(part, parallel=False)
    return (time.process_time() - start) * cells(series) / cells(part)


def command_cost(samples):
    """Seconds of the processor, and peak gigabytes."""
    with tempfile.TemporaryDirectory() as name:
        heap = Path(name, "heap")
        heap.mkdir()
        for number, sample in enumerate(samples):
            (heap / f"{number}.csv").write_bytes(to_csv(sample))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        _, memory = command(Path(name, "none"), "group", heap, "--kind", "signature", "--json")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, memory


def row(title, samples):
    peer, (whole, memory) = peer_seconds(samples), command_cost(samples)
    start = time.process_time()
    grouped(samples, shipped())
    alone = time.process_time() - start
    ratios = (f"{seconds:.1f} s, {peer / seconds:,.0f}×" for seconds in (whole, alone))
    return title, f"{peer:,.0f} s", *ratios, f"{memory:.2f} GB"


def main():
    def signatures(*corpora):
        return (sample for c in corpora for _, sample in chain(*names(c)))

    susig = list(islice(signatures("susig"), 1000))
    grouped(susig[:60], shipped())  # loads the compiled code
    every = list(islice(signatures("svc2004-task1", *CORPORA[::-1]), 10_000))
    heaps = {
        "1,000 of SUSIG": susig,
        "1,000 of all corpora": every[::10],
        "10,000 of all corpora": every,
    }
    header = "Heap", "dtaidistance", "Whole command", "Grouping alone", "Peak memory"
    print_table("Grouping", header, (row(*heap) for heap in heaps.items()))


if __name__ == "__main__":
    main()
