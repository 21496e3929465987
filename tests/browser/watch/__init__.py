"""Watches the sockets of another Python process, through its audit hooks."""

import os
from pathlib import Path


class SocketWatch:
    def __init__(self, folder):
        self._record = folder / "sockets.txt"
        here = Path(__file__).parent
        self.environment = {
            "PYTHONPATH": os.pathsep.join(map(str, (here, here.parents[2]))),
            "SOCKET_RECORD": str(self._record),
        }

    def seen(self, kind):
        """What was "bound", or "blocked" on its way out."""
        lines = self._record.read_text(encoding="utf-8").splitlines()
        return {line.removeprefix(f"{kind} ") for line in lines if line.startswith(kind)}
