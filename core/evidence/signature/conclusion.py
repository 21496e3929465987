"""From a score to ratios and an outcome."""

from dataclasses import dataclass, replace

from core.evidence.signature import remarks
from core.evidence.signature.model import ALTERNATIVES, Model
from core.evidence.signature.sides import Known, Questioned
from core.evidence.signature.weighing import Match, Part, match, weigh
from core.ink.gallery import Item
from core.results import Comparison, HeldOut, Outcome

LEAST_TURNING = 120.0
"""Degrees, summed along the line: a third of one loop."""

_DIFFERENT_FORMS = "The two items are of different forms."
_MISFIT = "It does not fit the writer's other signatures."
_OTHER_FORM = "It is of another form than the questioned signature."

_AGAINST_KNOWN: dict[Outcome, str] = {
    "candidate": "It resembles this writer's signatures more than a simulation usually does.",
    "possible_simulation": (
        "Its form follows this writer's signatures more closely than a stranger's would, but it "
        "differs from them as simulations do."
    ),
    "none": "It resembles this writer's signatures no more than a stranger's might.",
}
_IN_A_SEARCH = _AGAINST_KNOWN | {
    "none": (
        "No writer's signatures resemble it more than the best of so many strangers' might. Its "
        "writer may be absent, or known only by another form of signature."
    )
}
_IN_A_PAIR: dict[Outcome, str] = {
    "candidate": "The two are more alike than a simulation and its model usually are.",
    "possible_simulation": "The two are alike in form, but differ as a simulation does.",
    "none": "The two resemble each other no more than two strangers' signatures might.",
}


@dataclass(frozen=True)
class Search:
    """All that a comparison needs to know of the other writers."""

    writers: int = 1
    """From how many this one was chosen."""
    any_comparable: bool = False
    """Whether any of them signs with about as much writing as the questioned signature holds."""


CLAIM = Search()


def compare(
    model: Model, questioned: Questioned, known: Known, search: Search = CLAIM
) -> Comparison:
    found = match(model, questioned, known)
    return conclude(model, found, search) if found else unscored(questioned, known)


def unscored(questioned: Questioned, known: Known) -> Comparison:
    if not questioned.parts:
        return unusable(questioned)
    return Comparison(
        outcome="insufficient",
        reason="None of this writer's known signatures can be used.",
        held_out=tuple(known.held_out),
    )


def unusable(questioned: Questioned) -> Comparison:
    why = next(iter(questioned.obstacles.values()), "is empty")
    return Comparison(outcome="insufficient", reason=f"The questioned sample {why}.")


def compare_pair(model: Model, first: Item, second: Item) -> Comparison:
    """Each serves in turn as the known writing, and the less favourable result stands."""
    stated = first.same_device if first.same_device is not None else second.same_device
    sides = [Questioned(replace(item, same_device=stated)) for item in (first, second)]
    matches = []
    for side, other in (sides, sides[::-1]):
        parts = dict(enumerate(other.item.parts))
        found = match(model, side, Known(model, parts, accepted=parts.keys()))
        if found is None:
            return unusable(other if side.parts else side)
        matches.append(found)
    weaker = min(matches, key=lambda found: (not withheld(model, found), found.score))
    result = conclude(model, weaker)
    raised = [*result.cautions, *filter(None, (remarks.mixed_pool(model, side) for side in sides))]
    return replace(
        result,
        reason=_DIFFERENT_FORMS
        if weaker.other_form
        else _IN_A_PAIR.get(result.outcome, result.reason),
        references=(),
        held_out=(),
        cautions=tuple({caution.code: caution for caution in raised}.values()),
    )


def conclude(model: Model, found: Match, search: Search = CLAIM) -> Comparison:
    used = {key for part in found.parts for key in part.best.form.ids}
    result = Comparison(
        outcome="insufficient",
        reason=withheld(model, found),
        score=found.score,
        references=tuple(key for key in found.known.references if key in used),
        held_out=_held_out(found, used),
        same_device=found.devices.same,
        adjustments=remarks.adjustments(found),
        cautions=remarks.cautions(model, found),
    )
    if found.other_form and search.any_comparable:
        return replace(result, outcome="none", reason=_IN_A_SEARCH["none"])
    if result.reason:
        return result
    ratios = tuple(
        model.ratio(
            name, found.score, found.channels, found.conditions, same_device=found.devices.same
        )
        for name in ALTERNATIVES
    )
    outcome: Outcome = "none"
    if found.score >= model.resemblance(found.channels, search.writers):
        outcome = "candidate" if ratios[0].log10_lr > 0 else "possible_simulation"
    elif found.likeness_of_form >= model.resemblance_of_form(found.channels, search.writers):
        outcome = "possible_simulation"
    reasons = _IN_A_SEARCH if search.writers > 1 else _AGAINST_KNOWN
    return replace(result, outcome=outcome, reason=reasons[outcome], ratios=ratios)


def withheld(model: Model, found: Match) -> str:
    """Why no ratio can be given; empty where one can."""
    if found.other_form:
        first = found.parts[0].best
        less = first.signature.amount[0] < first.form.amount[0]
        return (
            f"There is no comparable known form: the questioned signature holds far "
            f"{'less' if less else 'more'} writing than the known ones, as between initials and a "
            "full signature. Obtain known signatures of the same form."
        )
    if max(part.best.signature.amount[0] for part in found.parts) < LEAST_TURNING:
        return (
            "The questioned signature is hardly more than a straight line, which anyone can draw."
        )
    if remarks.split_pool(found):
        return "The pooled signatures point in opposite ways, so no one ratio holds for them all."
    if found.score > 0 and _rests_on_doubted(model, found):
        return (
            "One of the three known signatures does not fit the other two, and the likeness rests "
            "on it. Exclude it if its source is in doubt, or obtain more known signatures."
        )
    if found.score < 0 and any(_follows_misfit(model, found, part) for part in found.parts):
        return (
            "The questioned signature resembles only a known sample that does not fit the writer's "
            "others. Decide first whether that sample is genuine."
        )
    return ""


def _rests_on_doubted(model: Model, found: Match) -> bool:
    doubted = found.parts[0].sorting.doubted
    if doubted is None:
        return False
    others = {key: r.writing for key, r in found.known.recordings.items() if key != doubted}
    without = match(model, found.questioned, Known(model, others))
    return without is not None and without.score < 0


def _follows_misfit(model: Model, found: Match, part: Part) -> bool:
    best = part.best
    return any(
        weigh(model, best.signature, misfit, best.channels, found.devices.same).score > 0
        for misfit in part.sorting.misfits
    )


def _held_out(found: Match, used: set[int]) -> tuple[HeldOut, ...]:
    misfits = {misfit.ids[0] for part in found.parts for misfit in part.sorting.misfits}
    unused = (
        HeldOut(key, _MISFIT, misfit=True) if key in misfits else HeldOut(key, _OTHER_FORM)
        for key in found.known.recordings
        if key not in used
    )
    return (*found.known.held_out, *unused)
