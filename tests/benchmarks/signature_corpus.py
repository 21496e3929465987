"""The signature corpora, models that have not seen their writers, and claims put to those."""

import csv
import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.evidence.signature.corpora import read_corpora
from core.evidence.signature.match import match
from core.evidence.signature.method import SignatureMethod
from core.evidence.signature.model import SignatureModel
from core.evidence.signature.training import Selection, train
from core.evidence.system import conclude
from core.ink.details import Writing
from core.ink.gallery import Item
from core.matching.signature.channels import Channels
from core.matching.signature.sides import QuestionedSet, ReferenceSet
from core.matching.signature.training_set import TrainingSet
from tests.corpora import corpus

FOLDS = 4
FAMILIES = (("svc2004-task1", "svc2004-task2"), ("susig", "susig-blind"), ("nfi", "nisdcc"))
"""Corpora that may share people, and so are left out of a fit together."""
CORPORA = sum(FAMILIES, ())
RECORDED = tuple(
    Channels("full", pressure, angles, size)
    for pressure, angles in ((True, True), (True, False), (False, False))
    for size in (True, False)
)


@dataclass(frozen=True, eq=False)
class Writer:
    corpus: str
    name: str
    genuine: list
    """In the corpus's own order, with the first session first."""
    simulations: list

    @property
    def fold(self):
        return fold_of(self.name)

    @property
    def known(self):
        return self.genuine[:5]

    @property
    def later(self):
        """The genuine trials: the second session, or else all but the known."""
        return self.genuine[10:] if len(self.genuine) == 20 else self.genuine[5:]


def fold_of(name):
    return int(re.sub(r"\D", "", name)) % FOLDS


@cache
def signers(name):
    return read_corpora([corpus(name) / "all.csv"])[name]


@cache
def writers(name):
    with (corpus(name) / "all.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    found = []
    for writer, signer in signers(name).items():
        sides = []
        for flag, writings in (("0", signer.genuine), ("1", signer.simulations)):
            own = (r for r in rows if (r["writer"].lower(), r["simulation"]) == (writer, flag))
            numbers = [[int(n) for n in re.findall(r"\d+", row["path"])] for row in own]
            order = sorted(range(len(writings)), key=numbers.__getitem__)
            sides.append([writings[at].sample for at in order])
        found.append(Writer(name, writer, *sides))
    return sorted(found, key=lambda writer: int(re.sub(r"\D", "", writer.name)))


def draws(protocol):
    """For each published draw on SVC2004, the indices of the references and the genuine trials."""
    with (corpus("svc2004-task2") / "draws.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["protocol"] == protocol]
    return [
        tuple([int(n) - 1 for n in row[column].split()] for column in ("references", "genuine"))
        for row in rows
    ]


@cache
def material():
    return TrainingSet({name: signers(name) for name in CORPORA})


@cache
def unseen_by(fold):
    """A model whose weights and calibrations have seen no writer of this fold, in any corpus."""
    names = {name for each in CORPORA for name in signers(each) if fold_of(name) == fold}
    return SignatureModel(train(material(), "Benchmark", Selection(without_writers=names)))


@cache
def never_met(family):
    """A model that has seen nothing of these corpora."""
    selection = Selection(without_corpora=family, channel_sets=RECORDED)
    return SignatureModel(train(material(), "Benchmark", selection))


class Claims:
    """Claims that one writer wrote something, as `inktrace verify` weighs them."""

    def __init__(self, model, known):
        self.model, self.known = model, ReferenceSet(model, dict(enumerate(map(Writing, known))))

    def __call__(self, questioned):
        """For a sample, or for one that `prepared` has made ready for many claims."""
        if not isinstance(questioned, QuestionedSet):
            questioned = prepared(questioned)
        return conclude(SignatureMethod(), match(self.model, questioned, self.known)).comparison


def prepared(sample):
    return QuestionedSet(Item((Writing(sample),)))


def log10_ratio(comparison):
    """Against simulation. NaN where it is withheld, as it also is for a copy."""
    given = comparison.ratios and not comparison.copy_notice
    return comparison.ratios[0].log10_lr if given else np.nan


def per_cent(flags):
    return f"{100 * np.mean(flags):.1f}%"
