"""Synthetic writers, for the demo, for tests and for load. They say nothing about accuracy."""

import zlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.demo.hand import Hand
from core.demo.letters import Letter
from core.demo.motion import perform
from core.demo.plan import Plan, allograph, lettering, signature_strokes
from core.errors import InputError
from core.ink.sample import Sample

VOCABULARY = (  # noqa: SIM905
    "amount balance before behind bridge bright camera change cheque copy dozen eight evening "
    "figure flight garden harbour invoice jacket journey keys letter market meeting money number "
    "office orange paid parcel please quick receipt river signed station summer thanks ticket "
    "today twelve under value village weekly window winter yellow"
).split()


class SyntheticWriter:
    """One seed is one writer. The same call always gives the same sample.

    Samples of one session resemble each other more than those of different sessions.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.name = f"Synthetic {seed:02d}"
        self.hand = Hand.draw(self._random("hand"))
        self._letters: dict[str, Letter] = {}
        self._sessions: dict[int, tuple[Plan, Hand]] = {}

    def signature(self, n: int = 0, session: int = 1) -> Sample:
        """The writer's nth signature of a session."""
        if session not in self._sessions:
            rng = self._random("signing", session)
            self._sessions[session] = _once(*self._signature, rng, 0.7)
        rng = self._random("signature", session, n)
        return perform(*_once(*self._sessions[session], rng, 1.0), rng)

    def simulation(self, n: int = 0, attempt: int = 0) -> Sample:
        """The nth imitator's attempt at the signature: like it in form, but slow and drawn."""
        rng = self._random("simulation", n)
        model, seen = self._signature
        imitator = Hand.draw(rng)
        labour = rng.uniform(0.2, 1.0)
        hand = replace(
            seen.varied(rng).varied(rng),
            beat=seen.beat * (1.15 + 0.8 * labour),
            isochrony=seen.isochrony + 0.2 * labour,
            overlap=seen.overlap * (1 - 0.15 * labour),
            skew=imitator.skew,
            hesitation=imitator.hesitation * 1.3,
            pressure=imitator.pressure,
            shading=imitator.shading / 2,
            azimuth=imitator.azimuth,
            altitude=imitator.altitude,
            tremor=0.04 * labour,
        )
        # Rhythm and pressure cannot be seen on the page, so they are not copied.
        unseen = np.zeros(len(model.curves))
        copy = replace(model, pace=unseen, weight=unseen).varied(rng, shape=0.1, rhythm=0.17)
        if attempt:
            rng = self._random("simulation", n, attempt)
            copy, hand = _once(copy, hand, rng, 1.0)
        return perform(copy, hand, rng)

    def text(self, words: str = "", n: int = 0, session: int = 1) -> Sample:
        """The nth copy of `words` on one line; without them, three words that differ each time."""
        rng = self._random("text", words, session, n)
        words = words or " ".join(VOCABULARY[i] for i in rng.choice(len(VOCABULARY), 3, False))
        if words.isspace():
            raise InputError("Synthetic writers cannot write spaces alone.")
        hand = self.hand.varied(self._random("writing", session))
        plan = Plan.through(lettering(words, self._letter, hand, rng))
        return perform(*_once(plan, hand, rng, 1.0), rng)

    @cached_property
    def _signature(self) -> tuple[Plan, Hand]:
        """Random letters that are nobody's name, practised until large, quick and joined."""
        rng = self._random("autograph")
        hand = replace(
            self.hand,
            size=self.hand.size * 1.3,
            slope=rng.normal(0.06, 0.06),
            printing=0.0,
            joining=self.hand.joining + 0.15,
            beat=self.hand.beat * 0.85,
            overlap=self.hand.overlap * 1.15,
        )
        capitals = rng.choice(list("ABCDEFGHJKLMNPRSTVWZ"), 2)
        small = rng.choice(list("aaeeiouulmnnrrstdghkyz"), rng.integers(4, 8))
        letters = (f"{capitals[0]} " if rng.random() < 0.4 else "") + "".join((capitals[1], *small))
        strokes = signature_strokes(letters, lambda c: allograph(c, hand, rng), hand, rng)
        return Plan.through(strokes).varied(rng, shape=0.06, rhythm=0.2), hand

    def _letter(self, character: str) -> Letter:
        if character not in self._letters:
            rng = self._random("letter", character)
            self._letters[character] = allograph(character, self.hand, rng)
        return self._letters[character]

    def _random(self, *purpose: object) -> np.random.Generator:
        return np.random.default_rng((self.seed, zlib.crc32(" ".join(map(str, purpose)).encode())))


def _once(plan: Plan, hand: Hand, rng: np.random.Generator, amount: float) -> tuple[Plan, Hand]:
    """Natural variation: nobody writes twice alike."""
    amount *= hand.unsteadiness
    return plan.varied(rng, shape=0.055 * amount, rhythm=0.12 * amount), hand.varied(rng)
