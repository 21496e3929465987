"""The examiner's opinions: one for each item and writer, or pair of items."""

from collections.abc import Iterable
from dataclasses import replace

from core.casework.cases import touch, unclosed
from core.casework.cases.amendment import differences, merged
from core.casework.workspace import Workspace, settings
from core.errors import InputError
from core.evidence.opinion_scale import OpinionScale
from core.records import Opinion, Topic
from core.store import cases, writers
from core.store.change import Change


def record_opinion(workspace: Workspace, case_id: int, seen: Opinion, edited: Opinion) -> None:
    """Save the level or reasons in which `edited` differs. An opinion with neither is removed."""
    scale = settings.opinion_scale(workspace)
    with workspace.changing() as change:
        before = unclosed(change, case_id).opinion_on(seen.topic)
        _record(change, case_id, merged(seen, edited, before), scale)


def repeat_opinion(
    workspace: Workspace, case_id: int, opinion: Opinion, topics: Iterable[Topic]
) -> None:
    """Give the same level and reasons on further topics. No existing opinion is replaced."""
    scale = settings.opinion_scale(workspace)
    with workspace.changing() as change:
        held = {given.topic for given in unclosed(change, case_id).opinions}
        for topic in topics:
            if topic not in held:
                _record(change, case_id, replace(opinion, topic=topic), scale)


def _record(change: Change, case_id: int, opinion: Opinion, scale: OpinionScale) -> None:
    connection, topic = change.connection, opinion.topic
    before = cases.get(connection, case_id).opinion_on(topic)
    after = replace(before, level=opinion.level, reasons=opinion.reasons)
    if not (wording := differences(before, after)):
        return
    for item in filter(None, (topic.item, topic.other_item)):
        if cases.item(connection, item).case != case_id:
            raise InputError("An opinion concerns the items of its own case.")
    if topic.writer:
        writers.get(connection, topic.writer)
    if "level" in wording:
        if after.level not in ("", *scale.meanings):
            raise InputError(f"An opinion is one of: {', '.join(scale.meanings)}.")
        after = replace(after, meaning=scale.meanings.get(after.level, ""), scale=scale.name)
    after = replace(after, recorded_by=change.actor, recorded_at=change.time)
    touch(change, case_id)
    case = cases.get(connection, case_id)
    opinions = {given.topic: given for given in (*case.opinions, after)}.values()
    kept = tuple(given for given in opinions if given.level or given.reasons)
    cases.save(change, replace(case, status="open", opinions=kept))
    facts = {"item": topic.item, "writer": topic.writer, "other_item": topic.other_item}
    change.log("recorded opinion", facts, case=case_id, wording=wording | {"person": topic.person})
