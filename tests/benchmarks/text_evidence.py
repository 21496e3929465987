"""How far text results can be trusted: robustness, amount of writing, ratios and outcomes.

Name parts as arguments to run only those. Every part asks about writing that no fit has seen.
"""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from core.evaluation.metrics import cllr, cllr_min
from core.ink.gallery import Item
from core.matching.text.pieces import excerpt, thinned
from tests.benchmarks.markdown import print_table
from tests.benchmarks.text_material import Fitted, altered, percent, pooled, read, run


@cache
def iam():
    return Fitted(read("iam-lines", "known"))


def lines(every):
    return read("iam-lines", "questioned")[::every]


def doubled(sample):
    """With a point halfway along every drawn step."""
    drawn = np.flatnonzero(np.diff(sample.stroke) == 0)
    points = {
        name: np.insert(values, drawn + 1, (values[drawn] + values[drawn + 1]) / 2)
        for name, values in sample.points().items()
    }
    return replace(sample, **points)


def untimed(sample):
    return replace(sample, time=None)


def flagged(comparisons, code):
    return percent([any(c.code == code for c in found.cautions) for found in comparisons])


def robustness():
    changes = {
        "As recorded": lambda sample: sample,
        "Half the sampling rate": thinned,
        "Double the sampling rate": doubled,
        "Scaled by 1.5": lambda s: replace(s, x=1.5 * s.x, y=1.5 * s.y),
        "Time removed": untimed,
        "Upside down": lambda s: replace(s, y=-s.y),
    }
    rows = []
    for title, change in changes.items():
        found = iam().search(altered(lines(6), change))
        mirrored = flagged([finding.comparison for finding in found["finding"]], "mirrored")
        wrong = percent(found["named"] & ~found["right"])
        rows.append((title, len(found), percent(found["right"]), wrong, mirrored))
    print_table("Altered IAM lines", ("Lines", "Count", "Top-1", "Wrongly named", "Mirrored"), rows)


def ink():
    amounts = {
        f"{length} stroke heights": altered(lines(8), lambda s, n=length: excerpt(s, n))
        for length in (5, 10, 20, 40)
    }
    table = read("iam-lines", "questioned")
    first_two = table.groupby("document").head(2)
    amounts |= {"Two lines": pooled(first_two, "document")[::2]}
    rows = []
    for title, questioned in amounts.items():
        found = iam().search(questioned)
        named = [percent(found["named"] & side) for side in (found["right"], ~found["right"])]
        rows.append((title, len(found), percent(found["right"]), *named))
    print_table("Amount of ink", ("Questioned", "Count", "Top-1", "Named", "Wrongly named"), rows)


def pages():
    known, rows = read("iam-lines", "known"), []
    page = known.groupby("writer")["document"].transform(lambda names: pd.factorize(names)[0])
    for count in (1, 2, 3, 4):
        fitted = iam() if count == 4 else Fitted(known[page.astype(int) < count])
        found = fitted.search(lines(6))
        named = [percent(found["named"] & side) for side in (found["right"], ~found["right"])]
        rows.append((count, percent(found["right"]), *named))
    print_table("Known pages", ("Pages", "Top-1 of a line", "Named", "Wrongly named"), rows)


def _costs(genuine, other):
    same, different = (
        np.array([c.ratios[0].log10_lr if c.ratios else np.nan for c in side])
        for side in (genuine, other)
    )
    costs = (f"{cost(same, different):.3f}" for cost in (cllr, cllr_min))
    return len(same), len(different), *costs, percent(same < -1), percent(different > 1)


def _claims(fitted, questioned, strangers):
    random, names = np.random.default_rng(0), fitted.writers

    def claimed(writer):
        return [writer, *random.choice(names[names != writer], strangers, replace=False)]

    return _costs(*fitted.claims(questioned, claimed))


_COSTS = ("Same writer", "Others", "Cllr", "Minimum", "Same below 1/10", "Others above 10")


def ratios():
    poh = Fitted(read("poh-finger", "known"))
    rows = [
        ("IAM line", *_claims(iam(), lines(8), 2)),
        ("IAM line, time removed", *_claims(iam(), altered(lines(20), untimed), 2)),
        ("POH finger, later day", *_claims(poh, read("poh-finger", "questioned"), 3)),
    ]
    print_table("Claims", ("Questioned", *_COSTS), rows)


def strangers():
    """Writers get fewer samples or lose their time, before the fit and in equal shares."""
    known = read("iam-lines", "known")
    number = pd.factorize(known["writer"])[0]
    known, kind = known[number < 96], number[number < 96] % 4
    place = known.groupby("writer").cumcount().to_numpy()
    kinds = {
        "Four pages": known[kind == 0],
        "Seven lines": known[(kind == 1) & (place < 7)],
        "One line": known[(kind == 2) & (place < 1)],
        "Four pages without time": altered(known[kind == 3], untimed),
    }
    questioned = read("iam-lines", "questioned")
    found = Fitted(pd.concat(kinds.values()).sort_index()).search(questioned[::5], top=96)
    scores = pd.DataFrame(
        (c.writer, c.score)
        for writer, finding in zip(found["writer"], found["finding"], strict=True)
        for c in finding.candidates
        if c.writer != writer
    )
    rows = []
    for title, table in kinds.items():
        own = scores[1][scores[0].isin(table["writer"])]
        figures = (f"{value:.2f}" for value in (own.mean(), own.std(), own.quantile(0.99)))
        rows.append(
            (title, *figures, percent(found["right"][found["writer"].isin(table["writer"])]))
        )
    header = ("The claimed writer has", "Strangers' mean", "Spread", "99th centile", "Own top-1")
    print_table("A mixed gallery", header, rows)


def absent():
    known, questioned = read("iam-lines", "known"), read("iam-lines", "questioned")
    left_out = sorted(known["writer"].unique())[::4]
    fitted = Fitted(known[~known["writer"].isin(left_out)])
    away = questioned[questioned["writer"].isin(left_out)]
    present = fitted.search(questioned.drop(away.index)[::3])
    rows = [
        ("A quarter absent", percent(present["named"] & present["right"]), *_named(fitted, away))
    ]
    print_table("Open set", ("Gallery", "Present and named", "Absent lines", "Named"), rows)
    _pairs(fitted, away)


def _named(fitted, away):
    return len(away), percent(fitted.search(away)["named"])


def _pairs(fitted, away):
    """Among writers whom the model has never met."""
    own = [list(table["writing"]) for _, table in away.groupby("writer")]
    neighbours = list(zip(own, own[1:] + own[:1], strict=True))

    def pair(first, second):
        return fitted.system.pair(Item((first,)), Item((second,))).comparison

    same = [pair(a[n], a[-1 - n]) for a in own for n in range(4)]
    different = [pair(a[n], b[-1 - n]) for a, b in neighbours for n in range(4)]
    print_table("Two questioned lines", _COSTS, [_costs(same, different)])
    pools = {
        "Six lines of one writer": [(*a[:3], *a[-3:]) for a in own],
        "Three lines each of two": [(*a[:3], *b[-3:]) for a, b in neighbours],
        "Five lines and one of another": [(*a[:5], b[-2]) for a, b in neighbours],
    }
    rows = []
    for title, parts in pools.items():
        found = fitted.system.search([Item(pool) for pool in parts], 1)
        rows.append((title, len(parts), flagged([f.comparison for f in found], "mixed_pool")))
    print_table("Pools", ("Pool", "Count", "Flagged as mixed"), rows)


def suspects():
    known, questioned = read("iam-lines", "known"), read("iam-lines", "questioned")
    names = np.random.default_rng(0).permutation(known["writer"].unique())
    away = questioned[questioned["writer"].isin(names[120:])][::3]
    rows = []
    for population in (0, 100):
        for count in (2, 5, 20):
            background = names[20 : 20 + population]
            table = known[known["writer"].isin([*names[:count], *background])]
            fitted = Fitted(table, background)
            found = fitted.search(
                questioned[questioned["writer"].isin(names[:count])][:: 1 + count // 8]
            )
            own = percent(found["right"]), percent(found["named"] & found["right"])
            rows.append(
                (count, population, *own, *_named(fitted, away if population else away[::5]))
            )
    header = ("Suspects", "Population", "Top-1", "Present and named", "Absent lines", "Named")
    print_table("A few suspects", header, rows)


if __name__ == "__main__":
    run(absent, robustness, ratios, strangers, ink, pages, suspects)
