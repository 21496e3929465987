"""Importing this loads the engine and its kernels, so that forked workers start on real work."""

import tempfile
from pathlib import Path

from core.casework.workspace import Workspace
from tests.casework.material import enrolled, examined

with tempfile.TemporaryDirectory() as folder:
    workspace = Workspace.at(Path(folder))
    enrolled(workspace)
    examined(workspace)
    workspace.database.close()
