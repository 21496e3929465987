"""Signatures in different names say nothing about each other's writers.

So an item that purports to be one person's signature is compared with nobody else's own. Another
person's attempts at the disputed name, which carry that name as their text, can be compared.
"""

from dataclasses import replace

from core.ink.details import Kind
from core.records import CaseItem, KnownInput
from core.results import Comparison
from core.store.writers import name_key

NOT_COMPARABLE = Comparison(
    outcome="insufficient",
    reason=(
        "The item purports to be another person's signature. Signatures in different names cannot "
        "be compared, so this writer's own signatures say nothing about whether they wrote it."
    ),
)
TWO_NAMES = Comparison(
    outcome="insufficient",
    reason=(
        "The two items purport to be different people's signatures. Signatures in different names "
        "cannot be compared, so nothing follows about whether one person wrote both."
    ),
)
_ATTEMPTS = (
    "It was compared with this writer's attempts at the disputed name. Ratios are calibrated on "
    "people's own signatures, so none is given. The figures and measurements are for the "
    "examiner to weigh."
)


def is_another_name(item: CaseItem, name: str, kind: Kind) -> bool:
    """Whether the item purports to be the signature of somebody who has not this name."""
    return kind == "signature" and name_key(item.signed_as) not in ("", name_key(name))


def attempts(item: CaseItem, known: tuple[KnownInput, ...]) -> tuple[KnownInput, ...]:
    """Those of a writer's signatures that are attempts at the item's name."""
    return tuple(k for k in known if name_key(k.details.text) == name_key(item.signed_as))


def against_attempts(comparison: Comparison, used: tuple[KnownInput, ...]) -> Comparison:
    """The comparison without its ratios, and without a word about the writer's own signatures."""
    ids = {known.sample for known in used}
    held_out = tuple(held for held in comparison.held_out if held.sample in ids)
    reason = comparison.reason if comparison.score is None else _ATTEMPTS
    cautions = tuple(c for c in comparison.cautions if c.code != "not_firm")  # which is of a ratio
    return replace(
        comparison,
        outcome="insufficient",
        reason=reason,
        ratios=(),
        held_out=held_out,
        cautions=cautions,
    )
