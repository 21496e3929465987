"""Read many files in order, on several cores where they are enough to pay for that."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from dataclasses import replace
from functools import partial

from core.errors import InkTraceError, InputError
from core.formats.source import Loaded, Source

MANY_FILES = 700
"""Fewer are read in about the time that other processes take to start."""

_MOST_WORKERS = 4
_FILES_A_TASK, _BYTES_A_TASK = 100, 8 * 2**20


def load_each(sources: Sequence[Source]) -> Iterator[Loaded | InputError]:
    """What each source holds, or why it cannot be read."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    if sum(source.kept is None for source in sources) < MANY_FILES or workers == 1:
        yield from map(_load, sources)
        return
    try:
        yield from _in_workers(sources, workers)
    except BrokenExecutor as error:
        raise InkTraceError(
            "A process that was reading files has ended, perhaps for lack of memory. Try again."
        ) from error


def _in_workers(sources: Sequence[Source], workers: int) -> Iterator[Loaded | InputError]:
    # Unlike the standard library's workers, these do not run the main script again.
    from joblib.externals.loky import ProcessPoolExecutor

    with ProcessPoolExecutor(workers, initializer=_follow, initargs=(os.getpid(),)) as pool:
        under_way: deque[Future[list[Loaded | InputError]]] = deque()
        for task in _tasks(sources):
            under_way.append(pool.submit(_load_all, task))
            if len(under_way) > 3 * workers:
                yield from under_way.popleft().result()
        while under_way:
            yield from under_way.popleft().result()


def _follow(pid: int) -> None:
    """Leave Ctrl+C to the program, and end when it is killed rather than wait for it for ever."""
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        # On Windows a process keeps the number of its dead parent, so that number tells nothing.
        with suppress(psutil.NoSuchProcess):
            program = psutil.Process(pid)
            while program.is_running() and program.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _load(source: Source | InputError) -> Loaded | InputError:
    try:
        return source.load() if isinstance(source, Source) else source
    except InputError as error:
        return _bare(error)


def _load_all(task: Sequence[Source | InputError]) -> list[Loaded | InputError]:
    return [_load(source) for source in task]


def _tasks(sources: Sequence[Source]) -> Iterator[list[Source | InputError]]:
    """With their bytes, since an uploaded archive would otherwise travel whole with each task."""
    task: list[Source | InputError] = []
    size = 0
    for source in sources:
        try:
            data = source.read()
        except InputError as error:
            task.append(_bare(error))
        else:
            task.append(replace(source, fetch=partial(bytes, data)))
            size += len(data)
        if len(task) >= _FILES_A_TASK or size >= _BYTES_A_TASK:
            yield task
            task, size = [], 0
    yield task


def _bare(error: InputError) -> InputError:
    """Without the frames that it holds, and the file in them."""
    return type(error)(str(error))
