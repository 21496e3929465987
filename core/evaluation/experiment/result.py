"""What an experiment found. Plain data, stored as JSON, in which writers appear as codes."""

from dataclasses import dataclass, replace

from core.evaluation.experiment.design import PROTOCOLS, Design
from core.evaluation.metrics import Rate, percent
from core.evaluation.resampling import Estimate
from core.features.sets import FEATURE_SETS
from core.published.recipe import CLASSIFIER_TITLES, SELECTOR_TITLES
from core.results import Contribution, RocCurve


@dataclass(frozen=True)
class Accuracy:
    correct: Rate
    share: Estimate
    """With its interval from resampling writers."""

    def __str__(self) -> str:
        return f"{self.correct}, 95% interval {self.share.interval(percent)}"


@dataclass(frozen=True, kw_only=True)
class Claims:
    """Verification against one kind of impostor."""

    curve: RocCurve
    """Of all rounds together."""
    false_accept: tuple[float, ...]
    """The rates at which the rounds' own curves were read, for the three fields below."""
    mean: tuple[float, ...]
    least: tuple[float, ...]
    most: tuple[float, ...]

    def operating_point(self, false_accept: float) -> tuple[float, float, float] | None:
        """The threshold that accepts most genuine claims within this rate, and its two rates."""
        curve = self.curve
        points = zip(curve.thresholds, curve.false_accept, curve.true_accept, strict=True)
        allowed = (point for point in points if point[1] <= false_accept)
        return max(allowed, key=lambda point: point[2], default=None)


@dataclass(frozen=True)
class RankedFeature:
    label: str
    score: float
    """Its mean over the training sets."""
    selected: float
    """The share of training sets in which it was kept."""


@dataclass(frozen=True, kw_only=True)
class FeatureFindings:
    """What the fitted models say about the features."""

    ranked_by: str
    ranking: tuple[RankedFeature, ...]
    """Best first."""
    correlations: tuple[tuple[float, ...], ...]
    """In the order of `ranking`."""
    selection_curves: tuple[tuple[float, ...], ...]
    """For each run of SFFS, its inner accuracy with one feature, with two, and so on."""
    importance: tuple[Contribution, ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    design: Design
    writers: tuple[str, ...]
    samples: int
    rounds: int
    accuracy: Accuracy
    engine_accuracy: Accuracy | None
    """Of the default engine, trained and tested on the same samples."""
    confusion: tuple[tuple[int, int, int], ...]
    """True writer, named writer and count, with writers by their place in `writers`."""
    claims: tuple[Claims, ...]
    """Against simulations first, where there are any."""
    by_text: dict[str, Accuracy]
    """Best first."""
    picked_texts: dict[str, int]
    """In how many rounds each was picked."""
    svm_settings: dict[str, int]
    """How often the grid search chose each."""
    features_used: float
    """The mean over the fits."""
    findings: FeatureFindings | None
    notes: tuple[str, ...]

    @property
    def title(self) -> str:
        recipe = self.design.recipe
        groups = f" ({', '.join(recipe.groups)})" if recipe.groups else ""
        picked = f" ({self.design.texts_picked})" if self.design.texts_picked else ""
        return " · ".join(
            (
                FEATURE_SETS[recipe.features].title + groups,
                SELECTOR_TITLES[recipe.selector],
                CLASSIFIER_TITLES[recipe.classifier],
                PROTOCOLS[self.design.protocol].title + picked,
            )
        )

    @property
    def summary(self) -> str:
        summary = (
            f"{self.samples:,} samples by {len(self.writers):,} writers. "
            f"The classifier used about {self.features_used:.0f} features."
        )
        if self.picked_texts:
            summary += f" Texts picked: {', '.join(self.picked_texts)}."
        if self.svm_settings:
            summary += f" The grid search most often chose: {next(iter(self.svm_settings))}."
        return summary


def in_words(findings: FeatureFindings, feature_set: str) -> FeatureFindings:
    """With its meaning before each label that is only a paper's code, such as STAT_MAX_VX."""
    worded = {
        feature.label: f"{feature.meaning.rstrip('.')} ({feature.label})"
        for feature in FEATURE_SETS[feature_set].features
        if "_" in feature.label
    }
    return replace(
        findings,
        ranking=tuple(replace(f, label=worded.get(f.label, f.label)) for f in findings.ranking),
        importance=tuple(
            replace(f, label=worded.get(f.label, f.label)) for f in findings.importance
        ),
    )
