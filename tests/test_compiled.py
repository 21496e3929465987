import os
import subprocess
import sys

PROGRAM = """
import numpy as np
from core.features.smoothing import count_swings
print(count_swings(np.array([0.0, 2.0, 0.0]), np.zeros(3, np.int64), 1.0))
"""


def test_only_the_run_that_compiles_says_so(tmp_path):
    first, second = (
        subprocess.run(
            [sys.executable, "-c", PROGRAM],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        for _ in range(2)
    )
    assert first.stdout == second.stdout == "(1, 0)\n"
    assert (first.stderr.count("Compiling the engine"), second.stderr) == (1, "")
