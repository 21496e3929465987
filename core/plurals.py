"""Counts and lists in English sentences."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(words: Sequence[str], *, most: int | None = None) -> str:
    """As in "a, b and c". A list longer than `most` ends by counting the rest."""
    if most and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} others"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
