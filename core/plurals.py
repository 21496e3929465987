"""Counts and lists in English sentences."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(words: Sequence[str], *, most: int | None = None) -> str:
    """As in "a, b and c". A list longer than `most` ends by counting the rest."""
    if most and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} others"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def spans(labels: Iterable[str]) -> str:
    """Labels such as Q1 or K12 in order, with runs shortened, as in "K1–K4, K7 and K8"."""
    numbered = sorted({(label[0], tuple(map(int, label[1:].split(".")))) for label in labels})

    def run_of(entry: tuple[int, tuple[str, tuple[int, ...]]]) -> tuple[object, ...]:
        place, (letter, numbers) = entry
        return letter, numbers[:-1], numbers[-1] - place

    words = []
    for _, run in groupby(enumerate(numbered), run_of):
        names = [letter + ".".join(map(str, numbers)) for _, (letter, numbers) in run]
        words += [f"{names[0]}–{names[-1]}"] if len(names) > 2 else names
    return listed(words)
