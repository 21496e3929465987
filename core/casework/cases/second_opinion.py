"""A second ranking of an examined item, by one of the published methods."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.casework.cases.items import engine_item
from core.casework.gallery.preparation import ready
from core.casework.workspace import Workspace
from core.errors import InputError
from core.evaluation.experiment.material import FeatureTable, at_most
from core.evaluation.parallel import workers
from core.evidence.explanation import contributions
from core.features.sets import FEATURE_SETS
from core.ink.gallery import Item
from core.ink.sample import Floats
from core.progress import Progress, silent
from core.published.model import Model, fit, usable
from core.published.recipe import SCORE_MEANINGS, Recipe, SetName
from core.records import Examination
from core.results import Candidate, Explanation

RECIPES: dict[SetName, Recipe] = {
    "kutzner": Recipe("kutzner", "fisher", "knn"),
    "hasan": Recipe("hasan", "none", "svm"),
}
MOST_WRITERS = 100
MOST_REFERENCES = 15
MOST_PARTS = 10
COALITIONS = 1000
_DEVICE_CHANNELS = {"pressure", "azimuth", "altitude"}


@dataclass(frozen=True, kw_only=True)
class SecondOpinion:
    candidates: tuple[Candidate, ...]
    """Best first."""
    explanation: Explanation
    """Of the first candidate's score."""
    score_meaning: str
    features_used: int
    notes: tuple[str, ...]


def second_opinion(
    workspace: Workspace, examination: Examination, method: SetName, progress: Progress = silent
) -> SecondOpinion:
    """Trained on the gallery as it stands. It is not frozen, and no report rests on it."""
    recipe, feature_set = RECIPES[method], FEATURE_SETS[method]
    item = engine_item(workspace, examination.item)
    gallery = ready(
        workspace, examination.kind, case=examination.item.case, progress=progress
    ).gallery
    rows, notes = _references(gallery.table, examination, item)
    known = FeatureTable.measured(gallery, rows, method, progress)

    parts = [part.sample for part in item.parts[:MOST_PARTS]]
    if len(item.parts) > MOST_PARTS:
        notes.append(f"Only the first {MOST_PARTS} of the item's samples were used.")
    questioned = np.array([feature_set.measure(part) for part in parts])
    left_out = np.isnan(questioned).any(axis=0)
    if examination.comparison.same_device is False:
        left_out |= [bool(_DEVICE_CHANNELS.intersection(f.channels)) for f in feature_set.features]
        notes.append("The devices differ, so pressure and pen angles were left out.")
    units = [*known.table["unit"], *(part.unit for part in parts)]
    if len(set(units)) > 1:
        notes.append("The samples do not share a length unit, so sizes and speeds were left out.")
    values = np.where(left_out, np.nan, usable(recipe, known.values, units))
    if all(part.is_dot for part in parts) or np.isnan(values).all():
        raise InputError("This method has no feature that it can compare on both sides.")

    progress("Training the classifier", 0, 1)
    writers, codes = pd.factorize(rows["writer"])
    with workers():
        model = fit(recipe, values, writers)
    scores = model.class_scores(questioned).mean(axis=0)
    background = set(rows["writer"][rows["population"]])
    ranked = [at for at in np.argsort(-scores, kind="stable") if codes[at] not in background]
    if not ranked:
        raise InputError("Only population writers are left, and they are never candidates.")
    progress("Explaining its choice", 0, 1)
    return SecondOpinion(
        candidates=tuple(Candidate(codes[at], float(scores[at])) for at in ranked),
        explanation=_explain(model, method, questioned, ranked[0], float(scores[ranked[0]])),
        score_meaning=SCORE_MEANINGS[recipe.classifier],
        features_used=len(model.columns),
        notes=tuple(notes),
    )


def _references(
    table: pd.DataFrame, examination: Examination, item: Item
) -> tuple[pd.DataFrame, list[str]]:
    """A bounded part of the gallery that holds the default engine's leaders."""
    unused = item.excluded | {
        held.sample for held in examination.comparison.held_out if held.misfit
    }
    is_copy = table["sha256"].isin([part.sha256 for part in examination.item.parts])
    table = table[~(table["simulation"] | is_copy | table.index.isin(unused))]
    leaders, notes = [candidate.writer for candidate in examination.candidates], []

    texts = {part.details.text for part in item.parts}
    same_text = table[table["text"].isin(texts)]
    copied_by = set(same_text["writer"])
    if "" not in texts and len(copied_by) > 1 and copied_by.issuperset(leaders):
        table = same_text
        notes.append("It learned from known copies of the same text only.")

    writers = table.drop_duplicates("writer").sample(frac=1, random_state=0)
    if len(writers) < 2:
        raise InputError("The published methods choose among writers, so they need at least two.")
    if len(writers) > MOST_WRITERS:
        preferred = writers.assign(other=~writers["writer"].isin(leaders))
        kept = preferred.sort_values(["other", "population"], kind="stable")[:MOST_WRITERS]
        table = table[table["writer"].isin(kept["writer"])]
        notes.append(
            f"It chose among {MOST_WRITERS} of the {len(writers):,} writers: the default engine's "
            "leaders and others drawn at random. So it is no independent search of the gallery."
        )
    return at_most(table, MOST_REFERENCES), notes


def _explain(
    model: Model, method: SetName, questioned: Floats, position: int, score: float
) -> Explanation:
    base, shares = model.shap_values(questioned, position, COALITIONS)
    used = [FEATURE_SETS[method].features[column] for column in model.columns]
    return Explanation(
        score=score,
        base=base,
        base_meaning="The mean score of a few gallery samples, drawn at random, for this writer",
        contributions=contributions(
            [feature.label for feature in used],
            shares.mean(axis=0)[model.columns],
            {feature.label: feature.meaning for feature in used},
        ),
    )
