"""Error rates against simulations on SVC2004, with weights that have not seen the writer.

    python -m tests.benchmarks.signature_accuracy

With one or three references, the first of each published draw are used. With ten, a mixed draw
takes five of its genuine trials as well, and a cross-session one takes the whole first session.
"""

import numpy as np
import pandas as pd

from core.evaluation.metrics import cllr, equal_error_rate
from core.evidence.signature.match import match
from core.evidence.signature.method import SignatureMethod
from core.evidence.signature.model import SignatureModel
from core.evidence.system import conclude
from core.ink.gallery import Item
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_corpus import (
    FIRST_SESSION,
    FOLDS,
    LATER_SESSION,
    SIMULATIONS,
    draws,
    writers,
)
from tests.benchmarks.signature_weights import unseen_by

PROTOCOLS = ("mixed", "cross-session")
COUNTS = (5, 1, 3, 10)


def draws_of(protocol, count):
    if count <= 5:
        return [(references[:count], genuine) for references, genuine in draws(protocol)]
    if protocol == "cross-session":
        return [(list(FIRST_SESSION), list(LATER_SESSION))]
    return [
        (references + genuine[::3], np.delete(genuine, np.s_[::3]))
        for references, genuine in draws(protocol)
    ]


def trials(task, count):
    models = [SignatureModel(unseen_by(fold)) for fold in range(FOLDS)]
    plans = [(p, at, *draw) for p in PROTOCOLS for at, draw in enumerate(draws_of(p, count))]
    rows = []
    for writer in writers(task):
        model = models[writer.fold]
        questioned = [QuestionedSet(Item((writing,))) for writing in writer.writings]
        for protocol, draw, references, genuine in plans:
            known = ReferenceSet(model, {at: writer.writings[at] for at in references})
            for at in (*genuine, *SIMULATIONS):
                result = conclude(SignatureMethod(), match(model, questioned[at], known)).comparison
                ratio = result.ratios[0].log10_lr if result.ratios else np.nan
                rows.append((protocol, draw, writer.number, at < 20, result.score, ratio))
    return pd.DataFrame(rows, columns=["protocol", "draw", "writer", "genuine", "score", "ratio"])


def figures(table):
    """The EER in per cent, averaged over the draws, and Cllr."""

    def sides(rows, column):
        return rows[column][rows["genuine"]], rows[column][~rows["genuine"]]

    rates = [equal_error_rate(*sides(rows, "score")) for _, rows in table.groupby("draw")]
    return f"{100 * np.mean(rates):.2f} / {cllr(*sides(table, 'ratio')):.3f}"


def rows():
    for count in COUNTS:
        tables = [trials(task, count) for task in (2, 1)]
        cells = [table[table["protocol"] == protocol] for table in tables for protocol in PROTOCOLS]
        yield count, *map(figures, cells)
        if count == 5:
            yield "5, even-numbered writers", *(figures(c[c["writer"] % 2 == 0]) for c in cells)


def main():
    print("EER in per cent / Cllr\n")
    print_table(
        "EER, % / Cllr",
        ("References", *(f"Task {t}, {p}" for t in (2, 1) for p in PROTOCOLS)),
        rows(),
    )


if __name__ == "__main__":
    main()
