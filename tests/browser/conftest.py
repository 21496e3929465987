"""A real server on a free loopback port, and Chromium to drive it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from core.casework.workspace import Workspace

ROOT = Path(__file__).parents[2]
PATIENCE_S = 120
OUTSIDE = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_server(workspace, *, launcher=None, **environment):
    """The address of a dashboard that serves this workspace, by default under plain Streamlit."""
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "dashboard/app.py"]
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    if launcher:
        command, options = [*launcher, "serve"], [f"--port={port}", "--no-browser"]
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("INKTRACE_")}
    variables = inherited | {"INKTRACE_WORKSPACE": str(workspace)} | environment
    with subprocess.Popen(
        command + options, cwd=ROOT, env=variables, stdout=subprocess.DEVNULL
    ) as server:
        try:
            wait_until_listening(server, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def wait_until_listening(server, port):
    deadline = time.monotonic() + PATIENCE_S
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail("the server did not start")


@pytest.fixture(scope="session")
def browser():
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture(scope="module")
def serve(browser):
    """`serve(workspace, **environment)` gives an address that works until the module ends."""
    with ExitStack() as servers:
        yield lambda *args, **kwargs: servers.enter_context(running_server(*args, **kwargs))


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """An empty one, which a module's tests share."""
    return Workspace.at(tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="module")
def address(serve, workspace):
    return serve(workspace.folder)


@pytest.fixture
def page(browser):
    """A tab of a laptop's size. A script error, or a request that leaves loopback, fails."""
    faults = []

    def refuse(route):
        faults.append(f"outside request to {route.request.url}")
        route.abort()

    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_S * 1000)
        context.route(OUTSIDE, refuse)
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        yield tab
    assert not faults


@pytest.fixture
def colleague(browser):
    """A second person's tab."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_S * 1000)
        yield context.new_page()
