"""Trials of known truth, aligned once, from which the weights can be fitted many times."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from operator import and_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.ink.details import Writing
from core.ink.sample import Floats, Integers
from core.matching.signature import accidents
from core.matching.signature.channels import Channels
from core.matching.signature.cleaning import Cleaned, clean
from core.matching.signature.counterpart import CommonPart, as_a_part, without_surplus
from core.matching.signature.differences import Differences, ReferenceStatistics, Signature
from core.matching.signature.identity import shape_terms
from core.matching.signature.parameters import (
    REFERENCE_COUNTS,
    REFERENCES_WANTED,
    TRAINING_DRAWS,
    TRAINING_TRIALS,
)
from core.matching.signature.sides import RecordedSignature
from core.progress import Progress, silent

GENUINE, SIMULATION, UNRELATED = range(3)


@dataclass(frozen=True)
class Signer:
    """One writer's own signatures in the order of writing, and other people's imitations."""

    genuine: list[Writing] = field(default_factory=list)
    simulations: list[Writing] = field(default_factory=list)


Corpora = Mapping[str, Mapping[str, Signer]]
"""By the corpus's name, then by the writer's. One name in two corpora is taken for one person."""


@dataclass(frozen=True, eq=False)
class Draw:
    """Trials against one choice of a writer's references. The arrays have a row for each trial."""

    corpus: str
    writer: str
    channels: Channels
    known: ReferenceStatistics
    summaries: Floats
    measures: Floats
    shapes: Floats
    """The `shape_terms`."""
    truth: Integers
    authors: NDArray[np.str_]
    """The writer whose signature it is, or whom it imitates."""
    share: float = 1.0
    """Of the references that was compared."""
    accident: bool = False

    def among(self, writers: Sequence[str]) -> "Draw":
        """Without the signatures of anyone else."""
        rows = np.isin(self.authors, writers)
        names = ("summaries", "measures", "shapes", "truth", "authors")
        kept: dict[str, Any] = {name: getattr(self, name)[rows] for name in names}
        return replace(self, **kept)


@dataclass(frozen=True, eq=False)
class _Writer:
    corpus: str
    name: str
    channels: Channels
    pool: list[Cleaned]
    """What references are drawn from: the first session, or else the first few signatures."""
    genuine: list[Cleaned]
    simulations: list[Cleaned]


class TrainingSet:
    """The signatures of some corpora, cleaned, and aligned for each set of channels on demand."""

    def __init__(self, corpora: Corpora, progress: Progress = silent) -> None:
        self.corpora, self._progress = corpora, progress
        self._writers = [
            writer
            for corpus, signers in corpora.items()
            for name, signer in signers.items()
            if (writer := _writer(corpus, name, signer))
        ]
        self._aligned = cache(self._align)

    def draws(self, channels: Channels) -> list[Draw]:
        """Of the writers whose signatures record these channels, with or without pen angles."""
        return self._aligned(replace(channels, angles=False, size=False))

    def _align(self, wanted: Channels) -> list[Draw]:
        writers = [writer for writer in self._writers if writer.channels & wanted == wanted]
        draws: list[Draw] = []
        for done, writer in enumerate(writers):
            self._progress(f"Aligning signatures ({wanted.name})", done, len(writers))
            others = [w for w in writers if w.corpus == writer.corpus and w is not writer]
            channels = writer.channels & replace(wanted, angles=wanted.pressure, size=True)
            draws += _draws(writer, others, channels)
        return draws


def _writer(corpus: str, name: str, signer: Signer) -> _Writer | None:
    """None with fewer than two usable signatures."""
    most_genuine, most_simulations, _ = TRAINING_TRIALS
    step = max(1, len(signer.simulations) // most_simulations)
    genuine, simulations = (
        [r for r in map(RecordedSignature.of, writings) if not r.obstacle]
        for writings in (signer.genuine, signer.simulations[::step][:most_simulations])
    )
    if len(genuine) < 2:
        return None
    pool = [r for r in genuine if r.writing.details.session == genuine[0].writing.details.session]
    tried = [r for r in genuine if r not in pool]
    if not tried:
        count = min(REFERENCES_WANTED, len(genuine) - 1)
        pool, tried = genuine[:count], genuine[count:]
    kinds = pool[: REFERENCE_COUNTS[-1]], tried[:most_genuine], simulations
    channels = reduce(and_, (r.channels for kind in kinds for r in kind))
    return _Writer(corpus, name, channels, *([r.cleaned for r in kind] for kind in kinds))


def _draws(writer: _Writer, others: Sequence[_Writer], channels: Channels) -> Iterator[Draw]:
    random = np.random.default_rng(zlib.crc32(f"{writer.corpus} {writer.name}".encode()))
    strangers = [others[at] for at in random.permutation(len(others))[: TRAINING_TRIALS[-1]]]
    tried = [
        *((GENUINE, writer.name, cleaned) for cleaned in writer.genuine),
        *((SIMULATION, writer.name, cleaned) for cleaned in writer.simulations),
        *((UNRELATED, w.name, w.pool[random.integers(len(w.pool))]) for w in strangers),
    ]
    against = _aligner(writer, channels, writer.pool, tried)
    for count in (count for count in REFERENCE_COUNTS if count <= len(writer.pool)):
        for _ in range(TRAINING_DRAWS if count < len(writer.pool) else 1):
            members = random.permutation(len(writer.pool))[:count].tolist()
            yield against(members)
        # Simulations meet accidents too, or an accident would count for the writer.
        for truth, kind in ((GENUINE, writer.genuine), (SIMULATION, writer.simulations)):
            if kind and count < REFERENCE_COUNTS[-1]:
                known = [writer.pool[at] for at in members]
                common = _after_an_accident(kind[random.integers(len(kind))], known, random)
                trial = [(truth, writer.name, common.questioned)]
                draw = _aligner(writer, channels, common.known, trial)(range(count))
                yield replace(draw, share=common.share, accident=True)


def _after_an_accident(
    signature: Cleaned, known: Sequence[Cleaned], random: np.random.Generator
) -> CommonPart:
    accident = accidents.ACCIDENTS[random.integers(len(accidents.ACCIDENTS))]
    changed = clean(accident(signature.original.ink(), random))
    if not changed.can_be_aligned:
        return CommonPart(signature, tuple(known))
    if accident is accidents.cut:
        return as_a_part(changed, known)
    if accident is accidents.false_start:
        return without_surplus(changed, known)
    return CommonPart(changed, tuple(known))


def _aligner(
    writer: _Writer,
    channels: Channels,
    pool: Sequence[Cleaned],
    tried: Sequence[tuple[int, str, Cleaned]],
) -> Callable[[Sequence[int]], Draw]:
    """Aligns each trial with the whole pool, and gives the draw for any choice of its members."""
    truth, authors, cleaned = zip(*tried, strict=True)
    known, questioned = ([Signature.of(c, channels) for c in side] for side in (pool, cleaned))
    within = Differences.within(known)
    differences = [Differences.of(signature, known) for signature in questioned]
    shapes = np.array([[c.shape.differences(other.shape) for other in pool] for c in cleaned])

    def against(members: Sequence[int]) -> Draw:
        chosen = [pool[at].shape for at in members]
        return Draw(
            writer.corpus,
            writer.name,
            channels,
            ReferenceStatistics.of(known, within, members),
            np.array([found.summary(members) for found in differences], np.float32),
            np.array([signature.measures for signature in questioned], np.float32),
            np.array([shape_terms(rows[list(members)], chosen) for rows in shapes], np.float32),
            np.array(truth),
            np.array(authors),
        )

    return against
