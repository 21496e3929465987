"""Whether text gets its ratio from a fitting population, and from nothing that it should not.

Name parts as arguments to run only those. Every part asks about writing that no fit has seen.
"""

from itertools import product

import numpy as np
import pandas as pd

from tests.benchmarks.markdown import print_table
from tests.benchmarks.text_material import (
    Fitted,
    accepted,
    of,
    percent,
    pooled,
    read,
    run,
    spread,
)

PAIRS = (
    ("iam-lines", "vnondb"),
    ("poh-finger", "iam-lines"),
    ("iam-lines", "poh-finger"),
)
"""The population's corpus, and the suspects'."""
POPULATION = 40


def corpus_of(name):
    """Its known writing, its questioned writing, and its writers in a seeded order."""
    known, questioned = read(name, "known"), read(name, "questioned")
    return known, questioned, np.random.default_rng(0).permutation(known["writer"].unique())


def foreign_suspects():
    """Strangers from the suspects' corpus are claimed to be each suspect."""
    rows = []
    for first, second in PAIRS:
        others, _, population = corpus_of(first)
        known, questioned, names = corpus_of(second)
        others = of(others, population[:POPULATION]).groupby("writer").head(8)
        strangers = of(questioned, names[25:])
        row = [first, second]
        for count in (2, 5, 10, 25):
            suspects = names[:count]
            fitted = Fitted(pd.concat([others, of(known, suspects)]), population)
            asked = spread(strangers, 30)
            _, false = fitted.claims(asked, lambda _, suspects=suspects: suspects)
            row.append(f"{accepted(false)} of {len(false)}")
        own = spread(of(questioned, suspects), 75)
        for system in (fitted, Fitted(of(known, suspects))):
            row.append(accepted(system.claims(own, lambda writer: [writer])[0]))
        rows.append(row)
    header = ("Population", "Suspects", "2", "5", "10", "25", "True, mixed", "True, unmixed")
    print_table("False claims accepted by number of suspects, and true ones with 25", header, rows)


def newcomers():
    """Every second writer is enrolled after the fit."""
    known, questioned, names = corpus_of("iam-lines")
    before = of(known, names[::2])
    fitted = Fitted(pd.concat([before, of(known, names[1::2])]), fitted=len(before))
    rows = []
    for title, writers in (("Before the fit", names[::2]), ("After it", names[1::2])):
        found = fitted.search(spread(of(questioned, writers), 400))
        score = np.mean([finding.comparison.score for finding in found["finding"]])
        named = percent(found["right"] & found["named"])
        rows.append((title, len(found), percent(found["right"]), named, f"{score:.2f}"))
    print_table("Newcomers", ("Enrolled", "Lines", "Top-1", "Named", "Mean score"), rows)


def misfiled():
    """Galleries of twelve lines a writer. Two in five also hold a line by somebody else."""
    rows = []
    for name, size in (("iam-lines", 10), ("iam-lines", 40), ("vnondb", 10)):
        known, _, names = corpus_of(name)
        known, planted, right = known.groupby("writer").head(12), [], []
        for start in range(0, 160, size):
            writers = names[start : start + size]
            hosts = writers[: 2 * size // 5]
            # Half of the lines are by outsiders, and half by other writers of the gallery.
            donors = np.where(
                np.arange(len(hosts)) % 2, names[-len(hosts) :], writers[-len(hosts) :]
            )
            moved = of(known, donors).groupby("writer").tail(1)
            table = of(known, writers).drop(moved.index, errors="ignore")
            scorer = Fitted(pd.concat([table, moved.assign(writer=hosts)])).system.scorer
            flagged = np.zeros(len(table) + len(moved), bool)
            flagged[[sample for w in writers for sample in scorer.profile(w).outliers]] = True
            planted += flagged[len(table) :].tolist()
            right += flagged[: len(table)].tolist()
        rows.append((name, size, len(planted), percent(planted), len(right), percent(right)))
    header = ("Corpus", "Writers", "Misfiled", "Flagged", "Rightly filed", "Flagged")
    print_table("Misfiled lines", header, rows)


def dictated():
    """Many writers of VNOnDB copied one paragraph, each with their own line breaks.

    Strangers' first lines are questioned, and the suspects' first lines are the dictated copies.
    Nobody wrote it twice, so the true claims are of later lines. No text is stated.
    """
    lines = pd.concat([read("vnondb", part) for part in ("known", "questioned")], ignore_index=True)
    number = lines.groupby("writer").cumcount()
    paragraph = lines["path"].str.extract(r"/\d+_\d+_(.*)-\d+\.csv")[0]
    copiers = lines[number == 0].groupby(paragraph)["writer"].unique()
    copiers = copiers[copiers.map(len).nlargest(3).index]
    others = lines["writer"][~lines["writer"].isin(np.concatenate(copiers.values))].unique()
    others, rows = others[:: len(others) // POPULATION][:POPULATION], []
    for count, with_copies in product((1, 2), (False, True)):
        true, false = [], []
        for writers in copiers:
            suspects = writers[:6]
            known = of(lines[number.between(5, 11)], [*suspects, *others])
            copies = of(lines[(number <= count) & with_copies], suspects)
            theirs = pooled(of(lines[number < count], writers[6:]), "writer")
            own = of(lines[number > 11], suspects)
            own = pooled(own.assign(item=own["writer"] + (number // count).map(str)), "item")
            fitted = Fitted(pd.concat([known, copies]), others)
            false += fitted.claims(theirs, lambda _, suspects=suspects: suspects)[1]
            true += fitted.claims(own, lambda writer: [writer])[0]
        noticed = percent([any("words" in held.reason for held in c.held_out) for c in false])
        rows.append((count, with_copies, len(false), accepted(false), noticed, accepted(true)))
    header = ("Lines", "Copies known", "Strangers' claims", "Named", "Set aside", "True claims")
    print_table("Dictation", header, rows)


if __name__ == "__main__":
    run(foreign_suspects, newcomers, misfiled, dictated)
