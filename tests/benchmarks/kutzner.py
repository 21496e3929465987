"""Kutzner et al. 2019, Tables 2 to 17 and the ROC analysis, with the clock-only control."""

from functools import cache
from itertools import product

import numpy as np

from core.evaluation.experiment.design import Design
from core.evaluation.experiment.material import FeatureTable
from core.features.sets import FEATURE_SETS
from core.published.recipe import CLASSIFIER_TITLES, Recipe
from tests.benchmarks.markdown import print_table
from tests.benchmarks.published_material import gallery_of, measured, result_of, top_1

CLASSIFIERS = ("bayes-net", "naive-bayes", "knn", "combination")
PROTOCOLS = ("ten-fold", "hold-out")
ROWS = {
    "Geometrical": ("none", ("geometrical",)),
    "Statistical": ("none", ("statistical",)),
    "Temporal": ("none", ("temporal",)),
    "All 67": ("none", ()),
    "Fisher score": ("fisher", ()),
    "Information gain": ("info-gain", ()),
}
# The paper's per cents for Bayes net, naive Bayes and 1-NN: 10-fold, then hold-out.
PASSWORDS = {
    "Geometrical": (66.55, 81.23, 73.25, 57.32, 78.39, 69.34),
    "Statistical": (80.23, 83.52, 91.15, 72.29, 80.19, 90.41),
    "Temporal": (58.31, 69.13, 72.24, 36.04, 65.44, 69.02),
    "All 67": (89.83, 89.15, 93.62, 85.04, 85.67, 92.00),
    "Fisher score": (88.47, 89.68, 95.38, 85.46, 89.36, 94.42),
    "Information gain": (86.89, 87.86, 92.55, 82.61, 86.09, 91.68),
}
IAM = {
    "Geometrical": (17.8, 54.62, 34.10, 9.81, 34.53, 28.11),
    "Statistical": (16.54, 35.32, 10.06, 10.75, 20.38, 10.38),
    "Temporal": (95.84, 96.15, 58.21, 89.43, 90.94, 48.87),
    "All 67": (98.65, 93.53, 36.03, 94.53, 80.57, 31.70),
    "Fisher score": (98.65, 96.92, 64.42, 94.53, 85.85, 59.10),
    "Information gain": (98.65, 98.34, 87.44, 94.53, 93.40, 82.26),
}
TIMES_AT_WHICH = [number - 1 for number in (54, *range(56, 64))]
TITLES = [CLASSIFIER_TITLES[name] for name in CLASSIFIERS]


@cache
def result(material, row, classifier, protocol="ten-fold"):
    selector, groups = ROWS[row]
    return result_of(material, Design(Recipe("kutzner", selector, classifier, groups), protocol))


def identification(title, material, paper):
    def cells(row, protocol):
        published = paper[row][3 * PROTOCOLS.index(protocol) :][:3]
        ours = [top_1(result(material, row, name, protocol)) for name in CLASSIFIERS]
        beside = [f"{our} ({their:g})" for our, their in zip(ours, published, strict=False)]
        return row, protocol.replace("ten", "10"), *beside, ours[-1]

    rows = (cells(row, protocol) for protocol, row in product(PROTOCOLS, ROWS))
    print_table(f"{title}: top-1, % (the paper's)", ["Features", "Protocol", *TITLES], rows)


def verification(material):
    def cells(classifier):
        claims = result(material, "Fisher score", classifier).claims[0]
        at = claims.false_accept.index(0.1)
        mean, least, most = (100 * rates[at] for rates in (claims.mean, claims.least, claims.most))
        error = 100 * claims.curve.equal_error_rate
        return (
            CLASSIFIER_TITLES[classifier],
            f"{error:.1f}",
            f"{mean:.1f} ({least:.0f} to {most:.0f})",
        )

    header = ["Classifier", "Equal error rate, %", "Genuine accepted at 10% of simulations, %"]
    print_table("SVC2004 simulations, Fisher score, 10-fold", header, map(cells, CLASSIFIERS))


def clock_control(material, gallery):
    """Puts back the clock that the product takes out."""
    clock = np.array([sample.clock_start for sample in gallery.load(gallery.table.index)])
    stored = material.values.copy()
    stored[:, TIMES_AT_WHICH] += clock[:, None]
    alone = np.full_like(stored, np.nan)
    alone[:, FEATURE_SETS["kutzner"].names.index("TEMP_TIME_MIN_X")] = clock
    stored, alone = (FeatureTable(material.table, values) for values in (stored, alone))
    controls = {
        "The first time stamp, and nothing else": (alone, "Temporal"),
        "Temporal features, times as stored": (stored, "Temporal"),
        "All 67, times as stored": (stored, "All 67"),
        "Information gain, times as stored": (stored, "Information gain"),
    }
    rows = (
        (title, *(top_1(result(*control, name)) for name in CLASSIFIERS[:3]))
        for title, control in controls.items()
    )
    print_table("IAM pages with the clock, 10-fold: top-1, %", ["Features", *TITLES[:3]], rows)


def main():
    signatures = measured(gallery_of("svc2004-task2"), "kutzner")
    identification("SVC2004 task 2, in place of the passwords", signatures, PASSWORDS)
    verification(signatures)
    gallery = gallery_of("iam-pages")
    pages = measured(gallery, "kutzner")
    identification("IAM pages", pages, IAM)
    clock_control(pages, gallery)


if __name__ == "__main__":
    main()
