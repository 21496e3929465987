"""From ratios to an outcome, by one rule for every kind of writing, and the reason in words."""

from collections.abc import Mapping, Sequence
from math import log10

from core.evidence.method import Standing
from core.evidence.parameters import LEAST_RATIO_AGAINST_SIMULATION, LEAST_RATIO_AGAINST_UNRELATED
from core.results import Alternative, Outcome, Ratio

_LEAST: dict[Alternative, float] = {
    "simulation": log10(LEAST_RATIO_AGAINST_SIMULATION),
    "unrelated": log10(LEAST_RATIO_AGAINST_UNRELATED),
}

_AGAINST_KNOWN: dict[Outcome, str] = {
    "candidate": "It resembles this writer's signatures more than a simulation usually does.",
    "possible_simulation": (
        "Its form follows this writer's signatures more closely than a stranger's would, but it "
        "differs from them as simulations do."
    ),
    "none": "It resembles this writer's signatures no more than a stranger's might.",
}
NO_SIGNER_FOUND = (
    "No writer's signatures resemble it more than the best of so many strangers' might. Its "
    "writer may be absent, or known only by another form of signature."
)
_IN_A_PAIR: dict[Outcome, str] = {
    "candidate": "The two are more alike than a simulation and its model usually are.",
    "possible_simulation": "The two are alike in form, but differ as a simulation does.",
    "none": "The two resemble each other no more than two strangers' signatures might.",
}


def decide(
    ratios: Sequence[Ratio],
    unbounded: Mapping[Alternative, float],
    standing: Standing,
    *,
    pair: bool,
) -> tuple[Outcome, str]:
    """The outcome and its reason. `ratios` has the headline first.

    A writer is a candidate if the score is beyond chance, every ratio passes its threshold, and
    nobody fits better. Short of that, a likeness beyond chance may be a simulation, where that
    alternative was weighed.
    """
    supported = ratios[0].log10_lr > 0 and all(unbounded[a] > _LEAST[a] for a in unbounded)
    convincing = supported and standing.above_chance
    outcome: Outcome = "candidate" if convincing and not standing.outranked else "none"
    if "simulation" not in unbounded:
        return outcome, _against_unrelated(outcome, convincing, standing.writers_searched, pair)
    if outcome == "none" and (standing.above_chance or standing.alike_in_form):
        outcome = "possible_simulation"
    if outcome == "none" and standing.writers_searched > 1:
        return outcome, NO_SIGNER_FOUND
    return outcome, (_IN_A_PAIR if pair else _AGAINST_KNOWN)[outcome]


def _against_unrelated(outcome: Outcome, convincing: bool, searched: int, pair: bool) -> str:
    subject = "the other item" if pair else "this writer's known text"
    chance = "another writer"
    if searched > 1:
        subject = "the leading writer's known text"
        chance = f"the best of {searched:,} unrelated writers"
    if outcome == "candidate":
        return f"It is more like {subject} than {chance} is likely to be by chance."
    if convincing:
        return f"It is like {subject}, but more like that of another writer in the gallery."
    return f"It is not clearly more like {subject} than {chance} might be by chance."
