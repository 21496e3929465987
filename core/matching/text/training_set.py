"""The writing that the shipped arrays are fitted on: UNIPEN's words and running text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.errors import InputError
from core.formats.read import read_samples
from core.ink.sample import Sample
from core.matching.devices import sampling_rate
from core.matching.text.parameters import LEAST_TRAINING_INK, TRAINING_PAUSE, TRAINING_PIECES
from core.matching.text.pieces import Piece, cut

_WRITER = re.compile(r"^\.WRITER_ID\s+(.*)", re.M)
_INCLUDE = re.compile(r"^\.INCLUDE\s+(\S+)", re.M)
_WORDS_AND_TEXT = ("data/6", "data/8")
_CHARACTERS_READ = 500_000
"""Of each writer, which is some hundreds of words."""
_CREDIBLE_RATES = (30, 500)
"""A few collections state 10 or 9,600 points a second."""


@dataclass(frozen=True, eq=False)
class TrainingWriter:
    """Some pieces of one person's writing, and the collection that recorded them."""

    collection: str
    pieces: list[Piece]


def unipen_samples(root: Path) -> Iterator[tuple[str, str, Sample]]:
    """Each file's collection, writer and ink, from a copy of train_r01_v07."""
    seen, read = set(), defaultdict[tuple[str, str], int](int)
    for index in sorted(path for part in _WORDS_AND_TEXT for path in root.glob(f"{part}/**/*.dat")):
        names = [n for n in _INCLUDE.findall(index.read_text("latin-1")) if not n.endswith(".lex")]
        files = tuple(root / "include" / n for n in sorted(names, key=lambda n: n.endswith(".dat")))
        if not files or files in seen or not all(file.exists() for file in files):
            continue
        seen.add(files)
        text = "\n".join(file.read_text("latin-1") for file in files)
        # A writer's identifier is unique only within a collection.
        writer = index.relative_to(root).parts[2], "".join(_WRITER.findall(text)[-1:]).strip()
        if read[writer] < _CHARACTERS_READ:
            read[writer] += len(text)
            if len(text) > _CHARACTERS_READ:
                text = text[: text.rfind("\n.PEN_DOWN", 0, _CHARACTERS_READ)]
            with suppress(InputError):  # a few files are cut off
                yield *writer, read_samples(text.encode("ascii", "ignore"), index.name)[0]


def unipen_writers(root: Path) -> list[TrainingWriter]:
    """A seeded choice of each writer's pieces, with the pauses filled in that were not recorded."""
    random = np.random.default_rng(0)
    found: dict[tuple[str, str], list[Piece]] = defaultdict(list)
    for collection, writer, sample in unipen_samples(root):
        if not _CREDIBLE_RATES[0] < (sampling_rate(sample) or 0) < _CREDIBLE_RATES[1]:
            sample = replace(sample, time=None)
        found[collection, writer] += (p for p in cut(sample) if p.ink >= LEAST_TRAINING_INK)
    if not found:
        raise InputError(f"{root} does not hold UNIPEN's folders data and include.")
    writers = []
    for (collection, _), pieces in found.items():
        chosen = random.permutation(len(pieces))[:TRAINING_PIECES]
        writers.append(TrainingWriter(collection, [_paused(pieces[at], random) for at in chosen]))
    return writers


def _paused(piece: Piece, random: np.random.Generator) -> Piece:
    if piece.seconds is None or piece.pauses_measured:
        return piece
    least, by_length, spread = TRAINING_PAUSE
    pauses = least + by_length * np.sqrt(piece.lengths)
    pauses *= random.lognormal(0, spread, len(pauses))
    seconds = np.where(piece.lifted, pauses, piece.seconds)
    return replace(piece, seconds=seconds, pauses_measured=True)
