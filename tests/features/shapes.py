"""Samples built from a few typed points."""

import numpy as np

from core.ink.sample import Sample


def drawn(*strokes, **fields):
    """Each stroke is a list of (x, y) or (x, y, time). Other channels are one list for all."""
    points = np.array([point for stroke in strokes for point in stroke], dtype=float)
    channels = {k: np.array(v, float) if isinstance(v, list) else v for k, v in fields.items()}
    return Sample(
        x=points[:, 0],
        y=points[:, 1],
        time=points[:, 2] if points.shape[1] > 2 else None,
        stroke=np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes]),
        contact=np.ones(len(points), dtype=bool),
        **channels,
    )
