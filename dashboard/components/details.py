"""Fields for what is known about a sample besides its points."""

from datetime import date

import streamlit as st

from core.ink.details import Details
from dashboard.glossary import explain

_ORIGINS = {"": "Not stated", "request": "Request", "collected": "Collected"}


def details_fields(details: Details, *, key: str) -> Details:
    """The details as edited, starting from these."""
    first, second, third = st.columns(3)
    session = first.text_input(
        "Session", details.session, key=f"{key}-session", help=explain("session")
    )
    written = second.date_input(
        "Date written",
        details.date or None,
        min_value=date.min,
        max_value=date.max,
        format="YYYY-MM-DD",
        key=f"{key}-date",
    )
    origin = third.selectbox(
        "Origin",
        list(_ORIGINS),
        list(_ORIGINS).index(details.origin),
        _ORIGINS.__getitem__,
        key=f"{key}-origin",
        help=explain("origin"),
    )
    first, second, third = st.columns(3)
    device = first.text_input(
        "Device",
        details.device,
        key=f"{key}-device",
        help="Pressure and pen angles are compared only within one device.",
    )
    document = second.text_input(
        "Document", details.document, key=f"{key}-document", help="The page that a line came from."
    )
    text = third.text_input(
        "Prescribed text", details.text, key=f"{key}-text", help=explain("prescribed text")
    )
    return Details(
        text=text.strip(),
        session=session.strip(),
        document=document.strip(),
        device=device.strip(),
        date=written.isoformat() if written else "",
        origin=origin,
    )
