"""Text is grouped by style, which takes other writers who were recorded in the same way."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from core.evidence.method import Unscored
from core.evidence.text.all_pairs import AllPairs, ComparableSet
from core.evidence.text.scorer import TextScorer
from core.evidence.text.shared_words import unstated_copies
from core.grouping.error_counts import THRESHOLDS, count_errors, one_each
from core.grouping.parameters import (
    NEAR_THRESHOLD,
    TEXT_MARGIN,
    TRIAL_SAMPLES,
    TRIAL_WRITERS,
    WORDS_CHECKED,
)
from core.grouping.result import ErrorCounts, Tree
from core.grouping.tree import grow
from core.ink.details import Details, Writing
from core.ink.gallery import Item
from core.ink.sample import Flags, Floats, Integers, Sample
from core.matching.signature.cleaning import Cleaned
from core.matching.text.templates import evenly
from core.plurals import counted
from core.progress import Progress

_NEEDS_POPULATION = (
    "Texts from one device, or in one script, look alike for that reason alone. So they are "
    "grouped by hand only where the gallery has enough other writers who were recorded in the "
    "same way."
)
_ASKED_AT_ONCE = 32


class TextTrees:
    """A tree for the texts that fit each of the gallery's populations. Others get none."""

    def __init__(
        self, inks: Mapping[int, Cleaned], progress: Progress, scorer: TextScorer | None
    ) -> None:
        self._scorer, self._inks, self._progress = scorer, inks, progress
        self._sets: list[ComparableSet] = []
        self.trees: list[Tree] = []
        self.errors: tuple[ErrorCounts, ...] = ()
        self.error_source = ""
        repeating = 0
        if scorer:
            progress("Describing the texts", 0, 1)
            pairs = AllPairs(scorer, [ink.original for ink in inks.values()])
            self._sets = sorted(pairs.sets, key=lambda among: -len(among.members))
            for among in self._sets:
                members = np.array(list(inks))[among.members].tolist()
                likeness = _likeness(pairs.scores(among, progress), among, among.ink)
                others = list(scorer.gallery.sampled_writing(among.population).values())
                texts = [inks[member].original for member in members]
                same_words = _same_words(texts, likeness, others, progress)
                likeness[same_words] = np.minimum(likeness[same_words], NEAR_THRESHOLD)
                repeating += int(same_words.any(axis=1).sum())
                self.trees.append(grow(members, likeness))
            if self._sets:
                progress("Measuring the error", 0, 1)
                self.errors, self.error_source = _errors(scorer, self._sets[0].population)
        self.notes = _notes(len(inks), self.trees, repeating)

    def place(self, writer: str, known: Mapping[int, Cleaned]) -> dict[int, tuple[int, Floats]]:
        """A writer's tree and likeness to its leaves, under the id of their first sample.

        Empty unless some threshold could put the writer in a group.
        """
        if self._scorer is None or (number := self._scorer.gallery.number_of.get(writer)) is None:
            return {}
        for tree, among in enumerate(self._sets):
            if among.population == self._scorer.gallery.census.population_of[number]:
                likeness = self._against_writers[tree][:, number]
                if likeness.max() >= THRESHOLDS[0]:
                    return {next(iter(known)): (tree, likeness)}
        return {}

    @cached_property
    def _against_writers(self) -> list[Floats]:
        """For each tree, (leaf, writer), counted from what so many comparisons seldom reach."""
        assert self._scorer
        found, candidates = [], max(int(self._scorer.gallery.is_candidate.sum()), 1)
        for tree, among in zip(self.trees, self._sets, strict=True):
            items = [Item((Writing(self._inks[m].original, Details()),)) for m in tree.members]
            rows = []
            for start in range(0, len(items), _ASKED_AT_ONCE):
                self._progress("Comparing with the known writers", start, len(items))
                for asked in self._scorer.ask(items[start : start + _ASKED_AT_ONCE]):
                    assert not isinstance(asked, Unscored)
                    ink = float(asked.question.template.ink[0])
                    rows.append(
                        asked.scores() - among.calibrator.threshold(candidates * len(items), ink)
                    )
            found.append(np.clip(rows, -99, None))
        return found


def _likeness(scores: Floats, among: ComparableSet, ink: Floats) -> Floats:
    """Counted from the score that the best of so many strangers seldom reaches."""
    strangers = max(len(scores) - 1, 1)
    chance = np.array([among.calibrator.threshold(strangers, amount) for amount in ink.tolist()])
    return np.nan_to_num(scores - (chance[:, None] + chance) / 2 - TEXT_MARGIN, nan=-99)


def _same_words(
    texts: Sequence[Sample],
    likeness: Floats,
    others: Sequence[Sequence[Sample]],
    progress: Progress,
) -> Flags:
    """(text, text): the pairs near the threshold that repeat words which the population lacks.

    Only each text's nearest are read. Where all of those repeat it, so are the rest taken to.
    """
    found = np.zeros(likeness.shape, bool)
    for at, row in enumerate(likeness):
        progress("Looking for repeated words", at, len(texts))
        near = [n for n in np.argsort(-row)[:WORDS_CHECKED].tolist() if row[n] > NEAR_THRESHOLD]
        if near:
            found[at, near] = unstated_copies([texts[n] for n in near], [texts[at]], others)
            found[at] |= found[at].sum() == WORDS_CHECKED
    np.fill_diagonal(found, False)
    return found | found.T


def _errors(scorer: TextScorer, population: int) -> tuple[tuple[ErrorCounts, ...], str]:
    """From grouping some of the population's own writing in the same way."""
    gallery = scorer.gallery
    samples, hands = [], []
    numbers = gallery.census.fitted[population].writers.tolist()
    # `AllPairs` compares under the whitening that has not seen the writers of the first fold.
    for number in [each for each in numbers if gallery.writer(each).fold == 0][:TRIAL_WRITERS]:
        rows = gallery.writer(number).rows
        chosen = rows[evenly(len(rows), TRIAL_SAMPLES)]
        samples += gallery.samples.load(chosen.tolist())
        hands += [number] * len(chosen)
    pairs = AllPairs(scorer, samples)
    if not pairs.sets:
        return (), ""
    among = max(pairs.sets, key=lambda each: len(each.members))
    scores, writers = pairs.scores(among), np.array(hands)[among.members]

    def tree(chosen: Integers) -> Tree:
        return grow(
            chosen.tolist(), _likeness(scores[np.ix_(chosen, chosen)], among, among.ink[chosen])
        )

    whole = tree(np.arange(len(writers))), writers
    counts = count_errors([whole], [tree(chosen) for chosen in one_each(writers)], THRESHOLDS)
    return tuple(counts), (
        f"{counted(len(writers), 'text')} by {counted(len(set(writers)), 'writer')} of the "
        "laboratory's own gallery"
    )


def _notes(count: int, trees: Sequence[Tree], repeating: int) -> tuple[str, ...]:
    unfit = count - sum(len(tree.members) for tree in trees)
    notes = {
        f"{_NEEDS_POPULATION} It has too few, so they were only searched for copies.": not trees,
        f"{_NEEDS_POPULATION} It has too few for {unfit:,} of them.": bool(trees and unfit),
        "The texts were recorded in different ways, and were compared only with those recorded "
        "alike.": len(trees) > 1,
        f"{repeating:,} of the texts seem to repeat the words of others. The same words look alike "
        "whoever writes them, so such a pair was held below the default threshold.": bool(
            repeating
        ),
    }
    return tuple(note for note, holds in notes.items() if holds)
