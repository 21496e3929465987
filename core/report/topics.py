"""The questions of a case: for each item and writer, the opinion and the software's result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.records import Case, CaseItem, Examination, Opinion, Topic
from core.report.content import names_writer


@dataclass(frozen=True)
class Entry:
    """What the case holds on one topic."""

    topic: Topic
    result: Examination | None
    """The latest."""
    opinion: Opinion
    blind_opinion: Opinion
    """Empty unless the case was blind, and the opinion was recorded before the reveal."""


def topic_of(result: Examination) -> Topic:
    """A search that puts nobody forward concerns its item alone."""
    if result.other_item:
        first, second = sorted((result.item.id, result.other_item.id))
        return Topic(first, other_item=second)
    return Topic(result.item.id, result.writer if names_writer(result) else None)


def entries(case: Case, items: Sequence[CaseItem], results: Sequence[Examination]) -> list[Entry]:
    """In order of item. Every item is there, and is set against the suspect if there is one.

    While a case is blind, neither a search's leader nor the suspect is singled out.
    """
    latest = {
        Topic(result.item.id)
        if case.withheld and result.mode == "search"
        else topic_of(result): result
        for result in sorted(results, key=lambda result: result.id)
    }
    given, blind = ({o.topic: o for o in held} for held in (case.opinions, case.blind_opinions))
    topics = dict.fromkeys([*latest, *given, *blind])
    covered = {item for topic in topics for item in (topic.item, topic.other_item)}
    for item in items:
        if case.suspect and not case.withheld and Topic(item.id) not in given:
            topics[Topic(item.id, case.suspect)] = None
        elif item.id not in covered:
            topics[Topic(item.id)] = None
    return [
        Entry(topic, latest.get(topic), given.get(topic, empty), blind.get(topic, empty))
        for topic in sorted(topics, key=lambda topic: topic.item or 0)
        for empty in [Opinion(topic=topic)]
    ]


def counterpart(topic: Topic, labels: Mapping[int, str], names: Mapping[str, str]) -> str:
    """The name of the writer, or the label of the other item. Empty for an item alone."""
    return names[topic.writer] if topic.writer else labels.get(topic.other_item or 0, topic.person)


def topic_title(topic: Topic, labels: Mapping[int, str], names: Mapping[str, str]) -> str:
    """As in "Q1 and Ann Author", given the items' labels by id and the writers' names by code."""
    if topic.item is None:
        return "The whole case"
    other = counterpart(topic, labels, names)
    return f"{labels[topic.item]} and {other}" if other else labels[topic.item]
