"""A result as a line of JSON, or as text for a person."""

from collections.abc import Mapping
from typing import Any

from core.casework.cases.screening import Answer
from core.evidence import scale as words
from core.evidence.scale import VerbalScale


def as_record(answer: Answer, names: Mapping[str, str], scale: VerbalScale) -> dict[str, Any]:
    comparison = answer.comparison
    writer = names[answer.writer] if answer.writer else None
    copied = comparison.copy_notice
    ratios = [
        vars(ratio)
        | {
            "verbal": None if copied else words.verbal_equivalent(ratio, comparison.outcome, scale),
            "propositions": words.propositions(ratio.alternative, writer),
        }
        for ratio in comparison.ratios
    ]
    headline = ratios[0] if ratios else {}
    return {
        "files": answer.files,
        "kind": answer.kind,
        "outcome": comparison.outcome,
        "reason": comparison.grounds,
        "candidates": [{"writer": names[c.writer], "score": c.score} for c in answer.candidates],
        "writer": writer,
        "score": comparison.score,
        "log10_lr": headline.get("log10_lr"),
        "alternative": headline.get("alternative"),
        "ratios": ratios,
        "references": len(comparison.references),
        "held_out": comparison.held_out,
        "adjustments": comparison.adjustments,
        "cautions": comparison.cautions,
        "model": answer.model,
    }


def as_text(answer: Answer, names: Mapping[str, str], scale: VerbalScale) -> str:
    comparison = answer.comparison
    title = words.finding_title(comparison, pair=answer.writer is None)
    lines = [f"{title}. {comparison.grounds}"]
    width = max((len(names[candidate.writer]) for candidate in answer.candidates), default=0)
    lines += [
        f"{place:>3}. {names[candidate.writer]:<{width}}  score {candidate.score:6.2f}"
        for place, candidate in enumerate(answer.candidates, 1)
    ]
    for ratio in comparison.reported_ratios(searched=answer.searched):
        writer = names[answer.writer] if answer.writer else None
        lines += [
            f"{words.ALTERNATIVE_TITLES[ratio.alternative]}: "
            + words.statement(ratio, comparison.outcome, writer, scale),
            f"  {words.bounds_statement(ratio)} {ratio.population}",
        ]
    lines += [f"Adjusted: {adjustment}" for adjustment in comparison.adjustments]
    cautions = (caution.message for caution in comparison.cautions)
    lines += [f"Caution: {message}" for message in cautions if message != comparison.copy_notice]
    return "\n  ".join([", ".join(answer.files), *lines]) + "\n"
