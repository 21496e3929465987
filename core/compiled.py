"""Functions that are compiled once for this computer, and the message that says so."""

import logging
from functools import cache, partial
from typing import Any

from numba import njit
from numba.core import event

compiled: Any = partial(njit, cache=True, nogil=True)


@cache
def _announce() -> None:
    logging.getLogger(__name__).warning(
        "Compiling the engine for this computer. That is done once, and can take a minute."
    )


class _Announcer(event.Listener):
    """Numba tells it of each function that is not in the cache."""

    def on_start(self, compiling: Any) -> None:
        if compiling.data["dispatcher"].py_func.__module__.startswith("core."):
            _announce()

    def on_end(self, compiling: Any) -> None:
        """Numba requires it."""


event.register("numba:compile", _Announcer())
