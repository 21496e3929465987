"""The words for ratios and outcomes, shared by the pages, the command line and the report."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import floor, isfinite, log10

from core.errors import InputError
from core.evaluation.metrics import Rate, rates_at
from core.results import Alternative, Comparison, Outcome, Ratio, RocCurve

_TITLES_WITHOUT_RATIO: dict[Outcome, str] = {
    "inconclusive": "Inconclusive",
    "none": "No comparable likeness, so no finding",
    "insufficient": "No finding can be given",
}
ALTERNATIVE_TITLES: dict[Alternative, str] = {
    "simulation": "Against a simulation",
    "unrelated": "Against an unrelated writer",
}
DISGUISE = (
    "A writer who disguises their own signature can leave the same signs as an imitator, and the "
    "software cannot tell the two apart."
)
NOT_A_PROBABILITY = (
    "A likelihood ratio weighs the findings. It is not the probability that anyone wrote the item."
)


@dataclass(frozen=True)
class Band:
    """One step of a verbal scale, which holds from its ratio up to the next step's."""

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


def finding_title(comparison: Comparison, scale: VerbalScale, *, searched: bool) -> str:
    """A finding with a ratio is named by that ratio's words, so the two cannot disagree."""
    if comparison.copy_notice:
        return "Possible copy or tracing"
    if ratio := comparison.headline_ratio(searched=searched):
        words = verbal_equivalent(ratio, scale)
        return words[0].upper() + words[1:]
    if searched and comparison.outcome == "none":
        return "No candidate"
    return _TITLES_WITHOUT_RATIO[comparison.outcome]


def propositions(
    alternative: Alternative, writer: str | None, item: str = "the questioned item"
) -> tuple[str, str]:
    """The two competing propositions. With no writer, they concern two questioned items."""
    first, second = _clauses(alternative, writer, item)
    return f"{first if writer else first.capitalize()}.", f"{second[0].upper()}{second[1:]}."


def format_ratio(log10_lr: float) -> str:
    """As in "4.2", "1,300" or "1/25"."""
    times = f"{_times(log10_lr):,.1f}".removesuffix(".0")
    return times if log10_lr >= 0 or times == "1" else f"1/{times}"


def ratio_text(ratio: Ratio) -> str:
    """As `format_ratio`, and at a bound as in "at least 40" or "at most 1/40"."""
    limit = "at least " if ratio.log10_lr > 0 else "at most "
    return limit * _is_bounded(ratio) + format_ratio(ratio.log10_lr)


def verbal_equivalent(ratio: Ratio, scale: VerbalScale) -> str:
    """Of a headline ratio, as in "moderate support for the same writer"."""
    support = scale.support(ratio.log10_lr)
    if support is None:
        return "support for neither proposition"
    if ratio.log10_lr > 0:
        return f"{support} support for the same writer"
    if ratio.alternative == "simulation":
        return f"{support} support for a simulation or a disguise"
    return f"{support} support for a different writer"


def chance_equivalent(ratio: Ratio, scale: VerbalScale) -> str:
    """Of a signature's ratio against an unrelated writer, which an imitator would earn too."""
    if ratio.log10_lr > 0 and scale.support(ratio.log10_lr):
        return "the resemblance is unlikely to be chance"
    return "the resemblance could be chance"


def statement(
    ratio: Ratio, writer: str | None, scale: VerbalScale, item: str = "the questioned item"
) -> str:
    """A headline ratio in plain words. It speaks of the findings, never of who probably wrote."""
    first, second = _clauses(ratio.alternative, writer, item, against=ratio.log10_lr < 0)
    times = format_ratio(abs(ratio.log10_lr))
    if times == "1":
        sentence = f"The findings are about equally probable whether {first} or {second}."
    else:
        about = "at least" if _is_bounded(ratio) else "about"
        first += "," * ("," in first)
        sentence = (
            f"The findings are {about} {times} times more probable if {first} than if {second}."
        )
    if ratio.log10_lr > 0 or not scale.support(ratio.log10_lr):
        return sentence
    if ratio.alternative == "simulation":
        return f"{sentence} {DISGUISE}"
    return f"{sentence} This assumes that neither writing was disguised."


def chance_statement(ratio: Ratio, scale: VerbalScale) -> str:
    """All that may be said of a signature's ratio against an unrelated writer."""
    return (
        f"Against a person who signs in their own way, the ratio is {ratio_text(ratio)}: "
        f"{chance_equivalent(ratio, scale)}. An imitation resembles its model too, so this does "
        "not say who wrote it."
    )


def bounds_statement(ratio: Ratio) -> str:
    """Between which values the ratio is held and why, and how firm it is."""
    lower, upper = format_ratio(ratio.log10_lower), format_ratio(ratio.log10_upper)
    note = " This ratio stands at its bound." * _is_bounded(ratio)
    if ratio.log10_range:
        least, greatest = map(format_ratio, ratio.log10_range)
        span = f"stays at {least}" if least == greatest else f"lies between {least} and {greatest}"
        note += f" With any one known signature or any one stroke left out, it {span}."
    return f"Ratios are held between {lower} and {upper} by {ratio.bounded_by}.{note}"


def standing_in_tests(curve: RocCurve, score: float) -> str:
    """Where a score lies among tests of known truth. The shares are read off a thinned curve."""
    rates = rates_at(curve, score)
    high = sum(rate.value for rate in rates) < 1
    others, genuine = (
        _roughly(Rate(rate.total - rate.count, rate.total) if high else rate) for rate in rates
    )
    who = "simulations" if curve.alternative == "simulation" else "samples by unrelated writers"
    shares = [f"{genuine} of the genuine samples", f"{others} of the {who}"]
    return (
        f"In tests where the truth was known, {' and '.join(shares[::-1] if high else shares)} "
        f"scored {'lower' if high else 'higher'}."
    )


def _roughly(rate: Rate) -> str:
    """Never finer than one trial, and never "none" or "all"."""
    finest = float(f"{100 / max(rate.total, 1):.1g}")
    margin = 100 * min(rate.value, 1 - rate.value)
    word, margin = ("about", margin) if margin >= finest else ("", finest)
    margin = round(margin) if margin >= 1 else float(f"{margin:.1g}")
    if rate.value < 0.5:
        return f"{word or 'under'} {margin:g}%"
    return f"{word or 'over'} {100 - margin:g}%"


def _is_bounded(ratio: Ratio) -> bool:
    at_bound = ratio.log10_lr in (ratio.log10_lower, ratio.log10_upper)
    return at_bound and _times(ratio.log10_lr) > 1


def _clauses(
    alternative: Alternative, writer: str | None, item: str, *, against: bool = False
) -> tuple[str, str]:
    """The two propositions as parts of one sentence. With `against`, the alternative leads."""
    if writer is None:
        one, other, named, again = (
            "one person",
            "two people",
            "the two items" if against else "both items",
            "them",
        )
        manner = {"simulation": "one imitating the other", "unrelated": "each in their own way"}
    else:
        one, other, named, again = writer, "another person", item, "it"
        manner = {"simulation": f"imitating {writer}", "unrelated": "in their own way"}
    if against:
        return f"{other} wrote {named}, {manner[alternative]}", f"{one} wrote {again}"
    return f"{one} wrote {named}", f"{other} wrote {again}, {manner[alternative]}"


def _times(log10_lr: float) -> float:
    """The ratio or its reciprocal, cut to two figures so that rounding never adds strength."""
    size = 10 ** abs(log10_lr) * (1 + 1e-9)
    unit = 10.0 ** (floor(log10(size)) - 1)
    return round(floor(size / unit) * unit, 1)
