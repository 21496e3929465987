"""The server as `inktrace` starts it, from a folder that holds none of the project."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from dashboard import owner, startup
from tests.browser.conftest import ROOT, free_port, wait_until_listening
from tests.browser.watch import SocketWatch

LAUNCH = [sys.executable, "-c", "from dashboard.launcher import main; main()"]
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("elsewhere"), free_port()
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text(
        "[server]\naddress = '0.0.0.0'\nheadless = false\n[browser]\ngatherUsageStats = true\n"
    )
    watch = SocketWatch(folder)
    variables = os.environ | watch.environment | {"HOME": str(folder)}
    command = [*LAUNCH, "--port", str(port), "--no-browser", "--workspace", str(folder / "data")]
    with (
        (folder / "terminal").open("w") as terminal,
        subprocess.Popen(
            command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, stderr=terminal
        ) as process,
    ):
        try:
            wait_until_listening(process, port)
            yield port, watch, folder
        finally:
            process.kill()


def get(port, path, headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def test_it_serves_on_loopback_alone_whatever_the_folders_own_settings_say(server):
    port, watch, _ = server
    page = get(port, "/", {})
    assert page.status == 200
    assert "default-src 'self'" in page.getheader("Content-Security-Policy")
    own_origin = {"Origin": f"http://127.0.0.1:{port}"}
    assert get(port, "/_stcore/stream", HANDSHAKE | own_origin).status == 101
    assert "127.0.0.1" in watch.seen("bound")
    assert not watch.seen("blocked")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"},
        {"Host": "127.0.0.1.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "host=elsewhere.invalid"},
    ],
    ids=str,
)
def test_a_wrong_host_or_origin_or_a_proxy_is_refused_without_a_look_up(server, headers):
    port, watch, _ = server
    assert get(port, "/", headers).status == 403
    assert get(port, "/media/report.pdf", headers).status == 403
    assert get(port, "/_stcore/stream", HANDSHAKE | headers).status == 403
    assert not watch.seen("blocked")


def as_nobody(port, path, *options):
    """The response's head, as the computer's unprivileged account gets it."""
    curl = shutil.which("curl")
    if os.name == "nt" or os.geteuid() or not curl:
        pytest.skip("it takes root and curl to ask as another account")
    command = [curl, "-qsi", "--noproxy", "*", *options, f"http://127.0.0.1:{port}{path}"]
    return subprocess.run(command, user="nobody", cwd="/", capture_output=True, text=True).stdout


def test_a_second_account_is_refused_until_it_has_the_printed_key(server):
    port, _, folder = server
    assert get(port, "/", {}).status == 200
    handshake = [f"-H{name}: {value}" for name, value in HANDSHAKE.items()]
    for asked in (["/"], ["/?key=wrong"], ["/media/report.pdf"], ["/_stcore/stream", *handshake]):
        assert as_nobody(port, *asked).startswith("HTTP/1.1 403")
    (key,) = re.findall(rf":{port}/\?key=(\S+)", (folder / "terminal").read_text())
    (cookie,) = re.findall("set-cookie: ([^;]+)", as_nobody(port, f"/?key={key}"))
    assert as_nobody(port, "/", "-b", cookie).startswith("HTTP/1.1 200")


def test_temporary_files_go_inside_the_workspace(tmp_path, monkeypatch):
    async def spooled_in():
        async with startup.serving(None):
            return tempfile.gettempdir()

    monkeypatch.setattr(tempfile, "tempdir", None)
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        folder = thread.submit(asyncio.run, spooled_in()).result()
    assert folder == str(tmp_path / "workspace" / "scratch")


def test_only_a_connection_of_this_accounts_processes_is_its_own():
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as client,
    ):
        ends = client.getsockname(), client.getpeername()
        assert owner.is_own_connection(*ends)
    assert not owner.is_own_connection(*ends)


def test_the_watch_itself_blocks_and_records(tmp_path):
    watch = SocketWatch(tmp_path)
    announce_only = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.invalid', 80, 0, 0, 0)"
    command = [sys.executable, "-c", announce_only]
    assert subprocess.run(command, env=os.environ | watch.environment).returncode == 1
    assert watch.seen("blocked") == {"socket.getaddrinfo elsewhere.invalid"}


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", *LAUNCH[1:], "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT)
    assert "serve" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"streamlit", "numpy", "pandas", "sqlalchemy"}


def test_the_checkouts_settings_match_the_installed_ones():
    checkout, installed = (
        tomllib.loads((folder / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
        for folder in (ROOT, ROOT / "dashboard")
    )
    assert checkout["browser"]["gatherUsageStats"] is False
    for section, options in checkout.items():
        assert options.items() <= installed[section].items()
