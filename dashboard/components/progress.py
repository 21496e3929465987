"""A progress bar that long work in the core can drive."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.progress import Progress
from dashboard import warm_up
from dashboard.text import plain

_SECONDS_BETWEEN_UPDATES = 0.1


@contextmanager
def progress_bar(*, needs_engines: bool = True) -> Iterator[Progress]:
    """Appears at the first report, and goes when the work ends."""
    if needs_engines:
        warm_up.wait()
    slot = st.empty()
    shown_step, shown_at = "", 0.0

    def report(step: str, done: int, total: int) -> None:
        nonlocal shown_step, shown_at
        if step != shown_step or time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
            shown_step, shown_at = step, time.monotonic()
            label = f"{step}: {done:,} of {total:,}" if total > 1 else step
            slot.progress(min(done / max(total, 1), 1.0), plain(label))

    try:
        yield report
    finally:
        slot.empty()
