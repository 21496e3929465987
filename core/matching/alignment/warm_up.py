"""Have the kernels ready before anyone waits for them."""

import numpy as np

from core.matching.alignment.lanes import Lanes
from core.matching.alignment.preparation import ALIGNED, FUNCTIONS
from core.matching.alignment.warping import warping_path


def warm_up() -> None:
    """Load the compiled kernels; the first call after installing compiles them."""
    functions = np.zeros((4, len(FUNCTIONS)), np.float32)
    warping_path(functions, functions)
    Lanes([functions[:, : len(ALIGNED)]]).distances(functions[:, : len(ALIGNED)])
