"""Known samples that are unlike the rest of their writer's, as a misfiled page is."""

import numpy as np

from core.ink.sample import Embeddings, Flags, Floats, Integers
from core.matching.text.embedding import stored_vectors
from core.matching.text.parameters import (
    EVEN_INK,
    FEWEST_TO_JUDGE,
    LEAST_AGREEMENT_SPREAD,
    OUTLIER_INK,
    OUTLIER_SHARE,
    OUTLIER_SPREADS,
)
from core.matching.text.streams import PRESSING
from core.matching.text.terms import Centres
from core.matching.text.variation import Variation

_MAD_TO_DEVIATION = 1.4826


def outliers(agreement: Floats, ink: Floats) -> Flags:
    """From each of one writer's samples' `agreements`, and its amount of writing."""
    if len(agreement) < FEWEST_TO_JUDGE:
        return np.zeros(len(agreement), bool)
    # A shorter sample agrees less by chance alone.
    ample = np.median(ink)
    agreement = agreement * np.sqrt(
        (1 + EVEN_INK / np.minimum(ink, ample)) / (1 + EVEN_INK / ample)
    )
    usual = np.median(agreement)
    spread = _MAD_TO_DEVIATION * np.median(np.abs(agreement - usual))
    spread = max(spread, LEAST_AGREEMENT_SPREAD / len(agreement) ** 0.5)
    low = agreement < min(OUTLIER_SHARE * usual, usual - OUTLIER_SPREADS * spread)
    return low & (usual > 0) & (ink >= OUTLIER_INK * ample)


def agreements(
    variation: Variation, centres: Centres, fold: int, embeddings: Embeddings, rows: Integers
) -> Floats:
    """Each row's whitened cosine with the sum of the others, averaged over the streams it shares.

    The rows are one writer's, and `fold` is that writer's, so the whitening has seen none of them.
    """
    totals, weights = np.zeros(len(rows)), np.zeros(len(rows))
    for stream, centre in centres.items():
        if stream is PRESSING:  # another pen would set a sample apart
            continue
        vectors = stored_vectors(embeddings, stream, rows)
        ink = embeddings["ink"][rows] * vectors.any(axis=1)
        products = variation.whitening(stream).products((vectors - centre) * ink[:, None], fold)
        own, with_all = np.diag(products).astype(float), products.sum(axis=1, dtype=float)
        squares = own * (with_all.sum() - 2 * with_all + own)
        shared = stream.weight * ((ink > 0) & (np.count_nonzero(ink) > 1) & (squares > 0))
        totals += shared * (with_all - own) / np.sqrt(np.maximum(squares, 1e-12))
        weights += shared
    return totals / np.maximum(weights, 1e-9)
