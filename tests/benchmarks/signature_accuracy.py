"""Error rates on every signature corpus, with models that have not seen the writer.

    python -m tests.benchmarks.signature_accuracy

SVC2004 is tested on its published draws. With one or three references, the first of each draw are
used. With ten, a mixed draw takes five of its genuine trials as well, and a cross-session one takes
the whole first session. Elsewhere a writer's first five signatures are the references. `nisdcc` has
only those five, so each is tried against the other four, and every sixth simulation against all.
"""

import numpy as np
import pandas as pd

from core.evaluation.metrics import cllr, equal_error_rate
from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_corpus import (
    CORPORA,
    FAMILIES,
    Claims,
    draws,
    log10_ratio,
    never_met,
    per_cent,
    prepared,
    unseen_by,
    writers,
)

STRANGERS = 10


def svc_draws(protocol, count):
    if count <= 5:
        return [(references[:count], genuine) for references, genuine in draws(protocol)]
    if protocol == "cross-session":
        return [(range(10), range(10, 20))]
    return [
        (references + genuine[::3], np.delete(genuine, np.s_[::3]))
        for references, genuine in draws(protocol)
    ]


def plans(writer, protocol, count):
    """The draw's number, its references, its genuine trials, and which simulations it tries."""
    if writer.corpus.startswith("svc"):
        return [(at, *draw, np.s_[:]) for at, draw in enumerate(svc_draws(protocol, count))]
    if writer.corpus == "nisdcc":
        alone = [(0, np.delete(range(5), at), [at], np.s_[:0]) for at in range(5)]
        return [(0, range(5), [], np.s_[::6]), *alone]
    total = len(writer.genuine)
    return [(0, range(5), range(total - len(writer.later), total), np.s_[:])]


def trials(name, model_for, protocol="cross-session", count=5, strangers=0):
    rows, everyone = [], [w for w in writers(name) if len(w.genuine) >= 5]
    for writer in everyone:
        own = [prepared(sample) for sample in writer.genuine]
        imitations = {}
        others = [w for w in everyone if w.fold == writer.fold and w is not writer]
        for draw, references, genuine, tried in plans(writer, protocol, count):
            claims = Claims(model_for(writer), [writer.genuine[at] for at in references])
            questions = [("genuine", own[at]) for at in genuine]
            for sample in writer.simulations[tried]:
                imitations[sample] = imitations.get(sample) or prepared(sample)
                questions.append(("simulation", imitations[sample]))
            if draw == 0:
                random = np.random.default_rng(len(rows))
                chosen = random.permutation(len(others))[:strangers]
                questions += [("stranger", others[at].genuine[random.integers(5)]) for at in chosen]
            for truth, questioned in questions:
                found = claims(questioned)
                different = found.outcome == "none" and not found.ratios
                lost = len(found.references) < len(references)
                facts = found.score, log10_ratio(found), different, bool(found.copy_notice), lost
                rows.append((draw, writer.name, truth, *facts))
    columns = ["draw", "writer", "truth", "score", "ratio", "different", "copy", "lost"]
    # What has no score at all, such as a lone dot, ranks below everything else.
    return pd.DataFrame(rows, columns=columns).fillna({"score": -1000.0})


def sides(table, column):
    return [table[column][table["truth"] == truth] for truth in ("genuine", "simulation")]


def figures(table):
    """The EER in per cent, averaged over the draws, and Cllr."""
    rates = [equal_error_rate(*sides(rows, "score")) for _, rows in table.groupby("draw")]
    return f"{100 * np.mean(rates):.2f} / {cllr(*sides(table, 'ratio')):.3f}"


HEADER = (
    *("Corpus", "EER, % / Cllr", "Genuine at 1/10 or less", "Simulations at 10 or more"),
    *("Genuine withheld", "Simulations withheld", "Strangers called different"),
    *("Genuine called copies", "Known sets that lose a reference"),
)


def row(name, model_for):
    table = trials(name, model_for, strangers=STRANGERS)
    genuine, simulated = sides(table, "ratio")
    shares = (
        *(genuine <= -1, simulated >= 1, genuine.isna(), simulated.isna()),
        table["different"][table["truth"] == "stranger"],
        sides(table, "copy")[0],
        table[table["truth"] == "genuine"].groupby(["writer", "draw"])["lost"].any(),
    )
    return name, figures(table), *map(per_cent, shares)


def out_of_fold(writer):
    return unseen_by(writer.fold)


def whole_corpus_left_out(writer):
    return never_met(next(family for family in FAMILIES if writer.corpus in family))


def main():
    print_table("Out of fold by writer", HEADER, (row(name, out_of_fold) for name in CORPORA))
    print_table("Corpus left out", HEADER, (row(name, whole_corpus_left_out) for name in CORPORA))
    cells = [(f"svc2004-task{t}", p) for t in (2, 1) for p in ("mixed", "cross-session")]
    print_table(
        "By the count of references: EER, % / Cllr",
        ("References", *(", ".join(cell) for cell in cells)),
        (
            (count, *(figures(trials(name, out_of_fold, p, count)) for name, p in cells))
            for count in (1, 3, 5, 10)
        ),
    )


if __name__ == "__main__":
    main()
