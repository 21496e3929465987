"""What an experiment is asked to do. Quick to import, for menus and options."""

from dataclasses import dataclass, field
from typing import Literal

from core.published.recipe import Recipe

ProtocolName = Literal[
    "ten-fold", "hold-out", "apart", "per-text", "connected", "top-texts", "unseen-texts"
]


@dataclass(frozen=True)
class Protocol:
    title: str
    meaning: str
    needs_texts: bool = False
    usual_texts: int = 0
    """Where the protocol picks the best texts, how many it picks by default."""


PROTOCOLS: dict[ProtocolName, Protocol] = {
    "ten-fold": Protocol(
        "10-fold cross-validation", "Each tenth of the samples is tested in turn, as in Kutzner."
    ),
    "hold-out": Protocol(
        "66% hold-out", "Trains on 66% of each writer's samples and tests the rest, as in Kutzner."
    ),
    "apart": Protocol(
        "Sessions kept apart",
        "Tests on another session than it trains on, or failing that another document. "
        "Closer to casework than either paper.",
    ),
    "per-text": Protocol(
        "Each text on its own",
        "5 folds for each prescribed word or character, as in Hasan. Shows which tell writers "
        "apart best.",
        needs_texts=True,
    ),
    "connected": Protocol(
        "Connected texts",
        "5 folds, with the features of the best texts joined into one sample, as in Hasan.",
        needs_texts=True,
        usual_texts=2,
    ),
    "top-texts": Protocol(
        "Top texts, 70/30",
        "One classifier for the best texts, which Hasan calls text-independent.",
        needs_texts=True,
        usual_texts=5,
    ),
    "unseen-texts": Protocol(
        "Unseen texts, 70/30",
        "Trains on 70% of the texts and tests on the others, which is truly text-independent.",
        needs_texts=True,
    ),
}


@dataclass(frozen=True)
class Design:
    recipe: Recipe = field(default_factory=Recipe)
    protocol: ProtocolName = "hold-out"
    texts: int = 0
    """How many of the best texts to pick, or 0 for the protocol's usual number."""

    @property
    def texts_picked(self) -> int:
        usual = PROTOCOLS[self.protocol].usual_texts
        return usual and (self.texts or usual)
