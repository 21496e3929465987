"""The dashboard's entry point: `streamlit run dashboard/app.py`, or simply `inktrace`."""

import sys
from pathlib import Path

import streamlit as st

# Streamlit looks for modules only in this folder, and a checkout need not be installed.
ROOT = str(Path(__file__).resolve().parents[1])
if ROOT not in sys.path:
    sys.path.insert(0, ROOT)

# The server imports this file once to find `app`, and then runs it as a script at every click.
if __name__ == "__main__":
    from dashboard import shell

    shell.run()
else:
    from dashboard import gate, startup
    from dashboard.components.notices import show_fault

    app = st.App(
        __file__, lifespan=startup.serving, middleware=gate.MIDDLEWARE, on_script_error=show_fault
    )
