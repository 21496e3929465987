"""Telling the account that started the dashboard from the computer's other accounts."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain

import psutil

Address = tuple[str, int]

KEY = secrets.token_urlsafe(24)
"""Admits anyone else. It is printed in the terminal, and holds until the server stops."""

_COOKIE = f"inktrace-{secrets.token_hex(4)}"  # a browser sends it to every port's dashboard
_last_caller = psutil.Process()


def is_key(offered: str) -> bool:
    return secrets.compare_digest(offered.encode(), KEY.encode())


def holds_key(cookies: Mapping[str, str]) -> bool:
    return is_key(str(cookies.get(_COOKIE)))


def key_cookie() -> str:
    return f"{_COOKIE}={KEY}; HttpOnly; Path=/; SameSite=Lax"


def is_own_connection(client: Address, server: Address) -> bool:
    """Whether a process of this account holds the client's end of a connection on loopback."""
    global _last_caller
    account = psutil.Process().username()
    # The browser that called last is nearly always the one, which spares a search.
    for process in chain([_last_caller], _newest_first()):
        with suppress(psutil.Error):
            if process.username() == account and any(
                (connection.laddr, connection.raddr) == (client, server)
                for connection in process.net_connections("tcp")
            ):
                _last_caller = process
                return True
    return False


def _newest_first() -> Iterator[psutil.Process]:
    for pid in reversed(psutil.pids()):
        with suppress(psutil.Error):
            yield psutil.Process(pid)
