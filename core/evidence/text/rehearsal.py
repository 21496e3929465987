"""Treat held-out known samples as questioned, under models that have never seen them.

Casework also brings scraps, pooled items, files without time, writers with one known sample and
writers whom the model has not met. The rehearsal stages each, so that ratios hold for them too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.evidence.text.syllabus import Syllabus, evenly
from core.ink.details import Writing
from core.ink.sample import Flags, Floats, Integers
from core.matching.text.model import INK, StyleModel
from core.matching.text.pieces import cut, excerpt
from core.matching.text.question import Question
from core.matching.text.roster import Known, Roster
from core.matching.text.terms import NEEDS_TIME, SAME_TEXT, TERMS
from core.matching.text.training import train
from core.matching.text.yardstick import Yardstick
from core.progress import Progress

MOST_QUESTIONS = 1200

_GROUPS = 4
"""Each round keeps one such group of writers from the model."""
_FEWEST_TO_GROUP = 8
_MANY_PIECES = 5_000
"""Beyond so many, only half of the groups get their round."""
_SHORTEST_EXCERPT = 2.0
_POOLED = 8
_FEW_REFERENCES = (1, 4)


@dataclass(frozen=True, eq=False)
class Trial:
    """One question against its own writer and against strangers."""

    row: int
    """Of the syllabus, or of the first of several."""
    writer: int
    ordinary: bool
    """A whole sample with all its channels, against all the known writing."""
    same_device: bool
    ink: float
    claimed: Integers
    """Writer numbers: the true one first. The next three go with them."""
    scores: Floats
    """A stranger's is as it would be with the true writer absent from the gallery."""
    known_ink: Floats
    breadth: Floats
    searched: Floats
    """The scores as a search of the whole gallery gives them."""
    absent: Floats
    """The scores of a search that neither the model nor the gallery knew the writer for, if so."""
    values: Floats
    """What each term adds to the true writer's score."""


@dataclass(frozen=True, eq=False)
class Rehearsal:
    trials: list[Trial]
    model: StyleModel
    """Fitted on every writer of the syllabus."""
    codes: Floats


def rehearse(
    syllabus: Syllabus, held_out: Flags, progress: Progress, *, learn_held_out: bool = True
) -> Rehearsal:
    random = np.random.default_rng(0)
    asked = np.flatnonzero(held_out)
    asked = asked[evenly(len(asked), MOST_QUESTIONS)]
    scraps = dict(_scraps(syllabus.writings, asked[:: 1 + len(asked) // 600], random))
    writings = [*syllabus.writings, *scraps.values()]
    writers = np.concatenate((syllabus.writers, syllabus.writers[list(scraps)]))
    whole = np.arange(len(writings)) < len(syllabus.writings)
    unseen = np.concatenate((held_out, np.ones(len(scraps), bool)))

    unmet = _unmet_groups(syllabus, writers) if len(asked) else []
    lessons = [~unseen & ~group for group in unmet]
    lessons.append(whole if learn_held_out else ~unseen)
    *rounds, (model, codes) = train(writings, writers, unseen, lessons, progress)

    trials: list[Trial] = []
    for number, (group, (trial_model, trial_codes)) in enumerate(zip(unmet, rounds, strict=True)):
        progress("Testing on held-out writing", number, len(rounds))
        typical = group if syllabus.share < 0.5 else ~group
        stage = Stage(trial_model, writings, trial_codes, writers, ~unseen, group, typical)
        # Over the rounds, each question is also put once to a model that has met its writer.
        turn = group | (typical & (writers % len(rounds) == (number + 1) % len(rounds)))
        rows = np.concatenate((asked, np.flatnonzero(~whole)))
        trials += _staged(stage, rows[turn[rows]], whole, random)
    return Rehearsal(trials, model, codes[whole])


class Stage:
    """One model with a gallery of references, to which questions are put by row."""

    def __init__(
        self,
        model: StyleModel,
        writings: Sequence[Writing],
        codes: Floats,
        writers: Integers,
        references: Flags,
        unmet: Flags,
        typical: Flags,
    ) -> None:
        """The flags are by writing. `unmet` marks the writers who are new to the model, and
        `typical` those who stand to it as most of the real gallery's do.
        """
        self.unmet, self.typical = unmet, typical
        self.model, self.writings, self.codes, self.writers = model, writings, codes, writers
        self.references = references & (codes[:, INK] > 0)
        known = Known.of(writings, codes, np.where(references, writers, -1))
        self.roster = Roster(model, known) if self.references.any() else None

    def narrowed(self, keep: int, random: np.random.Generator) -> "Stage":
        """With only a few references left to each writer whom the model has not met."""
        references = self.references & ~self.unmet
        for writer in np.unique(self.writers[self.unmet]):
            own = np.flatnonzero(self.references & (self.writers == writer))
            references[random.permutation(own)[:keep]] = True
        return Stage(
            self.model,
            self.writings,
            self.codes,
            self.writers,
            references,
            self.unmet,
            self.typical,
        )

    def ask(
        self,
        rows: Sequence[int],
        *,
        ordinary: bool = False,
        hidden: Flags | None = None,
        claims: Integers | None = None,
    ) -> Iterator[Trial]:
        """The trial, if it can be scored. `hidden` terms are taken as not measured."""
        parts = [self.writings[row] for row in rows]
        question = Question.of(self.model, parts, self.codes[list(rows)])
        roster, writer = self.roster, int(self.writers[rows[0]])
        if question is None or roster is None or len(roster) < 2 or writer not in roster.writers:
            return
        standard, terms = roster.search(question)
        yardstick = standard.yardstick
        if hidden is not None:
            terms[:, hidden] = np.nan
            yardstick = Yardstick.of(terms)
        own = roster.writers == writer
        others = ~own if claims is None else ~own & np.isin(roster.writers, claims)
        order = np.concatenate((np.flatnonzero(own), np.flatnonzero(others)))
        searched = yardstick.scores(terms[order])
        scores = np.append(searched[0], Yardstick.of(terms[~own]).scores(terms[others]))
        if not np.isfinite(scores).all():
            return
        absent: Floats = np.empty(0)
        if self.unmet[rows[0]] and claims is None:
            typical = ~own & np.isin(roster.writers, self.writers[self.typical])
            if typical.any():
                absent = Yardstick.of(terms[typical]).scores(terms[typical])
        values = np.zeros(TERMS)
        values[yardstick.used] = (yardstick.weights(terms[own]) * yardstick.centred(terms[own]))[0]
        yield Trial(
            row=rows[0],
            writer=writer,
            ordinary=ordinary,
            absent=absent[np.isfinite(absent)],
            same_device=bool(roster.panel.same_device(question.hand, None)[own][0]),
            ink=question.ink,
            claimed=roster.writers[order],
            scores=scores,
            known_ink=roster.panel.hands.ink[order],
            breadth=yardstick.breadth(terms[order]),
            searched=searched,
            values=values,
        )


def _scraps(
    writings: Sequence[Writing], rows: Integers, random: np.random.Generator
) -> Iterator[tuple[int, Writing]]:
    for row in rows.tolist():
        sample, details = writings[row].sample, writings[row].details
        ink = sum(piece.ink for piece in cut(sample))
        if ink > 3 * _SHORTEST_EXCERPT:
            length = np.exp(random.uniform(np.log(_SHORTEST_EXCERPT), np.log(ink / 1.5)))
            yield row, Writing(excerpt(sample, length), replace(details, text=""))


def _unmet_groups(syllabus: Syllabus, writers: Integers) -> list[Flags]:
    if len(syllabus.names) < _FEWEST_TO_GROUP:
        return [np.zeros(len(writers), bool)]
    glimpse = [syllabus.writings[row].sample for row in evenly(len(syllabus.writings), 20)]
    pieces = len(syllabus.writings) * np.mean([len(cut(sample)) for sample in glimpse])
    rounds = _GROUPS if pieces <= _MANY_PIECES else _GROUPS // 2
    return [writers % _GROUPS == group for group in range(rounds)]


def _staged(
    stage: Stage, rows: Integers, whole: Flags, random: np.random.Generator
) -> Iterator[Trial]:
    same_text = np.zeros(TERMS, bool)
    same_text[SAME_TEXT] = True
    for count, row in enumerate(rows.tolist()):
        writing = stage.writings[row]
        yield from stage.ask([row], ordinary=bool(whole[row] and stage.typical[row]))
        if count % 5 == 0 and writing.sample.time is not None:
            yield from stage.ask([row], hidden=NEEDS_TIME | same_text)
        if count % 5 == 1 and writing.details.text:
            yield from stage.ask([row], hidden=same_text)
    for writer in np.unique(stage.writers[rows]):
        own = rows[whole[rows] & (stage.writers[rows] == writer)]
        if len(own) > 1:
            pool = random.permutation(own)[:_POOLED].tolist()
            yield from stage.ask(pool)
    # Only a writer whom the model has not met can show what a few references are worth.
    newcomers = rows[stage.unmet[rows]]
    for turn, keep in enumerate(_FEW_REFERENCES if len(newcomers) else ()):
        narrow, claims = stage.narrowed(keep, random), np.unique(stage.writers[stage.unmet])
        for row in newcomers[turn :: len(_FEW_REFERENCES)].tolist():
            yield from narrow.ask([row], claims=claims)
