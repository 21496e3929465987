"""What the server does once as it starts, under `inktrace` and `streamlit run` alike."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st

from core.casework.workspace import default_folder, scratch_folder
from core.cli import console
from core.errors import WorkspaceError
from dashboard import gate, launcher, owner


@asynccontextmanager
async def serving(_: st.App) -> AsyncIterator[None]:
    with suppress(WorkspaceError):  # The first page says so, and offers no upload.
        # Starlette spools a large upload to a temporary file.
        tempfile.tempdir = str(scratch_folder(default_folder()))
    if gate.usable_sign_in() is None:
        address = f"{launcher.own_address()}/?key={owner.KEY}"
        console.say(f"Only your account is let in. Anyone else on this computer needs {address}")
    yield
