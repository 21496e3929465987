"""The samples of a gallery that an experiment uses, and their features."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.errors import InputError
from core.evaluation.experiment.design import PROTOCOLS, Design
from core.features.sets import FEATURE_SETS
from core.ink.gallery import Gallery
from core.ink.sample import Floats
from core.progress import Progress, silent
from core.published.recipe import SetName

# An SVM's kernel grows with the square of the samples, and a confusion matrix with the writers'.
MOST_WRITERS = 200
MOST_SAMPLES = 4000
MOST_SAMPLES_BY_TEXT = 12_000
MOST_SIMULATIONS = 20
_LOADED_AT_ONCE = 100


@dataclass(frozen=True, eq=False)
class FeatureTable:
    table: pd.DataFrame
    """Rows of a gallery's table, by sample id, with each sample's length `unit`."""
    values: Floats
    """The features of each row."""

    @classmethod
    def measured(
        cls, gallery: Gallery, table: pd.DataFrame, features: SetName, progress: Progress = silent
    ) -> "FeatureTable":
        measure, rows, units = FEATURE_SETS[features].measure, [], []
        for start in range(0, len(table), _LOADED_AT_ONCE):
            progress("Measuring features", start, len(table))
            for sample in gallery.load(table.index[start : start + _LOADED_AT_ONCE].tolist()):
                rows.append(measure(sample))
                units.append(sample.unit)
        return cls(table.assign(unit=units), np.array(rows))


def at_most(table: pd.DataFrame, each: int) -> pd.DataFrame:
    """Up to `each` rows of every writer, drawn at random but always the same."""
    return table.sample(frac=1, random_state=0).groupby("writer").head(each).sort_index()


def choose_rows(table: pd.DataFrame, design: Design) -> pd.DataFrame:
    """The rows that suit the protocol, cut down to a size that any classifier can handle."""
    genuine, simulations = table[~table["simulation"]], table[table["simulation"]]
    if PROTOCOLS[design.protocol].needs_texts:
        genuine, simulations = _widely_written(genuine), simulations[:0]
    sizes = genuine.groupby("writer", sort=False).size().sample(frac=1, random_state=0)
    if len(sizes) < 2 or sizes.max() < 2:
        raise InputError("An experiment takes two writers or more, with several samples each.")
    sizes = sizes[:MOST_WRITERS]
    each = MOST_SAMPLES // len(sizes)
    if design.texts_picked or design.protocol == "per-text":
        # These compare text with text, so fewer writers do less harm than fewer copies.
        each = MOST_SAMPLES_BY_TEXT // 2
        sizes = sizes[sizes.clip(upper=each).cumsum() <= MOST_SAMPLES_BY_TEXT]
    genuine, simulations = (t[t["writer"].isin(sizes.index)] for t in (genuine, simulations))
    return pd.concat([at_most(genuine, each), at_most(simulations, MOST_SIMULATIONS)])


def _widely_written(table: pd.DataFrame) -> pd.DataFrame:
    """A text that few writers copied would look good merely for having few rivals."""
    copies = table[table["text"] != ""].groupby(["text", "writer"]).size()
    writers = (copies > 1).groupby("text").sum()
    texts = writers.index[(writers >= 2) & (writers >= 0.8 * writers.max())]
    if texts.empty:
        raise InputError(
            "This protocol takes a prescribed word or character that two writers or more have "
            "each written several times. State the text when you enrol them."
        )
    return table[table["text"].isin(texts)]
