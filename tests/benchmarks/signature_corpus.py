"""SVC2004 as the signature benchmarks use it."""

import csv
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.formats.read import read_samples
from core.ink.details import Details, Writing
from tests.corpora import corpus

FOLDS = 4
NUMBERS = tuple(range(1, 41))
FIRST_SESSION, LATER_SESSION, SIMULATIONS = range(10), range(10, 20), range(20, 40)


@dataclass(frozen=True, eq=False)
class Writer:
    task: int
    number: int
    writings: tuple[Writing, ...]
    """Twenty genuine signatures, then twenty simulations."""

    @property
    def fold(self):
        return self.number % FOLDS

    @property
    def code(self):
        return f"task {self.task}, writer {self.number}"


@cache
def writers(task):
    folder = corpus(f"svc2004-task{task}")

    def writing(number, index):
        path = folder / f"U{number}S{index + 1}.TXT"
        return Writing(read_samples(path.read_bytes(), path.name)[0], Details())

    return [Writer(task, n, tuple(writing(n, i) for i in range(40))) for n in NUMBERS]


def draws(protocol):
    """For each published draw, the indices of the five references and of the genuine trials."""
    with (corpus("svc2004-task2") / "draws.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["protocol"] == protocol]
    return [
        tuple([int(n) - 1 for n in row[column].split()] for column in ("references", "genuine"))
        for row in rows
    ]


def per_cent(flags):
    return f"{100 * np.mean(flags):.1f}%"
