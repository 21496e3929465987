"""Long work that carries on while its page is reloaded or closed, and can be cancelled."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any

from core.casework.workspace import Workspace
from core.errors import ConflictError, InkTraceError
from core.progress import Progress

_starting = threading.Lock()


class _CancelledError(Exception):
    """Unwinds the work from inside its next report of progress."""


class Job:
    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.progress = ("Starting", 0, 1)
        self.result: Any = None
        self.error: Exception | None = None
        self.cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        self.cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _report(self, step: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.progress = (step, done, total)

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            self.result = work(self._report)
        except _CancelledError:
            return
        except Exception as error:  # No caller is left to catch it, so the page shows it.
            if not isinstance(error, InkTraceError):
                logging.getLogger(__name__).exception("Background work failed")
            self.error = error.with_traceback(None)
        self.cancelled = False


def start(workspace: Workspace, key: Hashable, work: Callable[[Progress], object]) -> Job:
    with _starting:
        if (job := latest(workspace, key)) and job.running:
            raise ConflictError("Another run is under way. Wait for it to end, or cancel it.")
        job = workspace.cache.jobs[key] = Job(work)
    return job


def forget(workspace: Workspace, key: Hashable) -> None:
    workspace.cache.jobs.pop(key, None)


def latest(workspace: Workspace, key: Hashable) -> Job | None:
    """The job last started under this key since the program began, running or not."""
    return workspace.cache.jobs.get(key)
