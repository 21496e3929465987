"""What a kind of writing, signatures or text, supplies to the evidence system."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from core.evidence.calibration import Calibration
from core.ink.details import Kind, Writing
from core.ink.gallery import Gallery, Item, References
from core.ink.sample import Arrays, Embeddings, Floats, Integers, Sample
from core.matching.devices import DeviceJudgement
from core.progress import Progress
from core.results import (
    Candidate,
    Caution,
    Contribution,
    Explanation,
    HeldOut,
    Omitted,
    Outcome,
    RocCurve,
)

_ENCODE_AT_ONCE = 250


@dataclass(frozen=True, eq=False, kw_only=True)
class Material:
    """The writing behind one score."""

    questioned: Sequence[Writing]
    used: References
    """The known samples that the score rests on."""
    unused: References
    """The writer's other known samples."""
    held_out: tuple[HeldOut, ...]
    """Why they were not used."""
    devices: DeviceJudgement
    adjustments: tuple[str, ...]
    """What was done to make the two sides comparable, one sentence each."""
    omitted: tuple[Omitted, ...] = ()
    upright: tuple[int, ...] = ()
    """As in `Comparison`."""


@dataclass(frozen=True)
class Rerun:
    """The score with one thing left out, which shows how firm a finding is."""

    score: float
    without: str
    """What was left out, as a phrase."""
    minor: bool
    """Whether it is so little that no finding may rest on it."""


@dataclass(frozen=True, eq=False)
class Calibrated:
    """A calibration, and the score and covariates to put into it."""

    calibration: Calibration
    score: float
    covariates: ArrayLike | None = None
    reruns: Sequence[Rerun] = ()


@dataclass(frozen=True, kw_only=True)
class Standing:
    """How a score stands beside those of unrelated writers."""

    writers_searched: int
    """From how many this writer was chosen: 1 for a claim or a pair."""
    above_chance: bool
    """Whether it passes the open-set threshold, which the best of so many seldom reaches."""
    alike_in_form: bool = False
    """Whether the drawn line alone passes its threshold, as a laboured simulation's does."""
    outranked: bool = False
    """Whether another writer, perhaps one of the population, fits convincingly better."""


class Match(Protocol):
    """An item scored against one writer's known writing, or against another item."""

    @property
    def score(self) -> float:
        """Higher means more alike, on one scale for all writers."""

    @property
    def material(self) -> Material: ...

    @property
    def background(self) -> Arrays:
        """The few statistics of the other writers that `Method.rescore` needs to repeat it."""

    def calibrated(self) -> Sequence[Calibrated]:
        """One for each alternative, the headline first. Asked only if no check withholds."""

    def standing(self) -> Standing:
        """Asked only if no check withholds."""


@dataclass(frozen=True)
class Unscored:
    """Why no score can be computed at all."""

    reason: str
    held_out: tuple[HeldOut, ...] = ()


@dataclass(frozen=True)
class Withheld:
    """Why a score gets no ratio."""

    reason: str
    outcome: Outcome = "insufficient"


M = TypeVar("M", bound=Match)
M_co = TypeVar("M_co", bound=Match, covariant=True)

Check = Callable[[M], Caution | Withheld | None]
"""Looks at a match, and returns nothing, a caution, or a reason to withhold the ratio."""


@dataclass(frozen=True, eq=False)
class Shortlist(Generic[M_co]):
    """The best candidates of a search, best first, and the match with the first of them."""

    candidates: tuple[Candidate, ...]
    leader: M_co | Unscored


@dataclass(frozen=True)
class WriterProfile:
    """How consistent one writer's known samples are, and who writes most like them."""

    fit: dict[int, float]
    """Each sample's score against the writer's other samples."""
    outliers: tuple[int, ...]
    similar: tuple[Candidate, ...]


class Scorer(Protocol[M_co]):
    """Chooses references from one gallery, and scores items against them. Thread-safe."""

    def get_ready(self) -> None:
        """Do now what a first search would otherwise wait for."""

    def shortlist(self, items: Sequence[Item], top: int) -> Iterator[Shortlist[M_co]]:
        """For each item, its `top` candidates. Population writers are never among them."""

    def score(self, item: Item, writers: Sequence[str]) -> Iterator[M_co | Unscored]:
        """The item against each of these writers, each as a claim by itself."""

    def score_pair(self, first: Item, second: Item) -> Sequence[M_co] | Unscored:
        """Each of two questioned items with the other as its known writing."""

    def roc_curves(self, background: Arrays | None = None) -> tuple[RocCurve, ...]:
        """Those that suit a match, or else the gallery. The headline first, if any. Quick."""

    def importance(self) -> tuple[Contribution, ...]:
        """Mean absolute SHAP values over the gallery, largest first."""

    def profile(self, writer: str) -> WriterProfile: ...

    def writer_vectors(self) -> tuple[list[str], Floats]:
        """A row for each writer, near the rows of those who write alike."""


class Method(Protocol[M]):
    """How one kind of writing is encoded, fitted, scored and checked."""

    kind: Kind
    version: int
    """Raised whenever stored models or embeddings no longer suit the code, to force a refit."""

    @property
    def checks(self) -> Sequence[Check[M]]:
        """Besides the shared ones. The first that withholds the ratio gives the reason."""

    def encode(self, samples: Sequence[Sample]) -> Embeddings:
        """One a row. An embedding depends on its sample alone, so a refit leaves it as it is."""

    def fit(self, gallery: Gallery, embeddings: Embeddings, progress: Progress) -> Arrays:
        """The model with its calibration. `embeddings` has a row for each row of the gallery."""

    def is_outgrown(self, model: Arrays, gallery: Gallery, embeddings: Embeddings) -> bool:
        """Whether the gallery needs a refit, however little of it has changed."""

    def open(self, model: Arrays, gallery: Gallery, embeddings: Embeddings) -> Scorer[M]: ...

    def rescore(
        self, model: Arrays, background: Arrays, item: Item, references: References
    ) -> M | Unscored:
        """Repeat a match without the gallery, from all of its writer's samples."""

    def explain(self, match: M) -> Explanation:
        """SHAP values that add up to the score, a map on the ink, and plain sentences."""


def embed(
    method: Method[Any],
    gallery: Gallery,
    progress: Progress,
    held: Embeddings | None = None,
    rows: Integers | None = None,
) -> Embeddings:
    """An embedding for each row of the gallery's table.

    `rows` says for each where `held` has it already, or is -1 where it must be encoded.
    """
    if held is None or rows is None:
        held, rows = method.encode([]), np.full(len(gallery.table), -1)
    shape = (len(rows), *held.shape[1:])
    embeddings = held[rows] if len(held) else np.zeros(shape, held.dtype)
    new = np.flatnonzero(rows < 0)
    for start in range(0, len(new), _ENCODE_AT_ONCE):
        progress("Encoding the known writing", start, len(new))
        batch = new[start : start + _ENCODE_AT_ONCE]
        embeddings[batch] = method.encode(gallery.load(gallery.table.index[batch].tolist()))
    return embeddings


def method_for(kind: Kind, weights: Arrays | None = None) -> Method[Any]:
    """With a laboratory's own signature `weights`, if given, in place of the shipped ones.

    Imported only now, since a command needs at most one of them and each takes a moment.
    """
    if kind == "signature":
        from core.evidence.signature.method import SignatureMethod

        return SignatureMethod(weights)
    from core.evidence.text.method import TextMethod

    return TextMethod()
