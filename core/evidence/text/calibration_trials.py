"""Treat a population's known samples as questioned, to learn what a score is worth.

Casework also brings excerpts, pooled items, files without time and writers with one known sample.
The trials include each, so that the ratios hold for them too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.ink.details import Writing
from core.ink.sample import Flags, Floats, Integers
from core.matching.text.cohort import Cohort
from core.matching.text.embedding import Encoded
from core.matching.text.normalisation import TNorm
from core.matching.text.parameters import (
    CALIBRATION_EXCERPTS,
    CALIBRATION_QUESTIONS,
    FEW_REFERENCES,
    FOLDS,
    POOLED_SAMPLES,
    SHORTEST_EXCERPT,
)
from core.matching.text.pieces import excerpt
from core.matching.text.question import Question
from core.matching.text.templates import EmbeddedSamples, evenly
from core.matching.text.terms import NEEDS_TIME, SAME_TEXT, TERMS
from core.matching.text.variation import Variation
from core.progress import Progress

_OF_THE_SAME_TEXT = np.isin(np.arange(TERMS), np.arange(TERMS)[SAME_TEXT])
_HIDDEN_IN_TURN = {0: NEEDS_TIME | _OF_THE_SAME_TEXT, 1: _OF_THE_SAME_TEXT}
_TURNS = 5


@dataclass(frozen=True, eq=False)
class Trial:
    """One question against its own writer and against strangers. Arrays have that writer first."""

    writer: int
    ordinary: bool
    """A whole sample with all its channels, against all the other known writing."""
    same_device: bool
    ink: float
    scores: Floats
    """A stranger's is as it would be with the true writer absent from the gallery."""
    known_ink: Floats
    breadth: Floats
    values: Floats
    """What each term adds to the true writer's score."""


@dataclass(frozen=True, eq=False)
class _Asked:
    question: Question
    writer: int
    ordinary: bool = False


def run_trials(
    variation: Variation,
    known: EmbeddedSamples,
    rows: Integers,
    folds: Integers,
    rounds: Sequence[Integers],
    progress: Progress,
) -> list[Trial]:
    """Hold out each round's rows in turn, until enough have been asked.

    `rows` are the population's, and `folds` is by writer number. No whitening that scores a
    question has seen its writer, nor the writer whom it is compared with.
    """
    random, trials, asked_so_far = np.random.default_rng(0), list[Trial](), 0
    # The latest writing that most writers have a part in comes first, as in casework.
    for held_out in sorted(rounds, key=lambda held: len(np.unique(known.writers[held])))[::-1]:
        if 2 * asked_so_far >= CALIBRATION_QUESTIONS:
            break
        progress("Testing on held-out writing", asked_so_far, CALIBRATION_QUESTIONS)
        rest = np.setdiff1d(rows, held_out)
        chosen = held_out[evenly(len(held_out), CALIBRATION_QUESTIONS - asked_so_far)]
        whole = [
            _Asked(Question.of(known, row), int(known.writers[row[0]]), ordinary=True)
            for row in chosen[:, None]
        ]
        excerpts = max(CALIBRATION_EXCERPTS - asked_so_far, 0)
        asked = [
            *whole,
            *_excerpts(known, chosen[evenly(len(chosen), excerpts)], random),
            *_pools(known, held_out, random),
        ]
        trials += _put(Cohort(variation, known, rest, folds), asked, folds)
        for turn, keep in enumerate(FEW_REFERENCES):
            narrowed = np.unique(known.writers[rest])[turn :: len(FEW_REFERENCES)]
            cohort = Cohort(variation, known, _narrowed(known, rest, narrowed, keep, random), folds)
            some = [_Asked(a.question, a.writer) for a in whole[::2] if a.writer in narrowed]
            trials += _put(cohort, some, folds, np.isin(cohort.writers, narrowed))
        asked_so_far += len(chosen)
    return trials


def _put(
    cohort: Cohort, asked: Sequence[_Asked], folds: Integers, claimed: Flags | None = None
) -> Iterator[Trial]:
    """`claimed` flags the writers whose scores are kept; by default all."""
    for fold in range(FOLDS):
        own = [entry for entry in asked if folds[entry.writer] == fold]
        found = cohort.search([entry.question for entry in own], unseen=fold)
        for count, (entry, (statistics, terms)) in enumerate(zip(own, found, strict=True)):
            yield from _trial(cohort, entry, statistics.norm, terms, claimed)
            hidden = _HIDDEN_IN_TURN.get(count % _TURNS)
            if hidden is not None and (statistics.norm.used & hidden).any():
                terms[:, hidden] = np.nan
                fewer = _Asked(entry.question, entry.writer)
                yield from _trial(cohort, fewer, TNorm.of(terms), terms, claimed)


def _trial(
    cohort: Cohort, asked: _Asked, norm: TNorm, terms: Floats, claimed: Flags | None
) -> Iterator[Trial]:
    """The trial, if it can be scored."""
    own, templates = cohort.writers == asked.writer, cohort.style.templates
    strangers = np.flatnonzero(~own if claimed is None else ~own & claimed)
    order = np.append(np.flatnonzero(own), strangers)
    scores = np.append(norm.scores(terms[own]), TNorm.of(terms[~own]).scores(terms[strangers]))
    scored = np.isfinite(scores)
    if scored[0] and scored[1:].any():
        values = np.zeros(TERMS)
        values[norm.used] = (norm.weights(terms[own]) * norm.centred(terms[own]))[0]
        device = templates.devices[templates.device_of[order[0]]]
        yield Trial(
            writer=asked.writer,
            ordinary=asked.ordinary,
            same_device=not device.difference(asked.question.template.devices[0]),
            ink=asked.question.ink,
            scores=scores[scored],
            known_ink=templates.ink[order[scored]],
            breadth=norm.breadth(terms[order[scored]]),
            values=values,
        )


def _excerpts(
    known: EmbeddedSamples, rows: Integers, random: np.random.Generator
) -> Iterator[_Asked]:
    rows = rows[known.embeddings["ink"][rows] > 3 * SHORTEST_EXCERPT]
    for row, sample in zip(rows, known.load(rows.tolist()), strict=True):
        longest = known.embeddings["ink"][row] / 1.5
        part = excerpt(sample, np.exp(random.uniform(np.log(SHORTEST_EXCERPT), np.log(longest))))
        samples = EmbeddedSamples.of_writings([Writing(part)], Encoded.of([part]), exact=True)
        samples.devices[:] = known.devices[row]
        if len(samples.counted):
            yield _Asked(Question.of(samples, samples.counted), int(known.writers[row]))


def _pools(known: EmbeddedSamples, rows: Integers, random: np.random.Generator) -> Iterator[_Asked]:
    writers, counts = np.unique(known.writers[rows], return_counts=True)
    writers = writers[counts > 1]
    for writer in writers[evenly(len(writers), CALIBRATION_QUESTIONS // POOLED_SAMPLES)].tolist():
        own = random.permutation(rows[known.writers[rows] == writer])[:POOLED_SAMPLES]
        yield _Asked(Question.of(known, own), writer)


def _narrowed(
    known: EmbeddedSamples,
    rows: Integers,
    writers: Integers,
    keep: int,
    random: np.random.Generator,
) -> Integers:
    """The rows, with only a few left to each of these writers."""
    owners = known.writers[rows]
    few = (random.permutation(rows[owners == writer])[:keep] for writer in writers)
    return np.sort(np.concatenate((rows[~np.isin(owners, writers)], *few)))
