"""First places, outcomes and the first pass's agreement on SVC2004, out of fold.

    python -m tests.benchmarks.signature_search

Each gallery is a task's `known.csv`. A query is answered with the weights of its writer's fold.
"""

from functools import cache

import numpy as np
import pandas as pd

from core.evidence.method import embed
from core.evidence.signature.method import SignatureMethod
from core.evidence.signature.model import SignatureModel
from core.evidence.system import EvidenceSystem
from core.formats.discovery import from_manifest
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.matching.signature.search import SignatureIndex
from core.matching.signature.sides import QuestionedSet
from core.progress import silent
from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_corpus import per_cent, unseen_by, writers
from tests.corpora import corpus

OUTCOMES = ("candidate", "inconclusive", "possible_simulation", "none", "insufficient")


@cache
def enrolled(task, fold, absent):
    """A system and its index, with the fold's writers left out of the gallery if `absent`."""
    names = {w.name for w in writers(f"svc2004-task{task}") if not (absent and w.fold == fold)}
    sources = from_manifest(corpus(f"svc2004-task{task}") / "known.csv")
    sources = [source for source in sources if source.writer.lower() in names]
    gallery = Gallery.of([s.load().writings[0] for s in sources], [s.writer for s in sources])
    method = SignatureMethod(unseen_by(fold).arrays)
    codes = embed(method, gallery, silent)
    model = method.fit(gallery, codes, silent)
    return EvidenceSystem.open(method, model, gallery, codes), SignatureIndex(
        SignatureModel(model), gallery, codes
    )


def searches(task, indices, absent=False):
    rows = []
    for writer in writers(f"svc2004-task{task}"):
        system, _ = enrolled(task, writer.fold, absent)
        items = [Item((Writing((writer.genuine + writer.simulations)[at]),)) for at in indices]
        for item, finding in zip(items, system.search(items, 1), strict=True):
            leader = finding.candidates[0].writer
            first = leader.lower() == writer.name
            rows.append((item, writer.fold, leader, first, finding.comparison.outcome))
    return pd.DataFrame(rows, columns=["item", "fold", "leader", "first", "outcome"])


def agreement(task, table):
    """Whether the leader is the one that scoring every writer in full would give."""
    for item, fold, leader in table[["item", "fold", "leader"]].itertuples(index=False):
        _, index = enrolled(task, fold, False)
        yield index.rank(QuestionedSet(item), len(index.writers))[0][0] == leader


def rows():
    for task in (2, 1):
        kinds = {
            "later genuine": (range(10, 20), False),
            "simulations": (range(20, 40, 2), False),
            "writer absent": (range(10, 20), True),
        }
        for name, (indices, absent) in kinds.items():
            table = searches(task, indices, absent)
            first = "" if absent else per_cent(table["first"])
            agreed = "" if absent else np.sum(list(agreement(task, table)))
            outcomes = (per_cent(table["outcome"] == outcome) for outcome in OUTCOMES)
            yield f"Task {task}, {name}", len(table), first, *outcomes, agreed


def main():
    print_table(
        "Searches", ("Queries", "Count", "Writer first", *OUTCOMES, "Leader as exhaustive"), rows()
    )


if __name__ == "__main__":
    main()
