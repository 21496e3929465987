"""How well a heap of text is grouped and swept for copies.

    python -m tests.benchmarks.grouping_text [CORPUS ...]

Thirty writers with six samples each are the gallery. The heap has one to eight samples of each of
thirty others, and a copy with each edit. The first 60 writers of IAM, on whom the threshold was
chosen, take no part.
"""

import sys
from collections import defaultdict
from functools import partial

import numpy as np

from core.evidence.system import EvidenceSystem
from core.evidence.text.method import TextMethod
from core.formats.discovery import from_manifest
from core.grouping.error_counts import count_errors
from core.grouping.heap import Heap
from core.grouping.texts import TextTrees
from core.ink.gallery import Gallery
from core.matching.text.templates import evenly
from core.progress import silent
from tests.benchmarks.markdown import print_table
from tests.corpora import corpus
from tests.grouping.edits import EDITS, edited

COUNTS = (1, 1, 2, 5, 8) * 6


def row(name):
    files = defaultdict(list)
    for source in from_manifest(corpus(name) / "all.csv"):
        files[source.writer].append(source)
    writers = sorted(files)[-60:]

    def some(writer, count):
        return [files[writer][at].load().writings[0] for at in evenly(len(files[writer]), count)]

    known = [(writing, writer) for writer in writers[::2] for writing in some(writer, 6)]
    scorer = EvidenceSystem.fit(TextMethod(), Gallery.of(*zip(*known, strict=True))).scorer
    real = [
        (w.sample, n) for n, count in enumerate(COUNTS) for w in some(writers[2 * n + 1], count)
    ]
    samples, hands = zip(*real, strict=True)
    rng = np.random.default_rng(0)
    copies = [edited(samples[3 * at], [edit], rng) for at, edit in enumerate(EDITS)]
    grouping = Heap([*samples, *copies], "text", partial(TextTrees, scorer=scorer), silent).grouping
    hands = np.array([*hands, *hands[: 3 * len(EDITS) : 3]])
    (counts,) = count_errors([(tree, hands) for tree in grouping.trees], [], np.zeros(1))
    found = sum(grouping.copy_of.get(len(samples) + at) == 3 * at for at in range(len(EDITS)))
    return (
        name,
        f"{counts.precision:.1%} of {counts.joined}",
        f"{counts.recall:.0%} of {counts.one_hand}",
        f"{found} of {len(EDITS)}",
        len(grouping.copy_of) - found,
    )


if __name__ == "__main__":
    header = (
        "Corpus",
        "Joined pairs by one hand",
        "One hand's pairs joined",
        "Copies found",
        "False",
    )
    print_table("Text", header, map(row, sys.argv[1:] or ("iam-lines", "poh-finger")))
