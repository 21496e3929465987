"""Comparing an item with one writer's known writing from a chosen period only."""

from dataclasses import replace

from core.casework import gallery
from core.casework.cases.items import amend_item
from core.casework.workspace import Workspace
from core.errors import InputError
from core.plurals import counted
from core.records import CaseItem, Exclusion, Period
from core.results import Caution, Comparison


def set_period(workspace: Workspace, item: CaseItem, period: Period | None) -> CaseItem:
    """Leave out the writer's samples from outside the period, and those without a date."""
    exclusions = [each for each in item.excluded_references if not each.by_period]
    if period:
        known = [
            record
            for record in gallery.samples_of(workspace, period.writer)
            if item.kind in (record.kind, None) and not record.simulation
        ]
        outside = [r for r in known if not period.first <= r.details.date <= period.last]
        if len(outside) == len(known):
            raise InputError(f"No known sample is dated {words(period)}. Choose a longer period.")
        already = {each.target for each in exclusions}
        for record in outside:
            dated = (
                f"It is dated {record.details.date}" if record.details.date else "It has no date"
            )
            reason = f"{dated}, and the period compared is {words(period)}."
            exclusions += [Exclusion(record.id, reason, by_period=True)] * (
                record.id not in already
            )
    edited = replace(item, period=period, excluded_references=tuple(exclusions))
    if period == item.period and set(exclusions) == set(item.excluded_references):
        return item
    return amend_item(workspace, item, edited)


def applied(workspace: Workspace, item: CaseItem) -> CaseItem:
    """The item, with its period applied to samples that were enrolled or dated since."""
    return set_period(workspace, item, item.period)


def stated(comparison: Comparison, item: CaseItem, writer: str | None) -> Comparison:
    """The comparison with this writer, with a caution if it kept to a period."""
    if item.period is None or item.period.writer != writer:
        return comparison
    left_out = counted(sum(each.by_period for each in item.excluded_references), "known sample")
    sentence = (
        f"The examiner limited the known writing to the period {words(item.period)}, "
        f"which leaves out {left_out}."
    )
    return replace(comparison, cautions=(*comparison.cautions, Caution("period", sentence)))


def words(period: Period) -> str:
    return f"from {period.first} to {period.last}"
