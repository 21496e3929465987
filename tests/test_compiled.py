import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import core

KERNEL = """
from core.compiled import compiled
from core.middle import PENALTY

@compiled
def penalty():
    return PENALTY
"""


@pytest.fixture
def package(tmp_path):
    """A package of its own, in which a kernel takes a constant from two imports away."""
    folder = tmp_path / "core"
    folder.mkdir()
    shutil.copy(Path(core.__file__).with_name("compiled.py"), folder)
    (folder / "__init__.py").touch()
    (folder / "kernel.py").write_text(KERNEL)
    (folder / "middle.py").write_text("from core.constants import (\n    PENALTY,\n)\n")
    (folder / "constants.py").write_text("PENALTY = 6\n")
    return folder


def run(package, cache):
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from core.kernel import penalty; print(penalty())"],
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        cwd=package.parent,
        capture_output=True,
        text=True,
    )
    return done.stdout.strip(), done.stderr.count("Compiling the engine")


def test_a_kernel_is_compiled_once_and_again_when_an_import_changes(package, tmp_path):
    assert [run(package, tmp_path / "cache") for _ in range(2)] == [("6", 1), ("6", 0)]
    (package / "constants.py").write_text("PENALTY = 7\n")
    assert run(package, tmp_path / "cache") == ("7", 1)
    assert not (package / "__pycache__").exists()


def test_a_kernel_runs_where_no_cache_can_be_written(package):
    assert run(package, package / "kernel.py" / "cache") == ("6", 1)
    assert not (package / "__pycache__").exists()
