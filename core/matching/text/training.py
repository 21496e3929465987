"""Fit the shipped arrays. Every choice is seeded, so a second run gives the same ones.

`python -m core.matching.text.training UNIPEN_FOLDER` rewrites `shipped.npz`. Raise the version of
`TextMethod` afterwards, since stored embeddings then no longer suit the code.
"""

import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.linalg import solve
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from core.ink.sample import Floats, Integers
from core.matching.text.mixture import Mixture
from core.matching.text.parameters import (
    ADDED_VARIANCE,
    COLLECTION_AXES,
    COLLECTION_SHARES,
    MIXTURE_FRAMES,
    MIXTURE_ROUNDS,
    SHIPPED_DIRECTIONS,
    SHRINKAGE,
    STREAM_SIZES,
)
from core.matching.text.shipped import SHIPPED_FILE, ShippedStream
from core.matching.text.streams import STREAMS, Stream
from core.matching.text.training_set import TrainingWriter, unipen_writers
from core.matching.text.whitening import group_means, principal_axes


def fit_mixture(frames: Floats, components: int, dimensions: int) -> Mixture:
    """By expectation-maximisation, on the leading principal components of the scaled frames."""
    spreads = frames.std(axis=0) + 1e-3
    principal = PCA(dimensions, svd_solver="covariance_eigh").fit(frames / spreads)
    axes = principal.components_.T / np.sqrt(principal.explained_variance_ + 1e-3)
    centre, axes = frames.mean(axis=0), axes / spreads[:, None]
    fitted = GaussianMixture(
        components,
        covariance_type="diag",
        reg_covar=ADDED_VARIANCE,
        max_iter=MIXTURE_ROUNDS,
        init_params="random_from_data",
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted.fit((frames - centre) @ axes)
    return Mixture(centre, axes, fitted.weights_, fitted.means_, fitted.covariances_)


def fit_stream(stream: Stream, writers: Sequence[TrainingWriter]) -> ShippedStream:
    """From those pieces that have the stream's channels."""
    owned = [
        (number, writer.collection, replace(p, seconds=None) if stream.clock == "points" else p)
        for number, writer in enumerate(writers)
        for p in writer.pieces
    ]
    numbers, names, pieces = zip(*(row for row in owned if stream.suits(row[2])), strict=True)
    random, each = np.random.default_rng(0), MIXTURE_FRAMES // len(pieces) + 1
    frames = np.vstack([random.choice(stream.frames(piece)[0], each) for piece in pieces])
    mixture = fit_mixture(frames, *STREAM_SIZES[stream.name])

    vectors = np.array([mixture.vector(stream.frames(piece)[0]) for piece in pieces], np.float32)
    writer_of, collection_of = (np.unique(n, return_inverse=True)[1] for n in (numbers, names))
    residuals = vectors - group_means(vectors, writer_of)[writer_of]
    axes = principal_axes(residuals, SHIPPED_DIRECTIONS)
    variation = axes * np.linalg.norm(residuals @ axes, axis=0) / np.linalg.norm(residuals)
    collection_axes = _collection_axes(vectors, writer_of, collection_of)
    return ShippedStream(mixture, vectors.mean(axis=0), variation.T, collection_axes)


def _collection_axes(vectors: Floats, writer_of: Integers, collection_of: Integers) -> Floats:
    """Regularised discriminant analysis (Friedman 1989), with the collections as classes.

    Scaled so that half of the writers lie within 1 of their collection's mean.
    """
    centres = group_means(vectors, collection_of)
    offsets = vectors - centres[collection_of]
    writers = group_means(offsets, writer_of)
    of_writers, of_pieces = COLLECTION_SHARES
    scattered = of_writers * writers[writer_of] + of_pieces * offsets
    covariance = scattered.T @ scattered
    covariance.flat[:: len(covariance) + 1] += SHRINKAGE * np.trace(covariance) / len(covariance)
    targets = (centres - centres.mean(axis=0)).T
    directions = solve(covariance, targets, assume_a="pos")
    sizes, turns = np.linalg.eigh(targets.T @ directions)
    count = min(COLLECTION_AXES, len(centres) - 1)
    axes = directions @ (turns[:, ::-1][:, :count] / np.sqrt(sizes[::-1][:count]))
    return axes / np.median(np.linalg.norm(writers @ axes, axis=1))


def fit_shipped(writers: Sequence[TrainingWriter]) -> dict[str, Any]:
    """The contents of `shipped.npz`."""
    fitted = (fit_stream(stream, writers).to_arrays(stream) for stream in STREAMS)
    return {name: array for arrays in fitted for name, array in arrays.items()}


if __name__ == "__main__":
    training_set = unipen_writers(Path(sys.argv[1]))
    collections = {writer.collection for writer in training_set}
    print(f"Fitting on {len(training_set)} writers from {len(collections)} collections.")
    np.savez_compressed(SHIPPED_FILE, **fit_shipped(training_set))
