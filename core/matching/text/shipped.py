"""The arrays that come with the product. No gallery changes them, so no embedding ever changes.

They are fitted by `core.matching.text.training` on UNIPEN train_r01_v07 (International Unipen
Foundation 1999, https://doi.org/10.5281/zenodo.1195803, CC BY 4.0).
"""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from core.ink.sample import Arrays, Floats
from core.matching.text.mixture import Mixture
from core.matching.text.streams import Stream

SHIPPED_FILE = Path(__file__).with_name("shipped.npz")


@dataclass(frozen=True, eq=False)
class ShippedStream:
    """What is known of one stream before there is a gallery."""

    mixture: Mixture
    mean: Floats
    """(width,). The training set's mean vector."""
    variation: Floats
    """(directions, width). How one writer's pieces vary; all of that variance counts as 1."""
    collection_axes: Floats
    """(width, axes). They tell scripts and devices apart, and writers as little as they can."""

    def to_arrays(self, stream: Stream) -> Arrays:
        """For the shipped file, with the large arrays in half precision."""
        arrays = {name: array.astype(np.float32) for name, array in vars(self.mixture).items()}
        arrays |= {f.name: getattr(self, f.name).astype(np.float16) for f in fields(self)[1:]}
        return {f"{stream.name}.{name}": array for name, array in arrays.items()}


@cache
def shipped(stream: Stream) -> ShippedStream:
    """Read from the shipped file on first use."""
    with np.load(SHIPPED_FILE) as arrays:
        mixture = (arrays[f"{stream.name}.{f.name}"].astype(float) for f in fields(Mixture))
        rest = (arrays[f"{stream.name}.{f.name}"] for f in fields(ShippedStream)[1:])
        return ShippedStream(Mixture(*mixture), *(array.astype(np.float32) for array in rest))
