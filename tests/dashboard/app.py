"""Runs the dashboard's pages without a browser."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

import dashboard

APP = Path(dashboard.__file__).with_name("app.py")


def open_page(name, **address):
    """The page as a new tab shows it at this address, such as `case=3` or `demo=1`."""
    app = AppTest.from_file(APP, default_timeout=120)
    app.query_params.update({key: str(value) for key, value in address.items()})
    if name != "examine":
        app.switch_page(f"views/{name}.py")
    app.run()
    assert not app.exception
    return app


def shown_text(app):
    """The page's prose as the examiner reads it, without Markdown's escapes."""
    kinds = ("title", "header", "subheader", "markdown", "caption", "text")
    alerts = ("success", "info", "warning", "error")
    values = [element.value for kind in kinds + alerts for element in getattr(app, kind)]
    return "\n".join(values).replace("\\", "").replace("\u2060", "")


def open_tab(app, key, label):
    app.session_state[key] = label
    app.run()
    assert not app.exception
    app.session_state[key] = label  # AppTest forgets the open tab at each run
    return app
