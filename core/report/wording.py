"""Phrases that several parts of the report, and the pages, must word alike."""

from collections.abc import Iterable
from datetime import datetime

from core.evidence.scale import finding_title, ratio_text
from core.plurals import counted
from core.records import Examination
from core.report.content import scale_of
from core.results import Ratio, RocCurve

_TITLES_OF_0_1 = {
    "candidate": "Candidate found",
    "possible_simulation": "Possible simulation",
    "none": "No candidate",
    "insufficient": "Not enough to go on",
}
_PAIR_TITLES_OF_0_1 = {"candidate": "The two are alike", "none": "No likeness found"}


def day(time: str) -> str:
    """As in "4 March 2031"."""
    moment = datetime.fromisoformat(time)
    return f"{moment.day} {moment:%B %Y}"


def minute(time: str) -> str:
    """As in "4 March 2031, 05:06 UTC"."""
    return f"{day(time)}, {datetime.fromisoformat(time):%H:%M} UTC"


def score_text(score: float | None) -> str:
    """To two decimals, with a real minus sign."""
    return "none" if score is None else f"{score:z.2f}".replace("-", "−")


def task(result: Examination, writer: str) -> str:
    """What was asked, with the writer under this name."""
    if result.other_item:
        return f"{result.item.label} compared with {result.other_item.label}"
    if result.mode == "claim":
        return f"{result.item.label} compared with {writer}"
    return f"{result.item.label} searched against {counted(result.writers_searched, 'writer')}"


def reported_ratio(result: Examination) -> Ratio | None:
    """The one ratio that may be given as the result's finding."""
    return result.comparison.headline_ratio(searched=result.mode == "search")


def headline_curve(result: Examination) -> RocCurve | None:
    """The tests behind the reported ratio. They describe scores against known writing only."""
    ratio = None if result.other_item else reported_ratio(result)
    return next(
        (c for c in result.roc_curves if ratio and c.alternative == ratio.alternative), None
    )


def title(result: Examination) -> str:
    """The finding in a few words, on the scale that the result was run with."""
    if result.in_another_name:
        compared = result.comparison.score is not None
        return (
            "Compared with attempts, without a ratio"
            if compared
            else "Not comparable: different names"
        )
    return finding_title(result.comparison, scale_of(result), searched=result.mode == "search")


def finding(result: Examination) -> str:
    """The title, with the ratio if there is one."""
    ratio = reported_ratio(result)
    return f"{title(result)} (ratio {ratio_text(ratio)})" if ratio else title(result)


def set_aside(result: Examination) -> str:
    """Why a ratio that was calculated is not the finding."""
    why = "it presumes two signatures in one name"
    if result.comparison.copy_notice:
        why = "a copy matches its model, whoever made it"
    elif result.mode == "search":
        why = "the best of many strangers often looks good by chance"
    elif result.kind == "text":
        why = "the likeness was not found to be beyond chance"
    value = ratio_text(result.comparison.ratios[0])
    return f"The calculated ratio, {value}, is no evidence here, because {why}."


def made_by(result: Examination) -> str:
    """Of a result from another release. Release 0.1.0 titled its results by their outcome."""
    made = f"This result was made by InkTrace {result.software}"
    if result.software != "0.1.0" or result.comparison.copy_notice:
        return f"{made}."
    titles = _TITLES_OF_0_1 | (_PAIR_TITLES_OF_0_1 if result.other_item else {})
    return f"{made}, which titled it “{titles[result.comparison.outcome]}”."


def holders(statements: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From pairs of a label and a statement, the labels for which each statement holds."""
    found: dict[str, list[str]] = {}
    for label, statement in statements:
        found.setdefault(statement, []).append(label)
    return found
