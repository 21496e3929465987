"""The annex's account of the method, its limitations, its error rates and the case's record."""

from itertools import pairwise

from core.evaluation.metrics import percent
from core.evidence.scale import ALTERNATIVE_TITLES, VerbalScale, ratio_text
from core.plurals import counted, listed, spans
from core.records import Examination
from core.report import figures, wording
from core.report.blocks import Block, Bullets, Column, Facts, Heading, Listing, Paragraph
from core.report.content import Report, scale_of
from core.results import RocCurve

_METHODS = {
    "signature": (
        "Stray marks and a resting pen are left out of both sides. The drawn line then decides "
        "whether the item is the same signature as the known ones, in whole or in part. If it is, "
        "it is aligned in time with each known signature, by dynamic time warping. "
        "Differences in speed, direction, pressure and other traits are measured along that "
        "alignment, and set against how much the known signatures differ among themselves. The "
        "score is a weighted sum of those differences and of measurements of the whole signature."
    ),
    "text": (
        "Text is described by how often small movements and shapes occur in it, whatever it says. "
        "That description is compared with the writer's known writing, and set against other "
        "writers whom the laboratory has recorded on the same kind of device and in the same "
        "script. The forms that are counted were learnt from the UNIPEN collection of handwriting."
    ),
}
_RATIO = (
    "A score is turned into a likelihood ratio by setting it against test comparisons in which "
    "the true writer was known. This is called calibration. The ratio says how many times more "
    "probable such a score is under the first proposition than under the second. A ratio of 1 "
    "favours neither. A limited number of tests cannot justify a very large or very small ratio, "
    "so each ratio is kept within bounds. It is printed to two figures, rounded towards 1. A "
    "ratio at its bound is printed with “at least” or “at most”."
)
_LIMITATIONS = (
    "A ratio is not the probability that anyone wrote the item. That depends also on the rest of "
    "the case.",
    "Each ratio holds for its own pair of propositions. An imitator and an unrelated writer are "
    "different alternatives, and give very different ratios.",
    "Every ratio assumes undisguised writing. Disguise, illness, posture and the passing of years "
    "all cause differences.",
    "Somebody always comes first in a search, even when the writer is not in the gallery. A "
    "search for an imitated signature usually puts the imitated writer first.",
    "The known writing is taken to be by the person it is filed under. The software cannot tell "
    "whether a recording belongs to the document it came with.",
    "Pressure is recorded in each device's own levels, which are not a force and do not carry "
    "over between devices.",
    "Error rates measured within one sitting are better than those met in casework, and a small "
    "reference population cannot support a large ratio.",
    "Compliance with any forensic standard is not claimed for the software.",
)
_CHAIN = (
    "The audit log names the account that took each step, and each entry holds a fingerprint of "
    "the one before. If a log contains the fingerprint above, nothing up to that entry has been "
    "changed since this report was made. The log does not show that what was entered was true, or "
    "what was done outside this workspace."
)


def section(report: Report) -> list[Block]:
    """The method and its limitations, where anything was compared, and then the record."""
    if not report.results:
        return _record(report)
    kinds = sorted({result.kind for result in report.results})
    return [
        *_error_rates(report),
        Heading("Method and limitations"),
        Paragraph("The software compares recordings of the pen's movement, not pictures of ink."),
        *(Paragraph(_METHODS[kind]) for kind in kinds),
        Paragraph(_RATIO),
        *(_scale(scale) for scale in dict.fromkeys(map(scale_of, report.results))),
        Heading("Limitations", 3),
        Bullets(_LIMITATIONS),
        *_record(report),
    ]


def _error_rates(report: Report) -> list[Block]:
    """Each curve once, however many results rest on it."""
    users: dict[RocCurve, list[Examination]] = {}
    for result in report.results:
        if curve := wording.headline_curve(result):
            users.setdefault(curve, []).append(result)
    blocks: list[Block] = [Heading("Error rates")] if users else []
    for curve, results in users.items():
        others = "simulations" if curve.alternative == "simulation" else "unrelated samples"
        against = ALTERNATIVE_TITLES[curve.alternative].lower()
        scores = {result.item.label: result.comparison.score or 0 for result in results}
        blocks += [
            Paragraph(
                f"The method was tested on {curve.genuine_trials:,} genuine samples and "
                f"{curve.other_trials:,} {others}, of {counted(curve.writers, 'writer')}. At the "
                "threshold where both mistakes are equally common, it rejects "
                f"{percent(curve.equal_error_rate)} of the genuine samples and accepts as large a "
                f"share of the {others}. Rates on other writers and devices may differ.",
                f"For {spans(scores)}.",
            ),
            figures.roc_figure(
                curve,
                scores,
                f"ROC curve {against}, with a dot at each item's score. A dot marks how many "
                "tests scored at least as high, and is not the chance of an error in this case. "
                f"{curve.source.rstrip('.')}.",
            ),
        ]
    return blocks


def _scale(scale: VerbalScale) -> Listing:
    edges = [f"{band.from_ratio:,.10g}" for band in scale.bands]
    ranges = [*(f"{low} to {high}" for low, high in pairwise(edges)), f"{edges[-1]} and above"]
    supports = [f"{band.support} support" for band in scale.bands]
    rows = zip(ranges, supports, strict=True)
    return Listing(
        (Column("Ratio, or its reciprocal"), Column("In words", 2)),
        [(f"under {edges[0]}", "support for neither proposition"), *rows],
    )


def _record(report: Report) -> list[Block]:
    snapshot, blocks = report.snapshot, list[Block]([Heading("Record")])
    if report.examinations:
        standing = {result.id for result in report.results}
        columns = (
            *(Column("No.", 0.6), Column("Time, UTC", 2), Column("What was run", 4)),
            *(Column("Score", 1, "number"), Column("Ratio", 1.6, "number")),
        )
        blocks += [
            Paragraph("Every search and comparison of this case is listed, superseded or not."),
            Listing(columns, [_run(report, r, r.id in standing) for r in report.examinations]),
        ]
    made = wording.holders((str(result.id), _provenance(result)) for result in report.results)
    facts = [
        *(
            (f"No. {listed(ids)}" if made.keys() - {how} else "Results", how)
            for how, ids in made.items()
        ),
        ("Software", f"This report was produced with InkTrace {snapshot.software}."),
        ("Audit log", f"{snapshot.log_entries:,} entries when this report was made."),
        ("Head of its chain", snapshot.log_head),
    ]
    return [*blocks, Facts(facts), Paragraph(_CHAIN, style="note")]


def _run(report: Report, result: Examination, stands: bool) -> tuple[str, ...]:
    ratio = wording.reported_ratio(result)
    return (
        str(result.id),
        f"{result.run_at[:10]} {result.run_at[11:16]}",
        wording.task(result, report.name(result.writer)) + " (superseded)" * (not stands),
        wording.score_text(result.comparison.score),
        ratio_text(ratio) if ratio else "none",
    )


def _provenance(result: Examination) -> str:
    calibrations = sorted({ratio.calibration for ratio in result.comparison.ratios})
    facts = (
        f"Made by InkTrace {result.software}",
        f"{result.kind} method {result.method_version}",
        f"model {result.model}",
        calibrations and f"calibration {listed(calibrations)}",
        result.population_writers and counted(result.population_writers, "population writer"),
    )
    return "; ".join(str(fact) for fact in facts if fact) + "."
