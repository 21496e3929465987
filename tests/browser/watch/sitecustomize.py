"""Loaded by a server under test: records where it binds, and blocks what would leave loopback."""

import os
import sys
from ipaddress import ip_address
from pathlib import Path

RECORD = Path(os.environ["SOCKET_RECORD"])


def is_loopback(host):
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def record(line):
    with RECORD.open("a", encoding="utf-8") as file:
        print(line, file=file)


def watch(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else "localhost"
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    host = host.decode() if isinstance(host, bytes) else host
    if not is_loopback(host):
        record(f"blocked {event} {host}")
        raise ConnectionRefusedError(f"{host} is not loopback")
    if event == "socket.bind":
        record(f"bound {host}")


# A proxy on loopback would carry requests out unseen.
os.environ["no_proxy"] = "*"
sys.addaudithook(watch)
