"""What is known about a sample besides its points."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.ink.sample import Sample

Kind = Literal["signature", "text"]


@dataclass(frozen=True, kw_only=True)
class Details:
    """An empty string means unstated."""

    text: str = ""
    """The prescribed word or character."""
    session: str = ""
    document: str = ""
    device: str = ""
    date: str = ""
    """ISO 8601, as in 2024-03-31."""
    origin: str = ""
    """Either "request" or "collected"."""
    instrument: str = ""
    """Either "stylus" or "finger"."""
    software: str = ""
    """The program that recorded it."""


@dataclass(frozen=True)
class Writing:
    sample: Sample
    details: Details = Details()


def oriented(parts: Sequence[Writing], mirrored: Collection[int]) -> tuple[Writing, ...]:
    """The parts, with those at the `mirrored` positions as their mirror images."""
    return tuple(
        replace(part, sample=replace(part.sample, y=-part.sample.y)) if index in mirrored else part
        for index, part in enumerate(parts)
    )
