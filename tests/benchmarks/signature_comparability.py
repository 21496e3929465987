"""What becomes of genuine signatures and simulations when the two sides are not alike in kind.

    python -m tests.benchmarks.signature_comparability

SVC2004 task 2, out of fold: references from the first session, questioned from the later one.
"""

from dataclasses import replace

import numpy as np

from tests.benchmarks.markdown import print_table
from tests.benchmarks.signature_corpus import (
    FOLDS,
    Claims,
    log10_ratio,
    per_cent,
    unseen_by,
    writers,
)
from tests.evidence.signature import alterations as alter

PEN = ("pressure", "azimuth", "altitude")


def five(own, other):
    return own[:5]


def on_a_web_pad(sample):
    return alter.without(alter.as_on_a_web_pad(sample), *PEN)


# For each row: what is done to the questioned signature, and what the known ones are.
ROWS = {
    "Unaltered": (replace, five),
    "Initials only (the first 30%)": (alter.initials, five),
    "Two forms: 2 of this, 8 of another": (replace, lambda own, other: own[:2] + other[:8]),
    "One forgery among six known": (replace, lambda own, other: [*own[:5], own[20]]),
    "Turned by 15°": (lambda sample: alter.turned(sample, 15), five),
    "Turned by −30°": (lambda sample: alter.turned(sample, -30), five),
    "Turned by 180°": (lambda sample: alter.turned(sample, 180), five),
    "Mirrored": (alter.mirrored, five),
    "Three times the size": (lambda sample: alter.scaled(sample, 3), five),
    "No pauses recorded": (alter.without_pauses, five),
    "Thinned as by a web pad": (on_a_web_pad, five),
    "The known thinned instead": (replace, lambda own, other: list(map(on_a_web_pad, own[:5]))),
    "Both sides thinned": (on_a_web_pad, lambda own, other: list(map(on_a_web_pad, own[:5]))),
    "No time recorded": (lambda sample: alter.without(sample, "time", *PEN), five),
}


def log10_ratios(change, choose):
    """Of the genuine and of the simulations; NaN where withheld."""
    everyone = writers("svc2004-task2")
    genuine, simulated = [], []
    for at, writer in enumerate(everyone):
        own, other = (who.genuine + who.simulations for who in (writer, everyone[at - FOLDS]))
        claims = Claims(unseen_by(writer.fold), choose(own, other))
        genuine += (log10_ratio(claims(change(sample))) for sample in own[10:20])
        simulated += (log10_ratio(claims(change(sample))) for sample in own[21::2])
    return np.array(genuine), np.array(simulated)


def row(name):
    genuine, simulated = log10_ratios(*ROWS[name])
    shares = (genuine < -1, genuine < 0, np.isnan(genuine), simulated > 0)
    return name, *map(per_cent, shares)


def main():
    header = ("Material", "Genuine below 0.1", "Below 1", "Withheld", "Simulations above 1")
    print_table("Unlike material", header, map(row, ROWS))


if __name__ == "__main__":
    main()
