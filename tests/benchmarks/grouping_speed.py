"""`inktrace group` as a user runs it, against dtaidistance's matrix of all with all.

    python -m tests.benchmarks.grouping_speed

Times are those of the processor. The command's include its start and reading the files. The peer
aligns position alone, and its time is worked out from the matrix of an even hundred of them.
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
from tests.benchmarks.grouping_material import names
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
    """Seconds of the processor, and peak memory."""
    with tempfile.TemporaryDirectory() as name:
        heap = Path(name, "heap")
        heap.mkdir()
        for number, sample in enumerate(samples):
            (heap / f"{number}.csv").write_bytes(to_csv(sample))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        _, memory = command(Path(name, "none"), "group", heap, "--kind", "signature", "--json")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, f"{memory:.2f} GB"


def row(title, peer, seconds, memory=""):
    return title, f"{peer:,.0f} s", f"{seconds:.1f} s", f"{peer / seconds:,.0f}×", memory


def rows():
    def signatures(count, *corpora):
        return list(islice((sample for c in corpora for _, sample in chain(*names(c))), count))

    susig = signatures(1000, "susig")
    grouped(susig[:300], shipped())  # loads the compiled code
    peer, start = peer_seconds(susig), time.process_time()
    grouped(susig, shipped())
    yield row("1,000 of SUSIG, grouping alone", peer, time.process_time() - start)
    yield row("1,000 of SUSIG, whole command", peer, *command_cost(susig))
    every = signatures(
        10_000, "svc2004-task1", "svc2004-task2", "susig-blind", "susig", "nfi", "nisdcc"
    )
    for heap in (every[::10], every):
        title = f"{len(heap):,} of all corpora, whole command"
        yield row(title, peer_seconds(heap), *command_cost(heap))


if __name__ == "__main__":
    print_table("Grouping", ("Heap", "dtaidistance", "InkTrace", "Ratio", "Peak memory"), rows())
