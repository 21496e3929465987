"""Questioned writing, encoded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.ink.details import Writing
from core.ink.sample import Floats, Sample
from core.matching.text.hands import Hands
from core.matching.text.model import INK, StyleModel


@dataclass(frozen=True, eq=False)
class Wording:
    """The parts of a question that hold one prescribed text."""

    text: str
    hand: Hands
    samples: list[Sample]


@dataclass(frozen=True, eq=False)
class Question:
    hand: Hands
    wordings: tuple[Wording, ...]
    same_device: bool | None

    @property
    def ink(self) -> float:
        return float(self.hand.ink[0])

    @classmethod
    def of(
        cls,
        model: StyleModel,
        parts: Sequence[Writing],
        codes: Floats,
        same_device: bool | None = None,
    ) -> "Question | None":
        """None where every part is a dot."""

        def merged(rows: list[int]) -> Hands:
            names = [parts[row].details.device for row in rows]
            return Hands.merge(model, codes, np.array(rows), np.zeros(len(rows), np.int64), names)

        inked = np.flatnonzero(codes[:, INK] > 0).tolist()
        if not inked:
            return None
        whole = merged(inked)
        by_text: dict[str, list[int]] = {}
        for row in inked:
            if text := parts[row].details.text:
                by_text.setdefault(text, []).append(row)
        wordings = tuple(
            Wording(text, whole if rows == inked else merged(rows), [parts[r].sample for r in rows])
            for text, rows in by_text.items()
        )
        return cls(whole, wordings, same_device)
