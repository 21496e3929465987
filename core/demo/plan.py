"""What a hand means to write: a chain of movements, before it is set in motion."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.demo.hand import Hand
from core.demo.letters import Curves, Letter, copybook
from core.ink.sample import Flags, Floats

WORD_GAP = 1.1
FLOURISHES = (
    # In signature widths across and letter heights up, from the foot of the last letter.
    [[0, 0.12 + 0.3j, 0.1 - 0.7j, -0.1 - 0.8j], [-0.1 - 0.8j, -0.4 - 0.8j, -0.7 - 0.9j, -1 - 1.3j]],
    [
        [0, 0.1 - 0.9j, -0.6 - 0.5j, -0.9 - 1j],
        [-0.9 - 1j, -0.7 - 1.3j, -0.2 - 1.1j, 0.12 - 0.7j],
    ],
    [[0, 0.06 - 0.3j, 0.14 + 0.1j, 0.25 + 0.9j]],
    [
        [0, 0.15 + 0.8j, 0.1 + 2.6j, -0.25 + 2.6j],
        [-0.25 + 2.6j, -0.45 + 2.6j, -0.55 + 2.2j, -0.62 + 1.7j],
    ],
    [
        [0, 0.05 + 0.4j, 0.03 - 1.2j, -0.04 - 1.9j],
        [-0.04 - 1.9j, -0.14 - 2.3j, -0.12 - 0.6j, 0.16 + 0.1j],
    ],
)


@dataclass(frozen=True, eq=False)
class Plan:
    """Each movement starts where the one before it ends."""

    curves: Curves
    inked: Flags
    """False for a movement through the air."""
    pace: Floats
    """Log of each movement's duration, against what its length would suggest."""
    weight: Floats
    """Log of each movement's pressure, against the hand's usual."""

    @classmethod
    def through(cls, strokes: Sequence[Curves]) -> "Plan":
        """The strokes in order, with a hop through the air between each two."""
        pieces, inked = [strokes[0]], [True] * len(strokes[0])
        for stroke in strokes[1:]:
            start, end = pieces[-1][-1, 3], stroke[0, 0]
            hop = start + (end - start) * np.array([[0, 0.33 + 0.12j, 0.67 + 0.12j, 1]])
            pieces += [hop, stroke]
            inked += [False] + [True] * len(stroke)
        even = np.zeros(len(inked))
        return cls(np.concatenate(pieces), np.array(inked), even, even)

    def varied(self, rng: np.random.Generator, *, shape: float, rhythm: float) -> "Plan":
        """The same plan, with each movement a little off in form, duration and pressure."""
        pace, weight = rhythm * rng.standard_normal((2, len(self.curves)))
        curves = distorted(self.curves, rng, shape)
        return Plan(curves, self.inked, self.pace + pace, self.weight + 0.7 * weight)


def distorted(curves: Curves, rng: np.random.Generator, amount: float) -> Curves:
    """Move each target and bend each curve, keeping the chain whole. Long movements err more."""
    noise = rng.standard_normal((len(curves) + 1, 6)).view(complex) * amount
    noise[1:] *= np.sqrt(abs(curves[:, 3] - curves[:, 0]))[:, None]
    targets = noise[:, 0] + 0.25 * np.cumsum(noise[:, 1])
    start, end, bend = targets[:-1], targets[1:], noise[1:, 2]
    return curves + np.column_stack((start, start + bend, end + bend, end))


def allograph(character: str, hand: Hand, rng: np.random.Generator) -> Letter:
    """One hand's own form of a letter."""
    printing = hand.printing if character.islower() else max(hand.printing, 0.4)
    model = copybook(character, character.isalpha() and rng.random() >= printing)
    stretch = rng.lognormal(0, 0.1)
    # The script font leans already.
    lean = 0 if model.joins else 0.2

    def own(curves: Curves) -> Curves:
        straight = curves[:, :1] + (curves[:, 3:] - curves[:, :1]) * np.linspace(0, 1, 4)
        curves = distorted(straight + hand.roundness * (curves - straight), rng, 0.075)
        return stretch * curves.real + (1j + lean) * curves.imag

    strokes, marks = tuple(map(own, model.strokes)), tuple(map(own, model.marks))
    return Letter(strokes, marks, stretch * model.width, model.joins)


def lettering(
    words: str, letter: Callable[[str], Letter], hand: Hand, rng: np.random.Generator
) -> list[Curves]:
    """The strokes of one line."""
    strokes: list[Curves] = []
    left = 0.0
    for word in words.split():
        marks: list[Curves] = []
        open_ended = False
        for form in map(letter, word):
            placed = [stroke + left for stroke in form.strokes]
            if open_ended and form.joins and rng.random() < hand.joining:
                strokes[-1] = _ligature(strokes[-1], placed.pop(0))
            strokes += placed
            marks += [mark + left for mark in form.marks]
            left += form.width + hand.spacing
            open_ended = form.joins
        strokes += marks
        left += WORD_GAP + 2 * hand.spacing
    return strokes


def signature_strokes(
    letters: str, letter: Callable[[str], Letter], hand: Hand, rng: np.random.Generator
) -> list[Curves]:
    """Lettering with a large initial, an end that dwindles, and a flourish."""
    strokes = lettering(letters, letter, hand, rng)
    width = max(stroke.real.max() for stroke in strokes)
    initial, dwindle = rng.uniform(1.2, 1.8), rng.uniform(0.5, 0.95)
    for index, stroke in enumerate(strokes):
        height = np.interp(stroke.real, [1.2, 3, width], [initial, 1.05, dwindle])
        strokes[index] = stroke + 1j * (height - 1) * stroke.imag
    last = max(range(len(strokes)), key=lambda index: strokes[index][-1, 3].real)
    shape = np.array(FLOURISHES[rng.integers(len(FLOURISHES))])
    flourish = shape.real * width * rng.uniform(0.7, 1) + 1j * shape.imag * rng.uniform(0.8, 1.3)
    strokes[last] = np.concatenate((strokes[last], strokes[last][-1, 3] + flourish))
    return strokes


def _ligature(before: Curves, after: Curves) -> Curves:
    """Run one letter's exit into the next letter as a single movement."""
    entry = after[0]
    if entry[3].imag > entry[0].imag + 0.2 and entry[3].real > entry[0].real:
        arrival, after = entry[2:], after[1:]
    else:
        arrival = entry[0] + np.array([-0.55 + 0.25j, 0])
    return np.concatenate((before[:-1], [[*before[-1, :2], *arrival]], after))
