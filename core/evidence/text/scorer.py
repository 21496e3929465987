"""The `Scorer` for text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.evidence.explanation import contributions
from core.evidence.method import Shortlist, Unscored, WriterProfile
from core.evidence.text.comparing import AskedItem
from core.evidence.text.match import NO_CANDIDATES, NO_INK, TextMatch
from core.evidence.text.references import Role
from core.evidence.text.writers import KnownWriter, KnownWriters
from core.ink.gallery import Item
from core.ink.sample import Arrays, Floats, Integers
from core.matching.text.cohort import Cohort
from core.matching.text.parameters import FINALISTS
from core.matching.text.question import Question
from core.matching.text.streams import STREAMS
from core.matching.text.terms import LABELS, MEANINGS
from core.results import Candidate, Contribution, RocCurve

_SIMILAR_WRITERS = 5
_TERMS_AT_ONCE = 20_000
"""Items times writers."""
_MAP_COLUMNS = 128
"""For each stream."""


class TextScorer:
    """Scores each writer against the population that was recorded as they were."""

    def __init__(self, gallery: KnownWriters) -> None:
        self.gallery = gallery

    def get_ready(self) -> None:
        """Build the templates, and whiten them."""
        if len(self.gallery):
            asked = self._as_question(self.gallery.samples.counted[:1])
            for population in self.gallery.populations:
                next(self.gallery.cohort(population).search([asked]))

    def shortlist(self, items: Sequence[Item], top: int) -> Iterator[Shortlist[TextMatch]]:
        """For each item, its `top` candidates."""
        at_once = int(np.clip(_TERMS_AT_ONCE // (len(self.gallery) + 1), 1, 64))
        for start in range(0, len(items), at_once):
            for asked in self.ask(items[start : start + at_once]):
                if isinstance(asked, Unscored):
                    yield Shortlist((), asked)
                else:
                    yield self._shortlist(asked, top)

    def score(self, item: Item, writers: Sequence[str]) -> Iterator[TextMatch | Unscored]:
        """The item against each of these writers, each as a claim by itself."""
        (asked,) = self.ask([item])
        if isinstance(asked, Unscored):
            yield from [asked] * len(writers)
            return
        scores = self._revised(asked, {})
        for number in map(self.gallery.number_of.get, writers):
            found = NO_CANDIDATES if number is None else asked.against(self.gallery.writer(number))
            yield _among(found, scores, number, searched=1)

    def score_pair(self, first: Item, second: Item) -> list[TextMatch] | Unscored:
        """Each of two questioned items with the other as its known writing."""
        sides = self.ask([first, second])
        if unscored := [side for side in sides if isinstance(side, Unscored)]:
            return NO_INK if NO_INK in unscored else unscored[0]
        one, other = (side for side in sides if isinstance(side, AskedItem))
        found = [one.against(as_known(other)), other.against(as_known(one))]
        matches = [match for match in found if isinstance(match, TextMatch)]
        return matches if len(matches) == len(found) else NO_CANDIDATES

    def ask(self, items: Sequence[Item]) -> list[AskedItem | Unscored]:
        """The items encoded, and searched for in every population at once, which is quicker."""
        found = [AskedItem.of(item, self.gallery) or NO_INK for item in items]
        if not len(self.gallery):
            return [NO_INK if entry is NO_INK else NO_CANDIDATES for entry in found]
        inked = [entry for entry in found if isinstance(entry, AskedItem)]
        for population in self.gallery.populations:
            searches = self.gallery.cohort(population).search([entry.question for entry in inked])
            for entry, search in zip(inked, searches, strict=True):
                entry.searches[population] = search
        return found

    def roc_curves(self, background: Arrays | None = None) -> tuple[RocCurve, ...]:
        """That of a match's population, if it has one, or else that of the largest."""
        place = int(background["population"]) if background else 0
        fitted = self.gallery.model.populations
        roc = fitted[place].roc if 0 <= place < len(fitted) else None
        return (roc,) if roc else ()

    def importance(self) -> tuple[Contribution, ...]:
        """Over the calibration's trials, so there is none without a population."""
        values = [row for fitted in self.gallery.model.populations for row in fitted.typical_values]
        if not values:
            return ()
        return tuple(c for c in contributions(LABELS, np.array(values, float), MEANINGS) if c.value)

    def profile(self, writer: str) -> WriterProfile:
        """Under a whitening that has not seen the writer."""
        if (number := self.gallery.number_of.get(writer)) is None:
            return WriterProfile({}, (), ())
        known, samples = self.gallery.writer(number), self.gallery.samples
        cohort = self.gallery.cohort(int(self.gallery.census.population_of[number]))
        inked = known.usual_roles != Role.DOT
        rows, folds = known.rows[inked], np.full(number + 1, known.fold)
        questions = [self._as_question(own) for own in (rows, *rows[:, None])]
        (whole, terms), *each = cohort.search(
            questions[: 1 + len(rows) * (len(rows) > 1)], known.fold
        )
        fit = {}
        for sample, row, question, (statistics, _) in zip(
            known.ids[inked].tolist(), rows, questions[1:], each, strict=False
        ):
            rest = Cohort(cohort.variation, samples, rows[rows != row], folds, statistics.centres)
            fit[sample] = float(statistics.norm.scores(rest.compare(question, statistics))[0])
        scores = np.full(len(self.gallery), -np.inf)
        scores[cohort.writers] = np.nan_to_num(whole.norm.scores(terms), nan=-np.inf)
        scores[number] = -np.inf
        return WriterProfile(
            {sample: score for sample, score in fit.items() if np.isfinite(score)},
            tuple(known.ids[known.usual_roles == Role.OUTLIER].tolist()),
            self._best(scores, _SIMILAR_WRITERS),
        )

    def writer_vectors(self) -> tuple[list[str], Floats]:
        """The whitened templates, shortened by a seeded random projection."""
        if not len(self.gallery):
            return [], np.empty((0, 1))
        samples, random, blocks = self.gallery.samples, np.random.default_rng(0), []
        for stream in STREAMS:
            vectors = samples.by_writer(samples.counted, [stream]).vectors.get(stream)
            if vectors is not None:
                present = vectors.any(axis=1, keepdims=True)
                vectors -= vectors.sum(axis=0) / np.float32(present.sum())
                axes = random.standard_normal((_MAP_COLUMNS, stream.width), np.float32)
                points = vectors @ self.gallery.model.general.whitening(stream).whitened(axes).T
                lengths = np.linalg.norm(points, axis=1, keepdims=True) + 1e-9
                blocks.append(points * present * stream.weight**0.5 / lengths)
        return self.gallery.names, np.hstack(blocks)

    def _shortlist(self, asked: AskedItem, top: int) -> Shortlist[TextMatch]:
        matches: dict[int, TextMatch | Unscored] = {}
        scores, candidate = self._revised(asked, matches), self.gallery.is_candidate
        # Leaving out a leader's copies of the questioned words may let another writer pass.
        while (leader := int(np.where(candidate, scores, -np.inf).argmax())) not in matches:
            if not (candidate[leader] and np.isfinite(scores[leader])):
                break
            self._revise(asked, leader, scores, matches)
        ranked = np.where(candidate, scores, -np.inf)
        if not np.isfinite(ranked[leader]):
            return Shortlist((), NO_CANDIDATES)
        found = _among(matches[leader], scores, leader, int(np.isfinite(ranked).sum()))
        return Shortlist(self._best(ranked, top), found)

    def _revised(self, asked: AskedItem, matches: dict[int, TextMatch | Unscored]) -> Floats:
        """Every writer's score, without the held-out samples wherever those could matter."""
        scores = asked.scores()
        ranked = np.where(self.gallery.is_candidate, scores, -np.inf)
        finalists = np.argsort(-ranked, kind="stable")[:FINALISTS].tolist()
        odd = {number for number in finalists if self.gallery.writer(number).usual_roles.any()}
        for number in odd | self.gallery.owners_of(asked.item.excluded):
            self._revise(asked, number, scores, matches)
        return scores

    def _revise(
        self,
        asked: AskedItem,
        number: int,
        scores: Floats,
        matches: dict[int, TextMatch | Unscored],
    ) -> None:
        matches[number] = found = asked.against(self.gallery.writer(number))
        scores[number] = found.score if isinstance(found, TextMatch) else -np.inf

    def _as_question(self, rows: Integers) -> Question:
        """Known samples as if they were questioned, without regard to their text."""
        return Question(self.gallery.samples.by_writer(rows))

    def _best(self, scores: Floats, count: int) -> tuple[Candidate, ...]:
        order = np.argsort(-scores, kind="stable")[:count]
        names = self.gallery.names
        return tuple(Candidate(names[w], float(scores[w])) for w in order if scores[w] > -np.inf)


def as_known(asked: AskedItem) -> KnownWriter:
    """A questioned item in the place of a writer's known writing."""
    rows, parts = np.arange(len(asked.item.parts)), dict(enumerate(asked.item.parts))
    # The ids are none of the gallery's, so that no exclusion can apply to them.
    return KnownWriter(
        number=-1, fold=0, samples=asked.samples, rows=rows, ids=-1 - rows, load=lambda: parts
    )


def _among(
    found: TextMatch | Unscored, scores: Floats, number: int | None, searched: int
) -> TextMatch | Unscored:
    """The match with its rival, and the number of writers that it was chosen from."""
    if isinstance(found, Unscored) or number is None:
        return found
    rival = float(np.delete(scores, number).max(initial=-np.inf))
    return replace(found, others=replace(found.others, rival=rival, writers_searched=searched))
