"""The `inktrace` command: the command line, plus `serve`, which is also its default."""

import atexit
import gc
import os
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from core.cli import console
from core.cli.app import app

SCRIPT = Path(__file__).with_name("app.py")
_OWN_OPTIONS = ("--help", "--version")


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="By default 8501, or the next that is free."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    address: Annotated[
        str, typer.Option(help="The interface to listen on. Any but loopback needs sign-in.")
    ] = "127.0.0.1",
    folder: console.WorkspaceOption = None,
) -> None:
    """Open the dashboard. This is what `inktrace` alone does."""
    from click import Abort
    from streamlit.web.cli import main as streamlit

    if folder is not None:
        os.environ["INKTRACE_WORKSPACE"] = str(folder)
    threading.Thread(target=_announce, args=(not no_browser,), daemon=True).start()
    options = [f"--server.address={address}", "--logger.hideWelcomeMessage=true"]
    if port is not None:
        options.append(f"--server.port={port}")
    with suppress(Abort):  # Ctrl+C, which is the normal way to stop
        streamlit(["run", str(SCRIPT), *options], standalone_mode=False)


def own_address() -> str:
    """Where a browser on this computer finds the running server."""
    from streamlit import get_option

    address = get_option("server.address") or "127.0.0.1"
    host = "127.0.0.1" if address in ("0.0.0.0", "::") else address
    return f"http://{f'[{host}]' if ':' in host else host}:{get_option('server.port')}"


def _announce(open_browser: bool) -> None:
    """Wait for the server, since only then is its port settled."""
    from streamlit import runtime

    while not runtime.exists():
        time.sleep(0.05)
    url = own_address()
    console.say(f"InkTrace is at {url}. Press Ctrl+C here to stop it.")
    if open_browser:
        webbrowser.open(url)


def main() -> None:
    # Collecting garbage while the libraries load, and again on exit, takes a sixth of a command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    first = sys.argv[1] if sys.argv[1:] else "-"
    if first.startswith("-") and first not in _OWN_OPTIONS:
        sys.argv.insert(1, "serve")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # redirected on Windows, it holds few scripts
    # Left to read sys.argv itself, typer expands the wildcards that Windows shells pass on.
    # Typer would expand wildcards in every argument on Windows, even in the value of --text.
    app(prog_name="inktrace", windows_expand_args=False)
