"""A result about two questioned items, in words that call neither of them known.

A pair is scored with each item in turn as the known writing, so the checks speak of one. Either
may have had that part, so the two become "one item" and "the other item".
"""

import re
from dataclasses import replace

from core.results import Comparison

_WRITING = r"(?:writing|signatures?|samples?|ones?|copies|text)"
# In order: the sentences that need more than a change of noun come first.
_RESTATED = tuple(
    (re.compile(pattern), words)
    for pattern, words in (
        (r"The questioned file is itself among the known samples", "The two are the same file"),
        (rf"None of this writer's known {_WRITING}.*", "One of the two items cannot be compared."),
        (r"The questioned and known writing", "The two items"),
        (r"rests on (\d+) known (samples?)", r"rests on \1 \2 on one side"),
        (
            r"The nearest dated known sample is (.+?) from the questioned writing",
            r"The two items are dated \1 apart",
        ),
        (r"All of the known writing was", "One item was"),
        (r"little known writing", "little writing on one side"),
        (r"no known writing", "no writing"),
        (r"\bKnown writing", "Writing"),
        (r"(\d+|One) known (signature|sample)(s?)", r"\1 \2\3 of the other item"),
        (r"known signatures (lack|fall)\b", r"other item's signatures \1"),
        (r"one of the known signatures", "one of the other item's signatures"),
        (r"only a known sample", "only a sample of the other item"),
        (r"too few known copies", "too few copies"),
        (
            rf"(?:any of the|among the|this writer's|the|a) known(?: {_WRITING})?\b",
            "the other item",
        ),
        (rf"The questioned {_WRITING}", "One item"),
        (rf"the questioned {_WRITING}", "one item"),
    )
)


def restated(sentence: str) -> str:
    """A sentence about questioned and known writing, as one about two items."""
    for pattern, words in _RESTATED:
        sentence = pattern.sub(words, sentence)
    return sentence


def as_pair(comparison: Comparison) -> Comparison:
    """Without references, and with every sentence restated."""
    return replace(
        comparison,
        references=(),
        held_out=(),
        reason=restated(comparison.reason),
        adjustments=tuple(map(restated, comparison.adjustments)),
        cautions=tuple(
            replace(caution, message=restated(caution.message), advice=restated(caution.advice))
            for caution in comparison.cautions
        ),
        omitted=tuple(replace(each, reason=restated(each.reason)) for each in comparison.omitted),
    )
