"""From ratios to an outcome, by one rule for every kind of writing, and the reason in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log10

from core.evidence.method import Standing
from core.evidence.parameters import LEAST_RATIO_AGAINST_UNRELATED, LEAST_SUPPORT
from core.results import Alternative, Comparison, Outcome, Ratio

NO_SIGNER_FOUND = (
    "No writer's signatures resemble it more than might happen by chance in a gallery of this "
    "size. Its writer may be absent, or known only by another form of signature."
)
_AGAINST_KNOWN: dict[Outcome, str] = {
    "candidate": "It resembles this writer's signatures more than a simulation usually does.",
    "inconclusive": (
        "It follows the form of this writer's signatures, but does not show clearly whether it is "
        "genuine or a simulation."
    ),
    "possible_simulation": (
        "It follows the form of this writer's signatures, but differs from them as simulations "
        "and disguised signatures do."
    ),
}
_IN_A_PAIR: dict[Outcome, str] = {
    "candidate": "The two are more alike than a simulation and its model usually are.",
    "inconclusive": "The two are alike in form, but do not show clearly whether one is an "
    "imitation of the other.",
    "possible_simulation": "The two are alike in form, but differ as simulations and disguises do.",
}
_CONTRADICTED = (
    "It resembles this writing, but not clearly more than it resembles other writers'. So no "
    "ratio is given."
)


def decide(
    scored: Comparison,
    ratios: Sequence[Ratio],
    unbounded: Mapping[Alternative, float],
    standing: Standing,
    *,
    pair: bool,
) -> Comparison:
    """`scored` with its outcome, reason and ratios. `ratios` has the headline first.

    The outcome follows the headline ratio. A candidate needs support from it, a score beyond
    chance, and nobody who fits better. Where the ratio and those tests contradict each other,
    the ratio is withheld. The leader of a search who may be there by chance is not put forward.
    A different signature never comes here, since a check withholds its ratio.
    """
    headline, least = ratios[0].log10_lr, log10(LEAST_SUPPORT)
    clear = log10(LEAST_RATIO_AGAINST_UNRELATED)
    signature, searched = "simulation" in unbounded, standing.writers_searched > 1
    # For text the ratio itself weighs chance, unless a search has picked the best of many.
    above_chance = standing.above_chance or not (signature or searched)
    beyond_chance = above_chance and unbounded.get("unrelated", clear) >= clear
    outcome: Outcome = "inconclusive"
    if headline >= least and beyond_chance and not standing.outranked:
        outcome = "candidate"
    elif searched and not (signature and (standing.above_chance or standing.alike_in_form)):
        outcome = "none"
    elif headline >= clear:
        return replace(scored, outcome=outcome, reason=_CONTRADICTED)
    elif headline <= -least:
        outcome = "possible_simulation" if signature else "none"
    if not signature:
        reason = _against_unrelated(outcome, standing, pair=pair)
    elif outcome == "none":
        reason = NO_SIGNER_FOUND
    else:
        reason = (_IN_A_PAIR if pair else _AGAINST_KNOWN)[outcome]
    return replace(scored, outcome=outcome, reason=reason, ratios=tuple(ratios))


def _against_unrelated(outcome: Outcome, standing: Standing, *, pair: bool) -> str:
    subject = "the other item" if pair else "this writer's known text"
    chance = "another writer"
    if searched := standing.writers_searched > 1:
        subject = "the leading writer's known text"
        chance = f"the best of {standing.writers_searched:,} unrelated writers"
    if outcome == "candidate":
        return f"It is more like {subject} than {chance} is likely to be by chance."
    if outcome == "none" and not searched:
        return f"It differs from {subject} as the writing of different people usually does."
    if standing.outranked and standing.above_chance:
        return f"It is like {subject}, but more like that of another writer in the gallery."
    return f"It is not clearly more like {subject} than {chance} might be by chance."
