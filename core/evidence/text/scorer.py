"""A gallery of text made ready for questions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from core.evidence.explanation import contributions
from core.evidence.method import Shortlist, Unscored, WriterProfile
from core.evidence.text.authorship import Side, seems_mixed, weigh_pair
from core.evidence.text.background import Background
from core.evidence.text.fitting import TextModel
from core.evidence.text.match import NO_CANDIDATES, NO_INK, TextMatch, match
from core.evidence.text.mirror import plainly_upside_down, seems_mirrored
from core.evidence.text.references import Selection, Weighing, select, weigh
from core.evidence.text.shared_words import share_words
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.ink.sample import Arrays, Floats, Integers
from core.matching.text.hands import Hands
from core.matching.text.model import INK
from core.matching.text.question import Question
from core.matching.text.roster import Known, Roster, Standard
from core.matching.text.terms import LABELS, MEANINGS
from core.remembered import remembered
from core.results import Candidate, Contribution, RocCurve

_FINALISTS = 10
"""So many of the best are scored again if any of their known samples are to be held out."""
_SIMILAR_WRITERS = 5
_WRITERS_KEPT = 200
_AS_ENROLLED = Item(())


class TextScorer:
    def __init__(self, model: TextModel, gallery: Gallery, codes: Floats) -> None:
        self._model, self._gallery = model, gallery
        table = gallery.table
        self._ids = ids = table.index.to_numpy(np.int64)
        genuine = ~table["simulation"].to_numpy(bool)
        self._numbers, names = pd.factorize(table["writer"].where(genuine))
        self._names: list[str] = list(names)
        self._number_of = {name: number for number, name in enumerate(self._names)}
        self._population = np.zeros(len(names), bool)
        self._population[self._numbers[genuine & table["population"].to_numpy(bool)]] = True
        self._known = Known(
            codes,
            np.where(codes[:, INK] > 0, self._numbers, -1),
            table["text"].to_numpy(object),
            table["device"].to_numpy(object),
            lambda rows: gallery.load(ids[list(rows)].tolist()),
        )
        self._roster = (
            Roster(model.style, self._known) if (self._known.writers >= 0).any() else None
        )
        self._references = remembered(self._load_references, _WRITERS_KEPT)
        self._usual_selection = remembered(self._select, None)

    def get_ready(self) -> None:
        """Opening it has done all that can be done ahead."""

    def shortlist(self, items: Sequence[Item], top: int) -> Iterator[Shortlist[TextMatch]]:
        codes = self._encode([part for item in items for part in item.parts])
        ends = np.cumsum([len(item.parts) for item in items])
        for item, end in zip(items, ends, strict=True):
            yield self._find(item, codes[end - len(item.parts) : end], top=top)

    def score(self, item: Item, writers: Sequence[str]) -> Iterator[TextMatch | Unscored]:
        codes = self._encode(item.parts)
        for claim in map(self._number_of.get, writers):
            yield NO_CANDIDATES if claim is None else self._find(item, codes, claim=claim).leader

    def score_pair(self, first: Item, second: Item) -> list[TextMatch] | Unscored:
        sides = [Side(item.parts, self._encode(item.parts)) for item in (first, second)]
        shorter, longer = sorted(sides, key=lambda side: side.ink)
        if not shorter.ink > 0:
            return NO_INK
        if self._roster is None:
            return NO_CANDIDATES
        question, standard, weighing = weigh_pair(self._roster, shorter, longer, first.same_device)
        if np.isnan(weighing.score):
            return NO_CANDIDATES
        strength = self._model.strength
        background = Background(
            standard=standard,
            other_writers=len(self._roster),
            writers_searched=1,
            foreign_device=self._roster.panel.hands.is_foreign(question.hand.devices[0]),
            mixed=any(seems_mixed(self._roster, strength, side) for side in sides),
            mirrored=any(plainly_upside_down(self._model.style, s.parts, s.ink) for s in sides),
            shared_words=share_words(shorter.parts, longer.parts, weighing, self._known),
        )
        known = dict(enumerate(longer.parts))
        everything = Selection(np.ones(len(known), bool), ())
        item = Item(tuple(shorter.parts))
        return [TextMatch(self._model, background, item, question, known, everything, weighing)]

    def roc_curves(self, background: Arrays | None = None) -> tuple[RocCurve, ...]:
        return (self._model.roc,) if self._model.roc else ()

    def importance(self) -> tuple[Contribution, ...]:
        values = self._model.typical_values.astype(float)
        if not len(values):
            return ()
        return tuple(entry for entry in contributions(LABELS, values, MEANINGS) if entry.value)

    def profile(self, writer: str) -> WriterProfile:
        number = self._number_of.get(writer, -2)
        rows = np.flatnonzero(self._known.writers == number)
        if self._roster is None or not len(rows):
            return WriterProfile({}, (), ())
        fit = {}
        for row in rows if len(rows) > 1 else ():
            question = self._question_of(np.array([row]))
            standard, _ = self._roster.search(question)
            score = weigh(
                self._model.style, self._known, rows[rows != row], question, standard
            ).score
            if np.isfinite(score):
                fit[int(self._ids[row])] = score
        standard, terms = self._roster.search(self._question_of(rows))
        scores = self._by_writer(standard.yardstick.scores(terms))
        scores[number] = -np.inf
        held_out = self._usual_selection(number).held_out
        outliers = tuple(entry.sample for entry in held_out if entry.misfit)
        return WriterProfile(fit, outliers, self._best(scores, _SIMILAR_WRITERS))

    def writer_vectors(self) -> tuple[list[str], Floats]:
        if self._roster is None:
            return [], np.empty((0, 1))
        panel = self._roster.panel
        blocks = [np.zeros((len(self._roster), 1), np.float32)]
        for stream, block in self._model.style.blocks.items():
            centred = np.nan_to_num(panel.hands.codes[:, block] - panel.centre[block])
            lengths = np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9
            blocks.append((centred * stream.weight**0.5 / lengths).astype(np.float32))
        return [self._names[number] for number in self._roster.writers], np.hstack(blocks)

    def _find(
        self, item: Item, codes: Floats, *, top: int = 1, claim: int | None = None
    ) -> Shortlist[TextMatch]:
        style, roster = self._model.style, self._roster
        question = Question.of(style, item.parts, codes, item.same_device)
        if question is None or roster is None:
            return Shortlist((), NO_CANDIDATES if question else NO_INK)
        standard, terms = roster.search(question)
        scores = self._by_writer(standard.yardstick.scores(terms))
        self._rescore(scores, item, question, standard)
        ranked = np.where(self._population, -np.inf, scores)
        if claim is None and not np.isfinite(ranked).any():
            return Shortlist((), NO_CANDIDATES)

        writer = int(ranked.argmax()) if claim is None else claim
        selection, weighing = self._weigh(writer, item, question, standard)
        references = self._references(writer)
        known = list(references.values())
        # The model has learnt from all of them, and the score rests on those that were used.
        views = [known] if selection.used.all() else [known, list(compress(known, selection.used))]
        background = Background(
            standard=standard,
            other_writers=len(roster) - 1,
            writers_searched=int(np.isfinite(ranked).sum()) if claim is None else 1,
            rival=float(np.delete(scores, writer).max(initial=-np.inf)),
            foreign_device=roster.panel.hands.is_foreign(question.hand.devices[0]),
            mixed=seems_mixed(roster, self._model.strength, Side(item.parts, codes)),
            shared_words=any(
                share_words(item.parts, view, weighing, self._known, writer) for view in views
            ),
        )
        if weighing and seems_mirrored(
            style,
            self._model.strength,
            item.parts,
            known,
            ink=question.ink,
            writers=len(roster),
            score=max(weighing.score, background.rival),
            score_of=lambda parts: self._best_score(replace(item, parts=tuple(parts)), claim),
        ):
            background = replace(background, mirrored=True)
        found = match(self._model, background, item, question, references, selection, weighing)
        if isinstance(found, Unscored):
            return Shortlist((), found)
        ranked[writer] = -np.inf
        runners_up = self._best(np.minimum(ranked, found.score), top - 1)
        return Shortlist((Candidate(self._names[writer], found.score), *runners_up), found)

    def _rescore(self, scores: Floats, item: Item, question: Question, standard: Standard) -> None:
        """Take the held-out and excluded samples out of the scores that they could matter to."""
        ranked = np.where(self._population, -np.inf, scores)
        finalists = np.argsort(-ranked, kind="stable")[:_FINALISTS].tolist()
        odd = {writer for writer in finalists if self._usual_selection(writer).held_out}
        for writer in odd | self._edited_writers(item):
            _, weighing = self._weigh(writer, item, question, standard)
            scores[writer] = np.nan_to_num(weighing.score, nan=-np.inf) if weighing else -np.inf

    def _edited_writers(self, item: Item) -> set[int]:
        edited = list(item.excluded | item.accepted)
        return set(self._numbers[np.isin(self._ids, edited)].tolist()) - {-1} if edited else set()

    def _weigh(
        self, writer: int, item: Item, question: Question, standard: Standard
    ) -> tuple[Selection, Weighing | None]:
        edited = writer in self._edited_writers(item)
        selection = self._select(writer, item) if edited else self._usual_selection(writer)
        rows = np.flatnonzero(self._numbers == writer)[selection.used]
        if not len(rows):
            return selection, None
        return selection, weigh(self._model.style, self._known, rows, question, standard)

    def _select(self, writer: int, item: Item = _AS_ENROLLED) -> Selection:
        rows = np.flatnonzero(self._numbers == writer)
        return select(self._model.style, self._ids[rows], self._known.codes[rows], item)

    def _best_score(self, item: Item, claim: int | None) -> float:
        assert self._roster
        codes = self._encode(item.parts)
        question = Question.of(self._model.style, item.parts, codes, item.same_device)
        assert question
        standard, terms = self._roster.search(question)
        scores = self._by_writer(standard.yardstick.scores(terms))
        return float(scores.max() if claim is None else scores[claim])

    def _encode(self, parts: Sequence[Writing]) -> Floats:
        return self._model.style.encode([part.sample for part in parts])

    def _question_of(self, rows: Integers) -> Question:
        """Known samples as if they were questioned, without regard to their text."""
        names, one = self._known.devices[rows].tolist(), np.zeros(len(rows), np.int64)
        return Question(
            Hands.merge(self._model.style, self._known.codes, rows, one, names), (), None
        )

    def _by_writer(self, scores: Floats) -> Floats:
        """From the roster's order to writer numbers, with minus infinity for no score."""
        assert self._roster
        spread = np.full(len(self._names), -np.inf)
        spread[self._roster.writers] = np.where(np.isnan(scores), -np.inf, scores)
        return spread

    def _best(self, scores: Floats, count: int) -> tuple[Candidate, ...]:
        order = np.argsort(-scores, kind="stable")[:count]
        return tuple(
            Candidate(self._names[w], float(scores[w])) for w in order if scores[w] > -np.inf
        )

    def _load_references(self, writer: int) -> dict[int, Writing]:
        return self._gallery.references(self._ids[self._numbers == writer].tolist())
