"""What is known about a sample besides its points."""

from dataclasses import dataclass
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
