"""The signature corpora as heaps: one for each name, or many names with planted copies."""

from collections import defaultdict
from functools import cache

import numpy as np

from core.formats.discovery import from_manifest
from core.grouping.error_counts import UNKNOWN_HAND
from core.grouping.heap import prepared
from core.grouping.training import LabelledHeap
from core.grouping.traits import Traits
from tests.corpora import corpus
from tests.grouping.edits import EDITS, edited

CORPORA = ("nfi", "nisdcc", "susig", "susig-blind", "svc2004-task2")


@cache
def names(name):
    """For each signer in turn, the manifest's rows with their samples."""
    found = defaultdict(list)
    for source in from_manifest(corpus(name) / "all.csv"):
        found[source.writer].append((source, source.load().samples[0]))
    return [found[writer] for writer in sorted(found)]


def hands_of(rows):
    numbers = {}
    stated = [s.columns.get("hand") or (None if s.simulation else s.writer) for s, _ in rows]
    return np.array([numbers.setdefault(h, len(numbers)) if h else UNKNOWN_HAND for h in stated])


@cache
def labelled(name):
    return [
        LabelledHeap(
            name,
            [Traits.of(prepared(sample, "signature")) for _, sample in rows],
            hands_of(rows),
            np.array([source.simulation for source, _ in rows]),
        )
        for rows in names(name)
    ]


def planted(signers, count, copies, rng):
    """`count` real signatures and edited copies of some, shuffled. Also, for each of them, its
    signer, the number of its recording, and its edits."""
    real = [(signer, sample) for signer, rows in enumerate(signers) for _, sample in rows]
    real = [real[at] for at in rng.permutation(len(real))[:count]]
    heap = [(sample, signer, number, ()) for number, (signer, sample) in enumerate(real)]
    for number, (signer, sample) in enumerate(real[:copies]):
        chosen = {number % len(EDITS), *rng.choice(len(EDITS), number // len(EDITS) % 2)}
        edits = [EDITS[at] for at in sorted(chosen)]
        heap.append((edited(sample, edits, rng), signer, number, edits))
    return zip(*(heap[at] for at in rng.permutation(len(heap))), strict=True)
