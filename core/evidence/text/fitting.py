"""Fit a gallery of text: find its populations, and whiten and calibrate within each."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.evaluation.metrics import roc_curve
from core.evaluation.splits import held_out_folds
from core.evidence.text.calibration_trials import Trial, run_trials
from core.evidence.text.calibrator import Calibrator
from core.evidence.text.census import Census, WriterGroup
from core.evidence.text.model import Population, TextModel
from core.ink.gallery import Gallery
from core.ink.sample import Embeddings, Integers
from core.matching.text.parameters import FOLDS, MOST_FITTED_WRITERS
from core.matching.text.populations import RecordingProfile
from core.matching.text.templates import EmbeddedSamples, evenly
from core.matching.text.terms import TERMS
from core.matching.text.variation import Variation
from core.progress import Progress
from core.results import RocCurve

_EXPLAINED_TRIALS = 200


def fit(gallery: Gallery, embeddings: Embeddings, progress: Progress) -> TextModel:
    """`embeddings` has a row for each row of the gallery's table."""
    known = EmbeddedSamples.of_gallery(gallery, embeddings)
    folds = np.zeros(known.writers.max(initial=-1) + 1, np.int64)
    fitted = np.zeros(len(embeddings), bool)

    def deal(writers: Integers) -> Integers:
        """Deal a bounded choice of these writers into folds, and give their rows."""
        chosen = writers[evenly(len(writers), MOST_FITTED_WRITERS)]
        folds[chosen] = np.arange(len(chosen)) % FOLDS
        rows = np.flatnonzero(np.isin(known.writers, chosen))
        fitted[rows] = True
        return rows

    populations = []
    if len(folds):
        census = _settled_census(known)
        for group in sorted(census.fitted, key=lambda group: -len(group.writers)):
            rows, recorded = deal(group.writers), census.describe(group)
            table = gallery.table.iloc[rows].set_index(rows)
            populations.append(_population(known, table, folds, group, recorded, progress))
    if populations:
        general = populations[0].variation
    else:
        general = Variation.fit(known, deal(np.arange(len(folds))), folds, progress)
    ids = gallery.table.index.to_numpy(np.int64)[fitted]
    return TextModel(
        tuple(populations), general, ids, folds[known.writers[fitted]].astype(np.uint8)
    )


def _settled_census(known: EmbeddedSamples) -> Census:
    """One whose remaining writers hold no further population."""
    profiles: list[RecordingProfile] = []
    while True:
        census = Census(known, profiles)
        if not (more := [group.profile for group in census.others if group.is_population]):
            return census
        profiles = [*profiles, *more]


def _population(
    known: EmbeddedSamples,
    table: pd.DataFrame,
    folds: Integers,
    group: WriterGroup,
    recorded: str,
    progress: Progress,
) -> Population:
    """`table` has the population's part of the gallery, indexed by row."""
    rows, split = table.index.to_numpy(), held_out_folds(table)
    variation = Variation.fit(known, rows, folds, progress)
    trials = run_trials(variation, known, rows, folds, split.folds, progress)
    source = (
        f"Text by {len({trial.writer for trial in trials}):,} writers of this gallery who were "
        f"recorded alike, mostly in {recorded}. Their recordings agree in the traces that a device "
        "leaves, such as its rate and resolution, and in the general look of the script. Each test "
        f"held out a {split.by}, and was scored by a model that had not seen its writer."
    )
    ordinary = [trial for trial in trials if trial.ordinary]
    typical = [ordinary[at].values for at in evenly(len(ordinary), _EXPLAINED_TRIALS)]
    return Population(
        group.profile,
        variation,
        Calibrator.fit(trials, source, split),
        _roc(ordinary, source),
        np.array(typical, np.float32).reshape(-1, TERMS),
    )


def _roc(trials: Sequence[Trial], source: str) -> RocCurve | None:
    if not trials:
        return None
    return roc_curve(
        [trial.scores[0] for trial in trials],
        np.concatenate([trial.scores[1:] for trial in trials]),
        alternative="unrelated",
        source=source,
        writers=len({trial.writer for trial in trials}),
    )
