"""Held-out trials of a whole gallery of text, for validation."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from core.errors import InputError
from core.evaluation.splits import Split, held_out_folds
from core.evidence.method import Trials
from core.evidence.text.rehearsal import Stage, Trial, rehearse
from core.evidence.text.strength import Strength, conditions
from core.evidence.text.syllabus import Syllabus, evenly
from core.evidence.text.verdict import FEWEST_OTHER_WRITERS
from core.ink.gallery import Gallery
from core.progress import Progress

ENOUGH_QUESTIONS = 1000
"""No further fold is fitted once so many samples have been asked."""
MOST_QUESTIONS = 4000
MOST_STRANGERS = 200

_RATIO_GROUPS = 5


def run_trials(gallery: Gallery, progress: Progress) -> Trials:
    syllabus = Syllabus.of(gallery)
    split = held_out_folds(syllabus.table)
    trials: list[Trial] = []
    staged: list[Trial] = []
    for fold in split.folds[::-1]:
        if len(trials) >= ENOUGH_QUESTIONS:
            break
        held_out = syllabus.table.index.isin(fold)
        rehearsal = rehearse(syllabus, held_out, progress, learn_held_out=False)
        staged += rehearsal.trials
        nobody = np.zeros(len(held_out), bool)
        stage = Stage(
            rehearsal.model,
            syllabus.writings,
            rehearsal.codes,
            syllabus.writers,
            ~held_out,
            nobody,
            ~nobody,
        )
        rows = np.flatnonzero(held_out)
        rows = rows[evenly(len(rows), MOST_QUESTIONS)].tolist()
        for done, row in enumerate(rows):
            if done % 100 == 0:
                progress("Searching for held-out samples", done, len(rows))
            trials += stage.ask([row], ordinary=True)
    if not trials:
        raise InputError(
            "Validation needs text by two or more writers, and one of them with two or more "
            "samples. Enrol more known writing."
        )
    table = pd.concat(_tables(syllabus, split, trials, staged), ignore_index=True)
    return Trials(table, split.by, len(syllabus.names))


def _tables(
    syllabus: Syllabus, split: Split, trials: Sequence[Trial], staged: Sequence[Trial]
) -> Iterator[pd.DataFrame]:
    """A writer's ratios come from a calibration in which none of their samples was questioned."""
    random, names = np.random.default_rng(0), np.array(syllabus.names, object)
    for group in range(_RATIO_GROUPS):
        own = [trial for trial in trials if trial.writer % _RATIO_GROUPS == group]
        if not own:
            continue
        strength = None
        if len(names) > FEWEST_OTHER_WRITERS:
            strength = Strength.fit([t for t in staged if t.writer % _RATIO_GROUPS != group], split)
        columns = [_columns(trial, strength, random) for trial in own]
        row, writer, claimed, score, ratio, rank, leader = map(
            np.concatenate, zip(*columns, strict=True)
        )
        genuine = writer == claimed
        yield pd.DataFrame(
            {
                "sample": syllabus.table.index[row],
                "writer": names[writer],
                "claimed": names[claimed],
                "truth": np.where(genuine, "genuine", "unrelated"),
                "score": score,
                "log10_lr": ratio,
                "log10_lr_simulation": np.nan,
                "rank": np.where(genuine, rank, np.nan),
                "leader": np.where(genuine, names[leader], None),
            }
        )


def _columns(
    trial: Trial, strength: Strength | None, random: np.random.Generator
) -> tuple[np.ndarray, ...]:
    places = np.append(0, 1 + random.permutation(len(trial.claimed) - 1)[:MOST_STRANGERS])
    scores = trial.searched[places]
    ratios = np.full(len(places), np.nan)
    if strength:
        covariates = conditions(trial.ink, trial.known_ink, trial.breadth)[places]
        ratios = strength.calibration.log10_lr(scores, covariates, same_device=trial.same_device)
    rank = np.count_nonzero(trial.searched >= scores[0])
    leader = trial.claimed[trial.searched.argmax()]
    return np.broadcast_arrays(
        trial.row, trial.writer, trial.claimed[places], scores, ratios, rank, leader
    )
