"""Error rates on every signature corpus, with models that have not seen the writer.

    python -m tests.benchmarks.signature_accuracy

SVC2004 is tested on its ten published cross-session draws, or on the first two where a table says
so. With one or three references the first of a draw are used, and with ten the whole first session.
Elsewhere a writer's first five signatures are the references. `nisdcc` has only those five, so each
is tried against the other four, and every sixth simulation against all.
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


def plans(writer, most_draws, count):
    """The draw's number, its references, its genuine trials, and which simulations it tries."""
    if writer.corpus.startswith("svc"):
        chosen = draws("cross-session")[:most_draws] if count <= 5 else [(range(10), range(10, 20))]
        return [(at, known[:count], later, np.s_[:]) for at, (known, later) in enumerate(chosen)]
    if writer.corpus == "nisdcc":
        alone = [(0, np.delete(range(5), at), [at], np.s_[:0]) for at in range(5)]
        return [(0, range(5), [], np.s_[::6]), *alone]
    total = len(writer.genuine)
    return [(0, range(5), range(total - len(writer.later), total), np.s_[:])]


def trials(name, model_for, most_draws=10, count=5, strangers=0):
    rows, everyone = [], [w for w in writers(name) if len(w.genuine) >= 5]
    for writer in everyone:
        own = [prepared(sample) for sample in writer.genuine]
        imitations = {}
        others = [w for w in everyone if w.fold == writer.fold and w is not writer]
        for draw, references, genuine, tried in plans(writer, most_draws, count):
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


def row(name, model_for, most_draws=10):
    table = trials(name, model_for, most_draws, strangers=STRANGERS)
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


def by_count(count):
    return count, *(figures(trials(name, out_of_fold, 2, count)) for name in FAMILIES[0])


def main():
    print_table("Out of fold by writer", HEADER, (row(name, out_of_fold) for name in CORPORA))
    left_out = (row(name, whole_corpus_left_out, 2) for name in CORPORA)
    print_table("Corpus left out, with two draws of SVC2004", HEADER, left_out)
    header = ("References", *FAMILIES[0])
    print_table("EER, % / Cllr, with two draws", header, map(by_count, (1, 3, 10)))


if __name__ == "__main__":
    main()
