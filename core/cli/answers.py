"""A result as a line of JSON, or as text for a person."""

from collections.abc import Mapping
from typing import Any

from core.casework.cases.screening import Answer
from core.evidence import scale as words
from core.evidence.scale import VerbalScale


def as_record(answer: Answer, names: Mapping[str, str], scale: VerbalScale) -> dict[str, Any]:
    comparison = answer.comparison
    writer = names[answer.writer] if answer.writer else None
    verbals: list[str | None] = [None] * len(comparison.ratios)
    if reported := comparison.headline_ratio(searched=answer.searched):
        verbals = [words.verbal_equivalent(reported, scale)]
        verbals += [words.chance_equivalent(ratio, scale) for ratio in comparison.ratios[1:]]
    ratios = [
        vars(ratio)
        | {"verbal": verbal, "propositions": words.propositions(ratio.alternative, writer)}
        for ratio, verbal in zip(comparison.ratios, verbals, strict=True)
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
        "omitted": comparison.omitted,
        "cautions": comparison.cautions,
        "model": answer.model,
    }


def as_text(answer: Answer, names: Mapping[str, str], scale: VerbalScale) -> str:
    comparison = answer.comparison
    title = words.finding_title(comparison, scale, searched=answer.searched)
    lines = [f"{title}. {comparison.grounds}"]
    width = max((len(names[candidate.writer]) for candidate in answer.candidates), default=0)
    lines += [
        f"{place:>3}. {names[candidate.writer]:<{width}}  score {candidate.score:6.2f}"
        for place, candidate in enumerate(answer.candidates, 1)
    ]
    if ratio := comparison.headline_ratio(searched=answer.searched):
        lines += [
            words.statement(ratio, names[answer.writer] if answer.writer else None, scale),
            f"  {words.bounds_statement(ratio)} {ratio.population}",
            *(words.chance_statement(other, scale) for other in comparison.ratios[1:]),
        ]
    lines += [f"Adjusted: {adjustment}" for adjustment in comparison.adjustments]
    lines += [
        f"Caution: {caution.message} {caution.advice}".strip()
        for caution in comparison.cautions
        if caution.message != comparison.copy_notice
    ]
    return "\n  ".join([", ".join(answer.files), *lines]) + "\n"
