"""Questioned writing, encoded."""

from dataclasses import dataclass

import numpy as np

from core.ink.sample import Integers, Sample
from core.matching.text.templates import EmbeddedSamples, Templates


@dataclass(frozen=True, eq=False)
class Wording:
    """The parts of a question that hold one stated text."""

    text: str
    template: Templates
    samples: list[Sample]


@dataclass(frozen=True, eq=False)
class Question:
    """All the parts of an item as one template, and one more for each text that they state."""

    template: Templates
    wordings: tuple[Wording, ...] = ()
    same_device: bool | None = None
    """The examiner's word, if any."""

    @property
    def ink(self) -> float:
        """In stroke heights of line."""
        return float(self.template.ink[0])

    @classmethod
    def of(
        cls, samples: EmbeddedSamples, rows: Integers, same_device: bool | None = None
    ) -> "Question":
        """From these rows, of which there must be one or more, and none a dot."""

        def merged(own: Integers) -> Templates:
            return samples.merged(own, np.zeros(len(own), np.int64))

        whole, texts, wordings = merged(rows), samples.texts[rows], []
        for text in filter(None, dict.fromkeys(texts)):
            own = rows[texts == text]
            template = whole if len(own) == len(rows) else merged(own)
            wordings.append(Wording(text, template, samples.load(own.tolist())))
        return cls(whole, tuple(wordings), same_device)
