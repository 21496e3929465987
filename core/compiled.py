"""Functions that are compiled once for this computer, and the message that says so."""

import hashlib
import logging
import os
import re
import tempfile
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from numba import config, njit
from numba.core import event
from platformdirs import user_cache_path

_ROOT = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from (core[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_declaring = threading.Lock()


def compiled(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Like `numba.njit`, with a cache that cannot outlive the source it was compiled from.

    Numba notices a change only in a function's own file, though it also builds in the constants
    and functions that the file imports. So each version of those files gets its own folder.
    """
    if function is None:
        return partial(compiled, **options)
    folder = _cache_folder(function.__module__)
    with _declaring:  # numba reads the setting when a function is declared
        before, config.CACHE_DIR = config.CACHE_DIR, folder  # type: ignore[attr-defined]
        try:
            return njit(cache=bool(folder), nogil=True, **options)(function)
        finally:
            config.CACHE_DIR = before  # type: ignore[attr-defined]


@cache
def _cache_folder(module: str) -> str:
    """Outside the installation, which may be read-only. Empty where nothing can be written."""
    modules, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in modules:
            modules.add(name)
            waiting += _imported_by(name)
    digest = hashlib.sha256("".join(map(_source, sorted(modules))).encode()).hexdigest()
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("InkTrace", appauthor=False)
    folder = Path(base, "kernels", digest[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return ""
    return str(folder)


def _imported_by(module: str) -> list[str]:
    """An imported name may itself be a module, so both readings are given."""
    return [
        imported
        for package, names in _IMPORT.findall(_source(module))
        for imported in (package, *(f"{package}.{name}" for name in re.findall(r"\w+", names)))
    ]


@cache
def _source(module: str) -> str:
    path = _ROOT.joinpath(*module.split("."))
    files = (path.with_suffix(".py"), path / "__init__.py")
    return next((file.read_text("utf-8") for file in files if file.is_file()), "")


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
