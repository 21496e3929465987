"""Running an experiment. Whatever is learned or chosen is learned from training samples alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np
import pandas as pd

from core.evaluation.experiment.claims import assess_claims
from core.evaluation.experiment.design import Design
from core.evaluation.experiment.findings import FeatureStudy
from core.evaluation.experiment.material import FeatureTable
from core.evaluation.experiment.protocols import Task, tasks
from core.evaluation.experiment.result import Accuracy, Claims, Result
from core.evaluation.metrics import Rate
from core.evaluation.resampling import estimate_rate
from core.features.sets import FEATURE_SETS
from core.ink.sample import Floats, Integers
from core.progress import Progress, silent
from core.published.folds import DealtKFold
from core.published.model import fit, standardiser, usable
from core.published.svm import OneVsAllSvm
from core.results import Alternative

Engine = Callable[[Sequence[int], Sequence[Sequence[int]], Progress], Sequence[str | None]]
"""Given the ids of known samples and of each item's samples, names each item's writer."""

_ALTERNATIVES: tuple[Alternative, ...] = ("simulation", "unrelated")


def run_experiment(
    material: FeatureTable,
    design: Design,
    *,
    engine: Engine | None = None,
    study_features: bool = True,
    progress: Progress = silent,
) -> Result:
    run = _Run(material, design)
    genuine = run.table[~run.table["simulation"]]
    planned = tasks(design, genuine, partial(run.rank_texts, progress=progress))
    study = FeatureStudy(design.recipe, len(planned)) if study_features else None
    for done, task in enumerate(planned):
        progress("Training and testing", done, len(planned))
        run.perform(task, study, partial(_within, progress, f"Fit {done + 1} of {len(planned)}"))
    tested = pd.concat(run.answers)
    texts = tested.groupby("text", sort=False) if design.protocol == "per-text" else ()
    by_text = {text: _accuracy(rows) for text, rows in texts}
    picked = Counter(text for task in planned for text in task.texts if design.texts_picked)
    pairs = tested.groupby(["writer", "named"]).size()
    return Result(
        design=design,
        writers=tuple(run.codes),
        samples=len(genuine),
        rounds=len({task.round for task in planned}),
        accuracy=_accuracy(tested),
        engine_accuracy=engine and _accuracy(pd.concat(run.ask(engine, planned, progress))),
        confusion=tuple((int(a), int(b), int(count)) for (a, b), count in pairs.items()),
        claims=tuple(filter(None, map(run.claims, _ALTERNATIVES))),
        by_text=dict(sorted(by_text.items(), key=lambda entry: -entry[1].share.value)),
        picked_texts=dict(picked.most_common()),
        svm_settings=dict(run.svm_settings.most_common()),
        features_used=float(np.mean(run.features_used)),
        findings=study.findings(run.values[genuine.index]) if study else None,
        notes=tuple(run.notes()),
    )


def _within(progress: Progress, stage: str, step: str, done: int, total: int) -> None:
    progress(f"{stage}. {step}", done, total)


def _accuracy(answers: pd.DataFrame) -> Accuracy:
    correct = (answers["writer"] == answers["named"]).to_numpy()
    return Accuracy(Rate.of(correct), estimate_rate(correct, answers["writer"].to_numpy()))


class _Run:
    """Numbers samples by their row, and writers by their place in `codes`."""

    def __init__(self, material: FeatureTable, design: Design) -> None:
        self.recipe, self.ids = design.recipe, material.table.index.to_numpy()
        self.writers, self.codes = pd.factorize(material.table["writer"])
        self.table = material.table.assign(writer=self.writers).reset_index(drop=True)
        self.values = usable(design.recipe, material.values, material.table["unit"].tolist())
        self.answers: list[pd.DataFrame] = []
        self.scores: dict[str, dict[int, list[Floats]]] = defaultdict(lambda: defaultdict(list))
        self.features_used: list[int] = []
        self.measured: set[int] = set()
        self.svm_settings: Counter[str] = Counter()
        self.guessed = False

    def rank_texts(self, train: pd.DataFrame, progress: Progress) -> list[str]:
        """By the accuracy of an untuned SVM, in a cross-validation within the training rows."""
        accuracies: dict[str, float] = {}
        by_text = train.groupby("text", sort=False)
        for text, rows in by_text:
            progress("Finding the most telling texts", len(accuracies), len(by_text))
            scale = standardiser(self.recipe, self.values.shape[1])
            values, writers = scale.fit_transform(self.values[rows.index]), self.writers[rows.index]
            scores = [
                OneVsAllSvm().accuracy_on_split(values, writers, *split)
                for split in DealtKFold(4).split(values, writers)
            ]
            accuracies[text] = float(np.mean(scores or [0]))
        return sorted(accuracies, key=lambda text: -accuracies[text])

    def perform(self, task: Task, study: FeatureStudy | None, progress: Progress) -> None:
        (train, known), (test, true) = self._items(task.train), self._items(task.test)
        model = fit(self.recipe, train, known, progress)
        classes = np.unique(known)
        named = classes[model.class_scores(test).argmax(axis=1)]
        text = "".join(task.texts)
        self.answers.append(pd.DataFrame({"writer": true, "named": named, "text": text}))

        scores, is_own = model.claim_scores(test), true[:, None] == classes
        imitations = self.table.index[self.table["simulation"] & np.isin(self.writers, classes)]
        imitated = np.empty(0)
        if len(imitations):
            is_victim = self.writers[imitations, None] == classes
            imitated = model.claim_scores(self.values[imitations])[is_victim]
        sides = {"genuine": scores[is_own], "unrelated": scores[~is_own], "simulation": imitated}
        for truth, side in sides.items():
            self.scores[truth][task.round].append(side)

        self.features_used.append(len(model.columns))
        self.measured.update(model.pipeline["scale"].columns_ % self.values.shape[1])
        if self.recipe.classifier == "svm":
            self.svm_settings[model.pipeline["classify"].svm_.description()] += 1
        if self.recipe.classifier == "bayes-net":
            self.guessed |= model.pipeline["classify"].sizes_.max() == 1
        if study:
            study.add(model, train, known, test, is_own.argmax(axis=1))

    def claims(self, alternative: Alternative) -> Claims | None:
        genuine, other = (
            {number: np.concatenate(parts) for number, parts in self.scores[truth].items()}
            for truth in ("genuine", alternative)
        )
        return assess_claims(genuine, other, alternative, len(self.codes))

    def ask(
        self, engine: Engine, planned: list[Task], progress: Progress
    ) -> Iterator[pd.DataFrame]:
        """The engine is fitted once a round, on all of that round's training samples."""
        rounds = [list(same) for _, same in groupby(planned, lambda task: task.round)]
        for done, same in enumerate(rounds):
            report = partial(
                _within, progress, f"Default engine, round {done + 1} of {len(rounds)}"
            )
            known = np.unique(np.concatenate([task.train.ravel() for task in same]))
            items = np.concatenate([task.test for task in same])
            named = engine(self.ids[known].tolist(), self.ids[items].tolist(), report)
            true = self.writers[items[:, 0]]
            yield pd.DataFrame({"writer": true, "named": self.codes.get_indexer(named)})

    def notes(self) -> Iterator[str]:
        feature_set = FEATURE_SETS[self.recipe.features]
        asked = sum(group in (self.recipe.groups or (group,)) for group in feature_set.groups)
        if self.table["unit"].nunique() > 1:
            yield "The samples do not share a length unit, so sizes and speeds were left out."
        if self.guessed:
            yield "The Bayes net found too few samples to divide any feature, so it had to guess."
        if len(self.measured) < asked:
            yield (
                f"{len(self.measured)} of the {asked} features could be used. The others are "
                "missing from over a tenth of the samples, or are the same in all."
            )

    def _items(self, rows: Integers) -> tuple[Floats, Integers]:
        return self.values[rows].reshape(len(rows), -1), self.writers[rows[:, 0]]
