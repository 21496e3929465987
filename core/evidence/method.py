"""What casework asks of the method for one kind of writing: signatures, or text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import pandas as pd
from numpy.typing import NDArray

from core.ink.details import Writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Floats
from core.progress import Progress
from core.results import Candidate, Comparison, Contribution, Explanation, RocCurve

Arrays = dict[str, NDArray[Any]]
"""Stored without pickling, so numbers and fixed-width strings only. Holds no handwriting."""


@dataclass(frozen=True, eq=False)
class Finding:
    candidates: tuple[Candidate, ...]
    """Best first. For a claim, the claimed writer alone. Empty where no score can be computed."""
    comparison: Comparison
    """With the first candidate."""
    background: Arrays
    """The few statistics of the other writers that `Method.compare` needs to repeat it."""


@dataclass(frozen=True, eq=False)
class Trials:
    """Scores of gallery samples that neither the model nor the references had seen."""

    table: pd.DataFrame
    """One row a comparison. `sample`: the id of the sample treated as questioned. `writer`: its
    writer, or the one it imitates. `claimed`: whom it was compared with. `truth`: "genuine",
    "unrelated" or "simulation". `score`. `log10_lr`, against an unrelated writer, and
    `log10_lr_simulation`: NaN where withheld. On genuine rows, `rank` is the writer's place and
    `leader` the writer who came first.
    """
    split: str
    """What was kept apart: "session", "document" or "sample"."""
    writers_searched: int


@dataclass(frozen=True)
class WriterProfile:
    fit: dict[int, float]
    """Each sample's score against the writer's other samples."""
    outliers: tuple[int, ...]
    similar: tuple[Candidate, ...]


class Searcher(Protocol):
    """A model and a gallery made ready for questions. Safe to share between threads."""

    def get_ready(self) -> None:
        """Do now what a first search would otherwise wait for."""

    def search(self, items: Sequence[Item], top: int) -> Iterator[Finding]: ...

    def verify(self, item: Item, writer: str) -> Finding: ...

    def pair(self, first: Item, second: Item) -> Comparison:
        """Weigh whether two questioned items have one author."""

    def roc_curves(self, background: Arrays | None = None) -> tuple[RocCurve, ...]:
        """Those that suit a finding, or else the gallery. The headline first, if any. Quick."""

    def importance(self) -> tuple[Contribution, ...]:
        """Mean absolute SHAP values over the gallery, largest first."""

    def trials(self, progress: Progress) -> Trials: ...

    def profile(self, writer: str) -> WriterProfile: ...

    def writer_vectors(self) -> tuple[list[str], Floats]:
        """A point for each writer, near those who write alike."""


class Method(Protocol):
    version: int
    """Raised whenever stored models or codes no longer suit the method, which forces a refit."""

    def fit(self, gallery: Gallery, progress: Progress) -> tuple[Arrays, Floats]:
        """The model with its calibration, and a float32 code for each row of the gallery."""

    def is_outgrown(self, model: Arrays, gallery: Gallery) -> bool:
        """Whether the gallery needs a refit, however little of it has changed."""

    def encode(self, model: Arrays, writings: Sequence[Writing]) -> Floats:
        """Codes for samples enrolled after the fit."""

    def open(self, model: Arrays, gallery: Gallery, codes: Floats) -> Searcher: ...

    def compare(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> Comparison:
        """Repeat a finding's comparison without the gallery, from all of its writer's samples."""

    def explain(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> Explanation: ...
