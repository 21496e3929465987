"""The levels on which an examiner states an opinion. The software never chooses one."""

from dataclasses import dataclass

from core.errors import InputError


@dataclass(frozen=True)
class Level:
    """One opinion that an examiner may give, such as "Probable"."""

    name: str
    meaning: str = ""
    """A whole sentence, which holds for an item and a writer as it does for two items."""


UNSUITABLE = Level(
    "Unsuitable for comparison",
    "The writing, or its recording, does not allow a comparison. This speaks neither for nor "
    "against anyone.",
)

_ONE, _TWO = (
    "the compared writings are by the same writer",
    "the compared writings are by different writers",
)
_SWGDOC = (
    Level("Identification", f"The examiner has no reservation that {_ONE}."),
    Level("Strong probability", f"The examiner is virtually certain that {_ONE}."),
    Level("Probable", "The evidence points rather strongly to the same writer."),
    Level("Indications", "A few features point to the same writer, inconclusively."),
    Level("No conclusion", "The examiner leans neither way."),
    Level("Indications did not", "A few features point to different writers, inconclusively."),
    Level("Probably did not", "The evidence points rather strongly to different writers."),
    Level("Strong probability did not", f"The examiner is virtually certain that {_TWO}."),
    Level("Elimination", f"The examiner has no reservation that {_TWO}."),
)


@dataclass(frozen=True)
class OpinionScale:
    """A laboratory's levels, by default the nine of SWGDOC."""

    name: str = "the nine-level scale of SWGDOC"
    """Completes "The opinions are given on ..."."""
    levels: tuple[Level, ...] = _SWGDOC

    def __post_init__(self) -> None:
        names = [level.name.strip().casefold() for level in self.levels]
        if not self.name.strip():
            raise InputError("A scale of opinions needs a name, which the report prints.")
        if len(names) < 2 or not all(names) or len(set(names)) < len(names):
            raise InputError(
                "A scale of opinions needs two or more levels, each with its own name."
            )

    @property
    def meanings(self) -> dict[str, str]:
        """By each level's name. Every scale has the level "Unsuitable for comparison"."""
        meanings = {level.name: level.meaning for level in self.levels}
        meanings.setdefault(UNSUITABLE.name, UNSUITABLE.meaning)
        return meanings
