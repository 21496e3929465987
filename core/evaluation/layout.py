"""A flat map on which points that are near each other stay near each other."""

import numpy as np

from core.ink.sample import Floats

FEWEST_POINTS = 3
LANDMARKS = 400
_NEIGHBOURS = 4


def flat_map(vectors: Floats) -> Floats:
    """Two coordinates for each row, by t-SNE (van der Maaten and Hinton 2008).

    It lays out at most `LANDMARKS` rows, and each other row goes among its nearest landmarks, so
    the cost grows in step with the number of rows.
    """
    from sklearn.manifold import TSNE
    from sklearn.neighbors import KNeighborsRegressor
    from threadpoolctl import threadpool_limits

    chosen = np.random.default_rng(0).permutation(len(vectors))[:LANDMARKS]
    perplexity = min(30.0, max(1.0, (len(chosen) - 1) / 5))
    tsne = TSNE(perplexity=perplexity, init="random", max_iter=500, random_state=0)
    with threadpool_limits(1):  # on a busy machine its threads mostly wait for each other
        landmarks = tsne.fit_transform(vectors[chosen])
    nearest = KNeighborsRegressor(min(_NEIGHBOURS, len(chosen)), weights=_closeness)
    places = nearest.fit(vectors[chosen], landmarks).predict(vectors)
    places[chosen] = landmarks
    return places


def _closeness(distances: Floats) -> Floats:
    """Steep, since distances differ little in many dimensions and plain means would pile up."""
    return ((distances[:, :1] + 1e-9) / (distances + 1e-9)) ** 8
