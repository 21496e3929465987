"""The plain sentences that sum a case up, for a reader who is no examiner."""

from datetime import datetime

from core.evidence.scale import NOT_A_PROBABILITY, propositions, statement
from core.plurals import counted, listed
from core.records import Examination
from core.report.content import Report, names_writer, scale_of
from core.results import Ratio

_ABOUT_KNOWN_WRITING = {"few_references", "misfit", "request_only"}
_ANYONE = "a known writer"
_ITEM_CHANGED = "The item's selections or details were changed after it was compared."

OPINION_MEANINGS = {
    "Identification": "The examiner has no reservation that the known writer wrote it.",
    "Strong probability": "The examiner is virtually certain that the known writer wrote it.",
    "Probable": "The evidence points rather strongly to the writer, short of virtual certainty.",
    "Indications": "A few features point to the writer, far from conclusively.",
    "No conclusion": "The examiner leans neither way.",
    "Indications did not": "A few features point away from the writer, far from conclusively.",
    "Probably did not": "The evidence points rather strongly away from the writer.",
    "Strong probability did not": "The examiner is virtually certain the writer did not write it.",
    "Elimination": "The examiner has no reservation that the known writer did not write it.",
}


def day(time: str) -> str:
    moment = datetime.fromisoformat(time)
    return f"{moment.day} {moment:%B %Y}"


def minute(time: str) -> str:
    return f"{day(time)}, {datetime.fromisoformat(time):%H:%M} UTC"


def score_text(score: float | None) -> str:
    return "none" if score is None else f"{score:.2f}".replace("-", "−")


def task(result: Examination, writer: str) -> str:
    """What was asked, with the writer under this name."""
    if result.other_item:
        return f"{result.item.label} compared with {result.other_item.label}"
    if result.mode == "claim":
        return f"{result.item.label} compared with {writer}"
    return f"{result.item.label} searched against {counted(result.writers_searched, 'writer')}"


def headline(report: Report, result: Examination) -> str:
    item, outcome = result.item.label, result.comparison.outcome
    other = result.other_item.label if result.other_item else ""
    writing = other or f"the known writing of {report.name(result.writer)}"
    ratio = reported_ratio(result)
    if result.comparison.copy_notice:
        return f"{item} may be a copy or a tracing, and not a separate act of writing."
    if outcome == "candidate" and ratio and not scale_of(result).support(ratio.log10_lr):
        return f"{item} resembles {writing}, but the findings favour neither proposition."
    if outcome == "candidate":
        return f"{item} agrees with {writing}."
    if outcome == "possible_simulation":
        imitation = "one may be an imitation" if other else "may be an imitation"
        return f"{item} resembles {writing}, but {imitation}."
    if outcome == "insufficient":
        scope = "" if result.mode == "search" else f" and {writing}"
        return f"No finding can be given for {item}{scope}."
    if result.mode == "search":
        return f"The search puts forward no writer for {item}."
    return f"{item} was not found to agree with {writing}."


def reported_ratio(result: Examination) -> Ratio | None:
    return next(iter(result.comparison.reported_ratios(searched=result.mode == "search")), None)


def subject(report: Report, result: Examination) -> str | None:
    """Whom the ratios concern. None for two questioned items."""
    return None if result.other_item else report.name(result.writer)


def weight(report: Report, result: Examination, ratio: Ratio) -> str:
    return statement(ratio, result.comparison.outcome, subject(report, result), scale_of(result))


def _suspect(report: Report) -> str | None:
    """The name of the one writer whom the case is about, if there is one."""
    asked = {result.writer if result.mode == "claim" else None for result in report.results}
    code = report.snapshot.case.suspect or (asked.pop() if len(asked) == 1 else None)
    return code and report.name(code)


def question(report: Report) -> str:
    """The examiner's own, or else the one that the results answer."""
    labels = [item.label for item in report.snapshot.items]
    what = f"the questioned {'items' if labels[1:] else 'item'}"
    what += f" {listed(labels)}" if len(labels) < 5 else ""
    asked = f"Did {_suspect(report) or 'any of the known writers'} write {what}?"
    if {result.mode for result in report.results} == {"pair"}:
        asked = f"Did one person write {what}?"
    return report.snapshot.case.question or asked


def case_propositions(report: Report) -> tuple[str, str]:
    """The examiner's own, or else those that the software weighed."""
    case, kinds = report.snapshot.case, {result.kind for result in report.results}
    subjects = {
        subject(report, result) if result.other_item or names_writer(result) else _ANYONE
        for result in report.results
    }
    writer = subjects.pop() if len(subjects) == 1 else _suspect(report) or _ANYONE
    first, second = propositions("simulation" if "signature" in kinds else "unrelated", writer)
    if len(kinds) > 1:
        second = "Another person wrote it: a signature by imitation, text in their own way."
    first = first.capitalize() if writer == _ANYONE else first
    return case.first_proposition or first, case.second_proposition or second


def searched_first(report: Report, result: Examination) -> bool:
    """Whether a search chose the writer, or had shown the examiner a ranking beforehand."""
    return result.mode != "pair" and any(
        earlier.mode == "search" and earlier.id <= result.id for earlier in report.examinations
    )


def staleness(report: Report, result: Examination) -> list[str]:
    snapshot, notes = report.snapshot, []
    if result.software != snapshot.software:
        notes.append(
            f"This result was made by InkTrace {result.software}, and is given as it was stored."
        )
    if result.id in snapshot.older_than_item:
        notes.append(_ITEM_CHANGED)
    if result.id in snapshot.older_than_gallery:
        notes.append("The known writing in the gallery has changed since this result was frozen.")
    return notes


def main_limits(report: Report) -> list[str]:
    results, limits = report.results, []
    if report.snapshot.synthetic:
        limits.append("All of this writing is synthetic. The report is a demonstration.")
    if any(map(reported_ratio, results)):
        limits.append(f"{NOT_A_PROBABILITY} The other evidence in the case is for the court.")
    if any(result.comparison.outcome == "possible_simulation" for result in results):
        limits.append(
            "A simulation is another person's imitation, and nothing here says whose. A genuine "
            "signature made in unusual conditions can differ in the same ways."
        )
    if any(r.comparison.outcome == "candidate" and searched_first(report, r) for r in results):
        limits.append(
            "A search was run before the writer was named. Somebody always comes first in a "
            "search, so the name is a lead that needs other support."
        )
    if any(result.mode == "search" and not names_writer(result) for result in results):
        limits.append("A search covers only the writers whose writing the laboratory holds.")
    if any(result.comparison.outcome == "none" for result in results):
        limits.append(
            "A lack of agreement excludes nobody: disguise, illness, posture or the passing of "
            "years can each change a person's writing."
        )
    if any(result.comparison.outcome == "insufficient" for result in results):
        limits.append("Where no finding is given, that speaks neither for nor against anyone.")
    limits += [f"From the validation of this gallery: {leak}" for leak in report.snapshot.leaks]
    concerned: dict[str, dict[str, None]] = {}
    for result in results:
        unnamed = result.mode == "search" and not names_writer(result)
        cautions = [
            caution.message
            for caution in result.comparison.cautions
            if not (unnamed and caution.code in _ABOUT_KNOWN_WRITING)
        ]
        changed = [_ITEM_CHANGED] * (result.id in report.snapshot.older_than_item)
        for message in cautions + changed:
            concerned.setdefault(message, {})[result.item.label] = None
    several = len(report.snapshot.items) > 1
    return limits + [
        f"{listed(list(labels))}: {message}" if several else message
        for message, labels in concerned.items()
    ]
