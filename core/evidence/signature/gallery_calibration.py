"""What a laboratory's own gallery adds to the shipped model."""

import numpy as np
import pandas as pd

from core.evaluation.metrics import roc_curve
from core.evaluation.splits import Split, held_out_folds
from core.evidence.calibration import Calibration
from core.evidence.method import Method
from core.evidence.signature.match import SignatureMatch
from core.evidence.signature.model import (
    ALTERNATIVES,
    ROC_POINTS,
    curve_to_arrays,
)
from core.evidence.system import EvidenceSystem
from core.evidence.trials import Effort, run_trials
from core.ink.gallery import Gallery
from core.ink.sample import Arrays, Floats
from core.matching.signature.parameters import (
    CALIBRATION_EFFORT,
    FEWEST_CALIBRATION_TRIALS,
    FEWEST_CALIBRATION_WRITERS,
    OWN_STRANGERS_SHARE,
)
from core.progress import Progress
from core.results import Alternative

_WRITERS, _QUESTIONED, _SIMULATIONS, _STRANGERS = CALIBRATION_EFFORT
_FITTING = Effort(
    writers=_WRITERS,
    questioned=_QUESTIONED,
    searches=1,
    simulations=_SIMULATIONS,
    strangers=_STRANGERS,
    listed=2,
)


def own_arrays(
    method: Method[SignatureMatch],
    shipped: Arrays,
    gallery: Gallery,
    embeddings: Floats,
    progress: Progress,
) -> Arrays:
    """Calibrations, curves and a threshold, as far as the gallery is large enough for them."""
    if gallery.table["writer"].nunique() < FEWEST_CALIBRATION_WRITERS:
        return {}
    split = held_out_folds(gallery.table)
    if not split.folds:
        return {}
    table = gallery.table.assign(population=False)
    held = table.index.isin(split.folds[0]) | table["simulation"].to_numpy(bool)
    rest, held_out = (Gallery(table[rows], gallery.load) for rows in (~held, held))
    system = EvidenceSystem.open(method, shipped, rest, embeddings[~held])
    trials = run_trials(
        system, rest.table["writer"].unique().tolist(), held_out, _FITTING, progress
    )
    arrays: Arrays = {}
    for name in ALTERNATIVES:
        if calibration := _calibrate(trials, name, split):
            genuine, other = (trials["score"][trials["truth"] == t] for t in ("genuine", name))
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
    if len(strangers) >= FEWEST_CALIBRATION_WRITERS:
        # Not from a fitted curve: these scores trail far downwards, which would inflate its spread.
        arrays["own threshold"] = np.array(strangers.quantile(1 - OWN_STRANGERS_SHARE))
    return arrays


def _calibrate(trials: pd.DataFrame, name: Alternative, split: Split) -> Calibration | None:
    """None where the trials are too few."""
    rows = trials[trials["truth"].isin(("genuine", name))]
    if name == "simulation":  # nearly every unrelated writer's ratio is withheld
        rows = rows.dropna(subset="unbounded simulation")
    genuine = rows["truth"] == "genuine"
    writers = min(rows["writer"][genuine].nunique(), rows["writer"][~genuine].nunique())
    counts = int(genuine.sum()), int((~genuine).sum())
    if writers < FEWEST_CALIBRATION_WRITERS or min(counts) < FEWEST_CALIBRATION_TRIALS:
        return None
    others = "simulations" if name == "simulation" else "comparisons with other writers"
    return Calibration.fit(
        rows["score"],
        genuine,
        alternative=name,
        population=(
            f"This gallery: {counts[0]:,} genuine signatures and {counts[1]:,} {others}, from "
            f"{writers:,} writers, held out by {split.by}."
        ),
        writers=writers,
        one_session=split.one_session,
    )
