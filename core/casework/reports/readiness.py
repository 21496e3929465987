"""What an examiner should know before issuing a report."""

import json
from collections.abc import Sequence

from core.casework import cases, gallery
from core.casework.cases import examination
from core.casework.workspace import Workspace
from core.plurals import spans
from core.records import LogEntry
from core.report.content import Snapshot, standing
from core.report.topics import Entry, counterpart, entries
from core.report.wording import holders


def loose_ends(workspace: Workspace, taken: Snapshot) -> list[str]:
    """What is uncompared, out of date, without an opinion or missing, in one sentence each."""
    case, labels = taken.case, {item.id: item.label for item in taken.items}
    runs = [
        r for r in examination.examinations_of(workspace, case.id) if r.id in taken.examinations
    ]
    found = holders(
        (labels[entry.topic.item], gap)
        for entry in entries(case, taken.items, standing(runs))
        if entry.topic.item
        for gap in _gaps(taken, entry, labels)
    )
    names = gallery.names(workspace, taken.names)
    general = {
        "The question or a proposition was typed before the suspect was changed.": (
            _typed_for_another_suspect(cases.log_entries(workspace, case.id), taken)
        ),
        "A writer has been renamed. The report keeps the name that stood at the sign-off or "
        "closing.": names != taken.names,
        "The examiner's name is missing.": not case.examiner,
        "The examiner's qualifications are missing.": not case.qualifications,
        "The receipt of the exhibits is not described.": not case.receipt,
        "No second examiner has signed it off.": not case.reviewer,
        "The laboratory has no name yet, under Settings.": not taken.laboratory.name,
        "The laboratory has no declaration yet, under Settings.": not taken.laboratory.declaration,
    }
    by_item = [f"{spans(items)}: {gap}" for gap, items in found.items()]
    return by_item + [sentence for sentence, holds in general.items() if holds]


def _gaps(taken: Snapshot, entry: Entry, labels: dict[int, str]) -> list[str]:
    topic, result, opinion = entry.topic, entry.result, entry.opinion
    other = counterpart(topic, labels, taken.names)
    against = f" with {other}" if other else ""
    gaps = {
        f"not compared{against}.": not result
        and not (opinion.level and not (topic.writer or topic.other_item)),
        f"no level of opinion{f' as to {other}' if other else ''}.": not opinion.level,
    }
    if result:
        gaps |= {
            f"changed since the comparison{against}.": result.id in taken.older_than_item,
            f"the comparison{against} is older than the gallery.": (
                result.id in taken.older_than_gallery
            ),
            f"the comparison{against} used a known sample that has since been refiled.": (
                result.id in taken.refiled
            ),
            f"the comparison{against} was made by InkTrace {result.software}.": (
                result.software != taken.software
            ),
            f"the opinion is older than the latest comparison{against}.": (
                "" < opinion.recorded_at < result.run_at
            ),
        }
    return [gap for gap, holds in gaps.items() if holds]


def _typed_for_another_suspect(log: Sequence[LogEntry], taken: Snapshot) -> bool:
    """Whether any of those texts was last edited while the case had another suspect."""
    stale = dict.fromkeys(("question", "first_proposition", "second_proposition"), False)
    for entry in log:
        changed = json.loads(entry.wording or "{}") if entry.action == "amended case" else {}
        replaced = bool(changed.get("suspect", {}).get("before"))
        stale = {name: (was or replaced) and name not in changed for name, was in stale.items()}
    return any(was and getattr(taken.case, name) for name, was in stale.items())
