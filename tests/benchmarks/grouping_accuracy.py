"""How well heaps of signatures are grouped and swept for copies.

    python -m tests.benchmarks.grouping_accuracy [--ship]

Each heap is grouped under a model, and at a threshold, that were fitted without its signers.
With --ship, the model is instead fitted on all the corpora, and saved as the one that ships.
"""

import argparse
from collections import Counter
from functools import partial

import numpy as np

from core.grouping.error_counts import same_hand
from core.grouping.hand_model import SHIPPED
from core.grouping.heap import Heap
from core.grouping.signatures import SignatureTrees
from core.grouping.training import fit
from core.progress import silent
from tests.benchmarks.grouping_material import CORPORA, hands_of, labelled, names, planted
from tests.benchmarks.markdown import print_table

FOLDS = 3


def fitted(keep):
    return fit([heap for c in CORPORA for n, heap in enumerate(labelled(c)) if keep(c, n)])


def grouped(samples, model):
    return Heap(samples, "signature", partial(SignatureTrees, model=model), silent).grouping


def pair_counts(rows, model):
    """Pairs joined rightly, joined wrongly, and by one hand."""
    numbers = np.zeros(len(rows), int)
    for number, group in enumerate(grouped([sample for _, sample in rows], model).groups()):
        numbers[list(group.members)] = number
    same, known = same_hand(hands_of(rows))
    joined = np.equal.outer(numbers, numbers)
    return np.triu([joined & same, joined & known & ~same, same], 1).sum(axis=(1, 2))


def hands_row(corpus, without, model_for):
    # A name with no simulations cannot be joined wrongly, and would only flatter the figures.
    heaps = [(n, rows) for n, rows in enumerate(names(corpus)) if len(set(hands_of(rows))) > 1]
    right, wrong, same = sum(pair_counts(rows, model_for(n)) for n, rows in heaps)
    precision = f"{right / (right + wrong):.1%} of {right + wrong:,}"
    return corpus, without, len(heaps), precision, f"{right / same:.1%} of {same:,}"


def hands():
    folds = [fitted(lambda _, n, fold=fold: n % FOLDS != fold) for fold in range(FOLDS)]
    for corpus in CORPORA[:3]:
        yield hands_row(corpus, "the signer", lambda n: folds[n % FOLDS])
    for corpus in CORPORA[:2]:
        model = fitted(lambda other, _, corpus=corpus: other != corpus)
        yield hands_row(corpus, "the whole corpus", lambda _, model=model: model)


def share_points(a, b):
    """Whether the corpus itself holds one recording twice: most points of one are in the other."""
    first, second = (set(zip(s.x.tolist(), s.y.tolist(), strict=True)) for s in (a, b))
    return 2 * len(first & second) > min(len(first), len(second))


def copies_row(corpora, model):
    odd = [rows for corpus in corpora for rows in names(corpus)[1::2]]
    samples, signers, recordings, edits = planted(odd, 1000, 100, np.random.default_rng(1))
    grouping = grouped(samples, model)
    first = [grouping.copy_of.get(member, member) for member in range(len(samples))]
    real = {recordings[m]: m for m in range(len(samples)) if not edits[m]}
    missed = [edits[m] for m in range(len(samples)) if first[m] != first[real[recordings[m]]]]
    others = [p for p in grouping.copies if recordings[p.earlier] != recordings[p.later]]
    duplicates = sum(
        share_points(*(samples[real[recordings[member]]] for member in (pair.earlier, pair.later)))
        for pair in others
    )
    mixed = [
        sum(len({signers[member] for member in each.members}) > 1 for each in sets)
        for sets in (grouping.groups(), grouping.trees)
    ]
    causes = Counter(" and ".join(edit.__name__ for edit in each) for each in missed)
    return (
        " and ".join(corpora),
        len(set(signers)),
        mixed[0],
        f"{mixed[1]} of {len(grouping.trees)}",
        100 - len(missed),
        len(others) - duplicates,
        duplicates,
        ", ".join(causes),
    )


def copies():
    model = fitted(lambda _, n: n % 2 == 0)
    for corpora in ("susig",), ("nfi", "nisdcc"), ("susig-blind", "svc2004-task2"):
        yield copies_row(corpora, model)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ship", action="store_true")
    if parser.parse_args().ship:
        fitted(lambda *_: True).save(SHIPPED)
        return
    header = (
        "Corpus",
        "Fitted without",
        "Heaps",
        "Joined pairs by one hand",
        "One hand's pairs joined",
    )
    print_table("All the signatures in one name", header, hands())
    header = (
        *("Corpora", "Signers", "Groups of two names", "Forms of two names", "Copies found"),
        *("False copies", "Duplicates in the corpus", "Missed"),
    )
    print_table("1,000 signatures and 100 edited copies", header, copies())


if __name__ == "__main__":
    main()
