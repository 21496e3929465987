"""The alignment kernel and the whole signature search, against dtaidistance's C code.

    python -m tests.benchmarks.signature_speed [--writers 10000]

Times are those of the processor, on one core.
"""

import argparse
import resource
import time
from functools import cache

from dtaidistance import dtw_ndim

from core.demo.writers import SyntheticWriter
from core.evidence.signature.method import SignatureMethod
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.matching.alignment.channels import Channels
from core.matching.alignment.lanes import Lanes
from core.matching.alignment.preparation import prepare
from core.matching.alignment.warm_up import warm_up
from core.progress import silent
from tests.benchmarks.signature_corpus import print_table, writers

TOP = 10
PEER_PART = 300


def seconds(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


@cache
def aligned(writing):
    return prepare(writing.sample, Channels(pressure=True)).aligned


def peer_seconds(queries, references):
    """For each query against all the references, extrapolated from a part of them."""
    part = references[:: max(1, len(references) // PEER_PART)]
    first, second = ([aligned(w).astype(float) for w in side] for side in (queries, part))
    taken, _ = seconds(lambda: [dtw_ndim.distance_fast(a, b) for a in first for b in second])
    return taken / len(queries) * len(references) / len(part)


def row(name, ours, peer):
    return name, f"{1000 * ours:,.1f}", f"{1000 * peer:,.0f}", f"{peer / ours:,.0f}×"


def searcher_for(references, names):
    gallery = Gallery.of(references, names)
    taken, (model, codes) = seconds(lambda: SignatureMethod().fit(gallery, silent))
    return SignatureMethod().open(model, gallery, codes), taken


def search_seconds(searcher, queries):
    items = [Item((query,)) for query in queries]
    return seconds(lambda: list(searcher.search(items, TOP)))[0] / len(queries)


def real_rows():
    everyone = writers(1) + writers(2)
    counts = [17 + at % 2 for at in range(len(everyone))]
    references = [
        w for writer, n in zip(everyone, counts, strict=True) for w in writer.writings[:n]
    ]
    names = [writer.code for writer, n in zip(everyone, counts, strict=True) for _ in range(n)]
    queries = [writer.writings[at] for at in (18, 19) for writer in everyone]
    few = queries[:80:4]
    lanes = Lanes([aligned(reference) for reference in references])
    peer = peer_seconds(few, references)
    kernel, _ = seconds(lambda: [lanes.distances(aligned(query)) for query in few])
    yield row(f"Kernel alone, {len(references):,} references", kernel / len(few), peer)
    searcher, _ = searcher_for(references, names)
    peer = peer_seconds(queries[::4], references)
    yield row("Whole search, the first 160 queries", search_seconds(searcher, queries), peer)
    yield row("Whole search, references prepared", search_seconds(searcher, queries), peer)


def synthetic_rows(count):
    def signature(seed, n):
        return Writing(SyntheticWriter(seed).signature(n, session=1 + n % 2))

    references = [signature(seed, n) for seed in range(count) for n in range(10)]
    searcher, fitting = searcher_for(references, [str(at // 10) for at in range(10 * count)])
    present = [signature(seed, 11) for seed in range(0, count, max(1, count // 20))]
    absent = [signature(count + seed, 0) for seed in range(10)]
    name = f"Whole search, {len(references):,} synthetic references"
    yield row(name, search_seconds(searcher, present), peer_seconds(present[::2], references))
    yield row(
        "The same, writer absent",
        search_seconds(searcher, absent),
        peer_seconds(absent, references),
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(
        f"Fitted {len(references) / fitting:,.0f} signatures a second; peak memory {peak:.1f} GB.\n"
    )


def main(writers=10_000):
    warm_up()
    rows = [*real_rows(), *synthetic_rows(writers)]
    print_table(("Work for each query", "InkTrace, ms", "dtaidistance, ms", "Ratio"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--writers", type=int, default=10_000)
    main(parser.parse_args().writers)
