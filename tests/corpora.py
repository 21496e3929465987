"""Real handwriting for tests and benchmarks, from a `shared` folder beside the checkout."""

import os
import shutil
import tempfile
from pathlib import Path

SHARED = Path(os.environ.get("INKTRACE_SHARED", Path(__file__).parents[2] / "shared"))
UNPACKED = Path(tempfile.gettempdir()) / "inktrace-corpora"


def corpus(name):
    """The folder of a corpus, unpacked outside the checkout on first use."""
    if not (UNPACKED / name).exists():
        UNPACKED.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=UNPACKED) as staging:
            shutil.unpack_archive(SHARED / "corpora" / f"{name}.tar.xz", staging)
            (Path(staging) / name).rename(UNPACKED / name)
    return UNPACKED / name
