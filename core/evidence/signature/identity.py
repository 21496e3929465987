"""Whether recordings are the same signature, by the shipped model and with no gallery."""

from collections.abc import Sequence

from core.evidence.signature.model import shipped_model
from core.matching.signature.cleaning import Cleaned


def same_signature(signature: Cleaned, others: Sequence[Cleaned]) -> float:
    """The log odds that it is the same signature as the others, whether genuine or imitated.

    Other signers' signatures seldom pass 0. Both sides are taken whole, and as they lie.
    """
    return shipped_model().identity.log_odds(signature.shape, [other.shape for other in others])
