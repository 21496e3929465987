"""The alignment kernel and the whole signature search, against dtaidistance's C code.

    python -m tests.benchmarks.signature_speed [--writers 10000]

Times are those of the processor, on one core.
"""

import argparse
import time
from functools import cache

from dtaidistance import dtw_ndim

from core.casework.gallery.preparation import ready
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.evidence.method import embed
from core.evidence.signature.method import SignatureMethod
from core.evidence.system import EvidenceSystem
from core.formats.export import to_csv
from core.formats.read import read_samples
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.matching.dtw.distance import Lanes
from core.matching.signature.channels import Channels
from core.matching.signature.preprocessing import prepare
from core.matching.signature.warm_up import warm_up
from core.progress import silent
from tests.benchmarks.markdown import print_table
from tests.benchmarks.scale_galleries import GALLERIES, Synthetic, build
from tests.benchmarks.signature_corpus import writers

TOP = 10
PEER_PART = 300


def seconds(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


@cache
def aligned(writing):
    return prepare(writing.sample, Channels(pressure=True)).aligned


def peer_seconds(queries, references, count=None):
    """For each query against `count` such references, extrapolated from a part of them."""
    part = references[:: max(1, len(references) // PEER_PART)]
    first, second = ([aligned(w).astype(float) for w in side] for side in (queries, part))
    taken, _ = seconds(lambda: [dtw_ndim.distance_fast(a, b) for a in first for b in second])
    return taken / len(queries) * (count or len(references)) / len(part)


def row(name, ours, peer):
    return name, f"{1000 * ours:,.1f}", f"{1000 * peer:,.0f}", f"{peer / ours:,.0f}×"


def searcher_for(gallery):
    codes = embed(SignatureMethod(), gallery, silent)
    model = SignatureMethod().fit(gallery, codes, silent)
    return EvidenceSystem.open(SignatureMethod(), model, gallery, codes)


def search_seconds(system, queries):
    items = [Item((query,)) for query in queries]
    return seconds(lambda: list(system.search(items, TOP)))[0] / len(queries)


def real_rows():
    everyone = writers("svc2004-task1") + writers("svc2004-task2")
    counts = [17 + at % 2 for at in range(len(everyone))]
    references = [
        Writing(s) for writer, n in zip(everyone, counts, strict=True) for s in writer.genuine[:n]
    ]
    names = [
        f"{writer.corpus} {writer.name}"
        for writer, n in zip(everyone, counts, strict=True)
        for _ in range(n)
    ]
    queries = [Writing(writer.genuine[at]) for at in (18, 19) for writer in everyone]
    few = queries[:80:4]
    lanes = Lanes([aligned(reference) for reference in references])
    peer = peer_seconds(few, references)
    kernel, _ = seconds(lambda: [lanes.distances(aligned(query)) for query in few])
    yield row(f"Kernel alone, {len(references):,} references", kernel / len(few), peer)
    system = searcher_for(Gallery.of(references, names))
    peer = peer_seconds(queries[::4], references)
    yield row("Whole search, the first 160 queries", search_seconds(system, queries), peer)
    yield row("Whole search, references prepared", search_seconds(system, queries), peer)


def signature(seed, n):
    return Writing(read_samples(to_csv(SyntheticWriter(seed).signature(n)), "signature.csv")[0])


def synthetic_rows(count):
    """On the stored gallery of `scale`. Each query loads and prepares its writers afresh."""
    gallery = Synthetic("signature", count)
    build(gallery)
    prepared = ready(Workspace.at(GALLERIES / gallery.name), "signature")
    prepared.system.scorer.get_ready()
    total = len(prepared.gallery.table)
    some = [signature(seed, 0) for seed in range(1, PEER_PART + 1)]
    queries = {
        "present": [signature(seed, 11) for seed in range(1, count, max(1, count // 20))],
        "absent": [signature(count + seed, 0) for seed in range(1, 21)],
    }
    for state, group in queries.items():
        name = f"Whole search, {total:,} synthetic references, writer {state}"
        yield row(name, search_seconds(prepared.system, group), peer_seconds(group, some, total))


def main(writers=10_000):
    warm_up()
    rows = [*real_rows(), *synthetic_rows(writers)]
    print_table(
        "CPU time", ("Work for each query", "InkTrace, ms", "dtaidistance, ms", "Ratio"), rows
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--writers", type=int, default=10_000)
    main(parser.parse_args().writers)
