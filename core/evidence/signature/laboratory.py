"""What a laboratory's own gallery adds to the shipped model, and how well the whole does on it."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from core.errors import InputError
from core.evaluation.metrics import roc_curve
from core.evaluation.splits import Split, held_out_folds
from core.evidence.calibration import Calibration
from core.evidence.method import Arrays, Trials
from core.evidence.signature.model import (
    ABSENT_NAMED,
    ALTERNATIVES,
    ROC_POINTS,
    Model,
    curve_to_arrays,
)
from core.evidence.signature.trials import Effort, run_trials
from core.ink.gallery import Gallery
from core.ink.sample import Floats
from core.progress import Progress
from core.results import Alternative

FEWEST_WRITERS = 20
FEWEST_TRIALS = 50
"""Of each kind, before the gallery's calibration replaces the shipped one."""
_FITTING = Effort(writers=100, questioned=300, searches=1, simulations=8, strangers=3)
_VALIDATION_QUESTIONS, _VALIDATION_WRITERS = 800, 150
_CALIBRATION_FOLDS = 4
_RATIO_COLUMNS = {"unrelated": "log10_lr", "simulation": "log10_lr_simulation"}


def own_arrays(shipped: Model, gallery: Gallery, codes: Floats, progress: Progress) -> Arrays:
    """Calibrations, curves and a threshold, as far as the gallery is large enough for them."""
    if gallery.table["writer"].nunique() < FEWEST_WRITERS:
        return {}
    split = held_out_folds(gallery.table)
    trials = run_trials(shipped, gallery, codes, split.folds[:1], _FITTING, progress)
    arrays: Arrays = {}
    for name in ALTERNATIVES:
        if calibration := _calibrate(trials, name, split):
            given = trials.dropna(subset=f"unbounded {name}")
            genuine, other = (given["score"][given["truth"] == t] for t in ("genuine", name))
            curve = roc_curve(
                genuine,
                other,
                alternative=name,
                source=calibration.population,
                writers=calibration.writers,
                points=ROC_POINTS,
            )
            arrays |= calibration.to_arrays(f"own {name}")
            arrays |= curve_to_arrays(curve, f"own {name} curve")
    strangers = trials["best stranger"].dropna()
    if len(strangers) >= FEWEST_WRITERS:
        # From quartiles, so that one person enrolled twice does not raise it for everyone.
        lower, median, upper = strangers.quantile([0.25, 0.5, 0.75])
        normal = NormalDist()
        spread = (upper - lower) / (2 * normal.inv_cdf(0.75))
        arrays["own resemblance"] = np.array(median + spread * normal.inv_cdf(1 - ABSENT_NAMED))
    return arrays


def validate(model: Model, gallery: Gallery, codes: Floats, progress: Progress) -> Trials:
    split = held_out_folds(gallery.table)
    if not split.folds:
        raise InputError("No writer has two signatures to try against each other. Enrol more.")
    questions = _VALIDATION_QUESTIONS // len(split.folds)
    effort = Effort(_VALIDATION_WRITERS, questions, questions, simulations=20, strangers=12)
    trials = run_trials(model, gallery, codes, split.folds, effort, progress)
    if trials.empty:
        raise InputError("Every held-out signature is a dot, too long, or a copy. Enrol more.")
    for name in ALTERNATIVES:
        ratios = _cross_calibrated(trials, name, split) if name in model.own else None
        trials[_RATIO_COLUMNS[name]] = trials[f"shipped {name}"] if ratios is None else ratios
    kept = ["sample", "writer", "claimed", "truth", "score", *_RATIO_COLUMNS.values()]
    known = gallery.table[~gallery.table["simulation"].astype(bool)]
    return Trials(trials[[*kept, "rank", "leader"]], split.by, known["writer"].nunique())


def _calibrate(
    trials: pd.DataFrame, name: Alternative, split: Split, share: float = 1.0
) -> Calibration | None:
    """None where the trials are too few, given that they are `share` of the gallery's."""
    rows = trials[trials["truth"].isin(("genuine", name))].dropna(subset=f"unbounded {name}")
    genuine = rows["truth"] == "genuine"
    writers = min(rows["writer"][genuine].nunique(), rows["writer"][~genuine].nunique())
    counts = int(genuine.sum()), int((~genuine).sum())
    if writers < share * FEWEST_WRITERS or min(counts) < share * FEWEST_TRIALS:
        return None
    others = "simulations" if name == "simulation" else "comparisons with other writers"
    return Calibration.fit(
        rows[f"unbounded {name}"],
        genuine,
        alternative=name,
        population=(
            f"This gallery: {counts[0]:,} genuine signatures and {counts[1]:,} {others}, from "
            f"{writers:,} writers, held out by {split.by}."
        ),
        writers=writers,
        one_session=split.one_session,
    )


def _cross_calibrated(trials: pd.DataFrame, name: Alternative, split: Split) -> pd.Series:
    """Each writer's ratios, from a calibration on the other writers' trials."""
    writers = pd.unique(pd.concat([trials["writer"], trials["claimed"]]))
    fold = {writer: at % _CALIBRATION_FOLDS for at, writer in enumerate(writers)}
    questioned, claimed = trials["writer"].map(fold), trials["claimed"].map(fold)
    ratios = trials[f"shipped {name}"].astype(float)
    for number in range(_CALIBRATION_FOLDS):
        unseen = trials[(questioned != number) & (claimed != number)]
        if calibration := _calibrate(unseen, name, split, share=0.5):
            for same in (True, False):
                rows = (questioned == number) & (trials["same_device"] == same) & ratios.notna()
                unbounded = trials.loc[rows, f"unbounded {name}"]
                ratios[rows] = calibration.log10_lr(unbounded, same_device=same)
    return ratios
