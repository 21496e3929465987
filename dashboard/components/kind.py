"""Signature or text."""

from collections.abc import Sequence

import streamlit as st

from core.ink.details import Kind

KIND_TITLES: dict[Kind, str] = {"signature": "Signatures", "text": "Text"}


def choose_kind(
    kinds: Sequence[Kind] = tuple(KIND_TITLES),
    *,
    key: str,
    default: Kind | None = None,
    remembered: bool = False,
) -> Kind:
    """A switch, drawn only where there is a choice."""
    if len(kinds) == 1:
        return kinds[0]
    chosen = st.segmented_control(
        "Kind of writing",
        kinds,
        default=default or kinds[0],
        required=True,
        format_func=KIND_TITLES.__getitem__,
        key=key,
        persist_state="session" if remembered else None,
        label_visibility="collapsed",
    )
    return chosen or kinds[0]
