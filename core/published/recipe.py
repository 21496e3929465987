"""The choices that make up a published method. Quick to import, for menus and options."""

from dataclasses import dataclass
from typing import Literal

SetName = Literal["kutzner", "hasan", "examiner"]
SelectorName = Literal["none", "fisher", "info-gain", "sffs"]
ClassifierName = Literal["knn", "naive-bayes", "bayes-net", "combination", "svm"]

SELECTOR_TITLES: dict[SelectorName, str] = {
    "none": "No selection",
    "fisher": "Fisher score and correlation",
    "info-gain": "Information gain",
    "sffs": "Floating selection (SFFS)",
}
CLASSIFIER_TITLES: dict[ClassifierName, str] = {
    "knn": "Nearest neighbour",
    "naive-bayes": "Naive Bayes",
    "bayes-net": "Bayes net",
    "combination": "All three combined",
    "svm": "SVM with grid search",
}
SCORE_MEANINGS: dict[ClassifierName, str] = {
    "knn": "minus the distance to the writer's nearest sample",
    "naive-bayes": "the log odds of the writer's class",
    "bayes-net": "the log odds of the writer's class",
    "combination": "the writer's share of the three votes",
    "svm": "the decision value of the writer's SVM",
}
CLAIM_MEANINGS: dict[ClassifierName, str] = SCORE_MEANINGS | {
    "knn": "minus the distance to the writer's centroid",
    "combination": "closeness to the writer's centroid, less 1 where naive Bayes refuses",
}


@dataclass(frozen=True)
class Recipe:
    features: SetName = "kutzner"
    selector: SelectorName = "fisher"
    classifier: ClassifierName = "knn"
    groups: tuple[str, ...] = ()
    """The groups of features to use; empty for all."""
