"""Fit the model of a gallery's text with its calibration, and keep both as arrays."""

from dataclasses import dataclass, fields

import numpy as np

from core.evaluation.metrics import roc_curve
from core.evaluation.splits import Split, held_out_folds
from core.evidence.text.rehearsal import Trial, rehearse
from core.evidence.text.strength import Strength, population
from core.evidence.text.syllabus import Syllabus, evenly
from core.ink.gallery import Gallery
from core.ink.sample import Arrays, Floats
from core.matching.text.model import StyleModel
from core.matching.text.terms import TERMS
from core.matching.text.training import in_threads
from core.progress import Progress
from core.results import RocCurve

_SAMPLES_AT_ONCE = 250
_EXPLAINED_TRIALS = 200


@dataclass(frozen=True, eq=False)
class TextModel:
    style: StyleModel
    strength: Strength | None
    roc: RocCurve | None
    typical_values: Floats
    """What each term added to the true writer's score, in some held-out trials."""

    def to_arrays(self) -> Arrays:
        arrays = self.style.to_arrays() | {"typical_values": self.typical_values}
        if self.strength:
            arrays |= self.strength.to_arrays()
        if self.roc:
            arrays |= {
                f"roc.{f.name}": np.array(getattr(self.roc, f.name)) for f in fields(RocCurve)
            }
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "TextModel":
        roc = None
        if "roc.source" in arrays:
            stored = {f.name: arrays[f"roc.{f.name}"] for f in fields(RocCurve)}
            plain = {n: tuple(a.tolist()) if a.ndim else a.item() for n, a in stored.items()}
            roc = RocCurve(**plain)  # type: ignore[arg-type]
        style = StyleModel.from_arrays(arrays)
        return cls(style, Strength.from_arrays(arrays), roc, arrays["typical_values"])


def fit(gallery: Gallery, progress: Progress) -> tuple[TextModel, Floats]:
    """The model, and a code for each row of the gallery."""
    syllabus = Syllabus.of(gallery)
    split = held_out_folds(syllabus.table)
    held_out = syllabus.table.index.isin(_latest_fold(split))
    rehearsal = rehearse(syllabus, held_out, progress)
    ordinary = [trial for trial in rehearsal.trials if trial.ordinary]
    typical = [ordinary[index].values for index in evenly(len(ordinary), _EXPLAINED_TRIALS)]
    model = TextModel(
        rehearsal.model,
        Strength.fit(rehearsal.trials, split),
        _roc(ordinary, split),
        np.array(typical, np.float32).reshape(-1, TERMS),
    )

    codes = np.empty((len(gallery.table), model.style.width), np.float32)
    learned = gallery.table.index.isin(syllabus.table.index)
    codes[learned] = rehearsal.codes
    rest = np.flatnonzero(~learned)
    batches = [rest[at : at + _SAMPLES_AT_ONCE] for at in range(0, len(rest), _SAMPLES_AT_ONCE)]

    def encode(rows: np.ndarray) -> int:
        codes[rows] = model.style.encode(gallery.load(gallery.table.index[rows].tolist()))
        return len(rows)

    done = 0
    for count in in_threads(encode, batches):
        done += count
        progress("Encoding the known text", done, len(rest))
    return model, codes


def _latest_fold(split: Split) -> list[int]:
    """The last fold that most writers have a part in: their later writing, as in casework."""
    full = [fold for fold in split.folds if 3 * len(fold) >= 2 * max(map(len, split.folds))]
    return full[-1].tolist() if full else []


def _roc(trials: list[Trial], split: Split) -> RocCurve | None:
    if not trials:
        return None
    writers = len({trial.writer for trial in trials})
    return roc_curve(
        [trial.scores[0] for trial in trials],
        np.concatenate([trial.scores[1:] for trial in trials]),
        alternative="unrelated",
        source=population(writers, split),
        writers=writers,
    )
