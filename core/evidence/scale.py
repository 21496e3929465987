"""The words for ratios and outcomes, shared by the pages, the command line and the report."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import floor, isfinite, log10

from core.errors import InputError
from core.results import Alternative, Comparison, Outcome, Ratio

_OUTCOME_TITLES: dict[Outcome, str] = {
    "candidate": "Candidate found",
    "possible_simulation": "Possible simulation",
    "none": "No candidate",
    "insufficient": "Not enough to go on",
}
_PAIR_TITLES: dict[Outcome, str] = {"candidate": "The two are alike", "none": "No likeness found"}
ALTERNATIVE_TITLES: dict[Alternative, str] = {
    "simulation": "Against a simulation",
    "unrelated": "Against an unrelated writer",
}
ASSUMPTION = "This assumes undisguised writing."
NOT_A_PROBABILITY = (
    "A likelihood ratio weighs the findings. It is not the probability that anyone wrote the item."
)


@dataclass(frozen=True)
class Band:
    from_ratio: float
    support: str
    """Completes "... support", as "moderate" does."""


@dataclass(frozen=True)
class VerbalScale:
    """A ratio below the first band supports neither side. One below 1 is read by its reciprocal."""

    bands: tuple[Band, ...] = (
        Band(2, "weak"),
        Band(10, "moderate"),
        Band(100, "moderately strong"),
        Band(1_000, "strong"),
        Band(10_000, "very strong"),
    )

    def __post_init__(self) -> None:
        edges = [1.0, *(band.from_ratio for band in self.bands)]
        if not self.bands or not all(a < b and isfinite(b) for a, b in pairwise(edges)):
            raise InputError("A verbal scale needs ratios that start above 1 and rise.")
        if not all(band.support.strip() for band in self.bands):
            raise InputError("Every step of a verbal scale needs its words.")

    def support(self, log10_lr: float) -> str | None:
        """The band of the ratio as it is shown, or None where it supports neither proposition."""
        reached = bisect_right([band.from_ratio for band in self.bands], _times(log10_lr))
        return self.bands[reached - 1].support if reached else None


def finding_title(comparison: Comparison, *, pair: bool) -> str:
    """Two questioned items put no writer forward, so their titles speak of no candidate."""
    if comparison.copy_notice:
        return "Possible copy or tracing"
    return (_OUTCOME_TITLES | _PAIR_TITLES if pair else _OUTCOME_TITLES)[comparison.outcome]


def propositions(alternative: Alternative, writer: str | None) -> tuple[str, str]:
    """The two competing propositions. With no writer, they concern two questioned items."""
    first, second = _clauses(alternative, writer)
    return f"{first if writer else first.capitalize()}.", f"{second[0].upper()}{second[1:]}."


def format_ratio(log10_lr: float) -> str:
    """As in "4.2", "1,300" or "1/25"."""
    times = f"{_times(log10_lr):,.1f}".removesuffix(".0")
    return times if log10_lr >= 0 or times == "1" else f"1/{times}"


def verbal_equivalent(ratio: Ratio, outcome: Outcome, scale: VerbalScale) -> str | None:
    """As in "moderate support for the same writer". None beside the outcome `none`.

    The best of many strangers often looks good, so a leader who was not named gets no words.
    """
    if outcome == "none":
        return None
    support = scale.support(ratio.log10_lr)
    if support is None:
        return "support for neither proposition"
    # Not "an unrelated writer": this ratio cannot tell one from an imitator.
    other = "a simulation" if ratio.alternative == "simulation" else "a different writer"
    return f"{support} support for {'the same writer' if ratio.log10_lr > 0 else other}"


def statement(ratio: Ratio, outcome: Outcome, writer: str | None, scale: VerbalScale) -> str:
    """The ratio in plain words. It speaks of the findings, never of who probably wrote."""
    first, second = _clauses(ratio.alternative, writer)
    if ratio.log10_lr < 0:
        first, second = second, first
    times = format_ratio(abs(ratio.log10_lr))
    if "," in first:
        first += ","
    if times == "1":
        weight = f"about as likely if {first} as if {second}"
    else:
        weight = f"about {times} times as likely if {first} as if {second}"
    words = verbal_equivalent(ratio, outcome, scale)
    return f"The findings are {weight}{f': {words}' if words else ''}. {ASSUMPTION}"


def bounds_statement(ratio: Ratio) -> str:
    lower, upper = format_ratio(ratio.log10_lower), format_ratio(ratio.log10_upper)
    reached = ratio.log10_lr in (ratio.log10_lower, ratio.log10_upper)
    note = " This ratio stands at its bound." if reached else ""
    return f"Ratios are held between {lower} and {upper} by {ratio.bounded_by}.{note}"


def _clauses(alternative: Alternative, writer: str | None) -> tuple[str, str]:
    if writer is None:
        return "one person wrote both items", {
            "simulation": "two people wrote them, one imitating the other",
            "unrelated": "two people wrote them, each in their own way",
        }[alternative]
    return f"{writer} wrote the questioned item", {
        "simulation": f"another person wrote it, imitating {writer}",
        "unrelated": "another person wrote it, in their own way",
    }[alternative]


def _times(log10_lr: float) -> float:
    """The ratio or its reciprocal, cut to two figures so that rounding never adds strength."""
    size = 10 ** abs(log10_lr) * (1 + 1e-9)
    unit = 10.0 ** (floor(log10(size)) - 1)
    return round(floor(size / unit) * unit, 1)
