"""Fields for what is known about a sample besides its points."""

from typing import Any

import streamlit as st

from core.formats.dates import iso_date
from core.ink.details import Details
from dashboard.components.fields import RecordForm
from dashboard.glossary import explain

ORIGINS = {"": "Not stated", "request": "Request", "collected": "Collected"}
INSTRUMENTS = {"": "Not stated", "stylus": "Stylus", "finger": "Finger"}
_SOFTWARE_HELP = "The program that recorded it."
_DEVICE_HELP = "The pad or tablet. Pressure and pen angles are compared only within one device."
_DOCUMENT_HELP = "The page that a line came from."


def details_fields(details: Details, *, key: str) -> Details:
    """The details as edited, starting from these."""
    first, second, third = st.columns(3)
    session = first.text_input(
        "Session", details.session, key=f"{key}-session", help=explain("session")
    )
    written = second.text_input(
        "Date written", details.date, key=f"{key}-date", placeholder="YYYY-MM-DD"
    ).strip()
    origin = third.selectbox(
        "Origin",
        list(ORIGINS),
        list(ORIGINS).index(details.origin),
        ORIGINS.__getitem__,
        key=f"{key}-origin",
        help=explain("origin"),
    )
    first, second, third = st.columns(3)
    device = first.text_input(
        "Device",
        details.device,
        key=f"{key}-device",
        help=_DEVICE_HELP,
    )
    document = second.text_input(
        "Document", details.document, key=f"{key}-document", help=_DOCUMENT_HELP
    )
    text = third.text_input(
        "Prescribed text", details.text, key=f"{key}-text", help=explain("prescribed text")
    )
    first, second, _ = st.columns(3)
    instrument = first.selectbox(
        "Instrument",
        list(INSTRUMENTS),
        list(INSTRUMENTS).index(details.instrument),
        INSTRUMENTS.__getitem__,
        key=f"{key}-instrument",
    )
    software = second.text_input(
        "Software", details.software, key=f"{key}-software", help=_SOFTWARE_HELP
    )
    return Details(
        instrument=instrument,
        software=software.strip(),
        text=text.strip(),
        session=session.strip(),
        document=document.strip(),
        device=device.strip(),
        date=written and iso_date(written),
        origin=origin,
    )


def saved_details(form: RecordForm[Any], *path: str | int) -> None:
    """The details that lie at this path in the form's record."""
    with st.grid(3):
        form.text((*path, "session"), "Session", help=explain("session"))
        form.date((*path, "date"), "Date written")
        form.choice((*path, "origin"), "Origin", ORIGINS, help=explain("origin"))
        form.text((*path, "device"), "Device", help=_DEVICE_HELP)
        form.choice((*path, "instrument"), "Instrument", INSTRUMENTS)
        form.text((*path, "software"), "Software", help=_SOFTWARE_HELP)
        form.text((*path, "document"), "Document", help=_DOCUMENT_HELP)
        form.text((*path, "text"), "Prescribed text", help=explain("prescribed text"))
