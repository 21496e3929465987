"""Fit the engine on a gallery's own writing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from core.ink.details import Writing
from core.ink.sample import Flags, Floats, Integers
from core.matching.text import traits
from core.matching.text.discriminant import MOST_DIMENSIONS, SPARE_DIMENSIONS, Discriminant
from core.matching.text.hands import Hands
from core.matching.text.model import INK, TRAITS, Cuttings, Encoder, StyleModel, describe
from core.matching.text.pieces import Piece, cut, thinned
from core.matching.text.streams import STREAMS, Stream
from core.matching.text.vocabulary import Vocabulary
from core.progress import Progress

_VOCABULARY_FRAMES = 40_000
_VOCABULARY_PIECES = 2_000
_THINNED_EVERY = 4
"""So many samples are also taught at half their sampling rate, for the engine to look past it."""
_MOST_THREADS = 4

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """In order. The matrices are too small to gain from threads of their own."""
    from joblib import Parallel, cpu_count, delayed
    from threadpoolctl import threadpool_limits

    threads = min(cpu_count(), _MOST_THREADS)
    with threadpool_limits(1):
        yield from Parallel(threads, backend="threading", return_as="generator")(
            delayed(work)(job) for job in jobs
        )


def train(
    writings: Sequence[Writing],
    writers: Integers,
    unseen: Flags,
    lessons: Sequence[Flags],
    progress: Progress,
) -> list[tuple[StyleModel, Floats]]:
    """A model for each lesson, which flags the writings it learns from, and its codes of them all.

    The models share their vocabularies, on which the `unseen` writings have no influence.
    """
    cuts, facts = [], np.empty((len(writings), TRAITS.stop), np.float32)
    for row, writing in enumerate(writings):
        if row % 200 == 0:
            progress("Measuring the known text", row, len(writings))
        cuts.append(cut(writing.sample))
        facts[row] = describe(writing.sample, cuts[-1])
    taught = np.flatnonzero(np.any(lessons, axis=0))[::_THINNED_EVERY]
    cuttings = Cuttings.of(cuts + [cut(thinned(writings[row].sample)) for row in taught])
    origins = np.concatenate((np.arange(len(writings)), taught))

    def learn(stream: Stream) -> list[tuple[Encoder, Floats] | None]:
        return _learn(stream, cuttings, origins, writers, unseen, lessons)

    learned = []
    progress("Learning the writers' styles", 0, len(STREAMS))
    for results in in_threads(learn, STREAMS):
        learned.append(results)
        progress("Learning the writers' styles", len(learned), len(STREAMS))

    fitted = []
    for index, lesson in enumerate(lessons):
        streams = [result for results in learned if (result := results[index])]
        spreads = _trait_spreads(facts, writings, writers, lesson)
        model = StyleModel(tuple(encoder for encoder, _ in streams), spreads)
        fitted.append((model, np.hstack([facts, *(rows[: len(facts)] for _, rows in streams)])))
    return fitted


def _learn(
    stream: Stream,
    cuttings: Cuttings,
    origins: Integers,
    writers: Integers,
    unseen: Flags,
    lessons: Sequence[Flags],
) -> list[tuple[Encoder, Floats] | None]:
    suited = cuttings.suiting(stream)
    source = origins[suited.owners]
    seen = np.flatnonzero(~unseen[source])
    if not len(seen):
        return [None] * len(lessons)
    frames = _some_frames(stream, [suited.pieces[index] for index in seen])
    vocabulary = Vocabulary.fit(frames, stream.dimensions)
    vectors = np.vstack(list(suited.vectors(stream, vocabulary)))
    results: list[tuple[Encoder, Floats] | None] = []
    for lesson in lessons:
        taught = lesson[source]
        if not taught.any():
            results.append(None)
            continue
        labels = writers[source[taught]]
        dimensions = min(MOST_DIMENSIONS, len(np.unique(labels)) + SPARE_DIMENSIONS)
        discriminant = Discriminant.fit(vectors[taught], labels, dimensions)
        codes = suited.averaged(discriminant.project(vectors))
        results.append((Encoder(stream, vocabulary, discriminant), codes))
    return results


def _some_frames(stream: Stream, pieces: Sequence[Piece]) -> Floats:
    random = np.random.default_rng(0)
    chosen = random.permutation(len(pieces))[:_VOCABULARY_PIECES]
    each = _VOCABULARY_FRAMES // len(chosen)
    frames = (stream.frames(pieces[index])[0] for index in chosen)
    return np.vstack([rows[random.permutation(len(rows))[:each]] for rows in frames])


def _trait_spreads(
    facts: Floats, writings: Sequence[Writing], writers: Integers, lesson: Flags
) -> Floats:
    rows = np.flatnonzero(lesson & (facts[:, INK] > 0))
    if not len(rows):
        return np.ones((2, len(traits.ANY_TEXT_WEIGHTS)))
    bare = StyleModel((), np.empty(0))
    values = traits.from_averageable(facts[rows, TRAITS])
    details = [writings[row].details for row in rows.tolist()]
    # A sample with no stated text shares it with no other, so it is a group of its own.
    texts = [entry.text or row for row, entry in zip(rows.tolist(), details, strict=True)]
    spreads = []
    for wording in ([""] * len(rows), texts):
        numbers: dict[object, int] = {}
        keys = zip(writers[rows].tolist(), wording, strict=True)
        groups = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        means = Hands.merge(bare, facts, rows, groups, [entry.device for entry in details]).traits
        spreads.append(traits.usual_spreads(values, means, groups))
    return np.array(spreads)
