"""Turns away foreign requests before Streamlit sees them.

Streamlit serves pages and downloads to every account and under any Host, asks no sign-in for a
download, accepts every other port of this machine as an Origin, and looks up its public address
when it meets an Origin that it does not know.
"""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.errors import InputError
from dashboard import owner
from dashboard.sign_in import SignIn, claims_in, configured_sign_in, is_current

NEEDS_SIGN_IN = (
    "InkTrace shows no data beyond this computer until sign-in and a list of permitted users are "
    "set up. See docs/laboratory.md."
)

NEEDS_KEY = (
    "This dashboard belongs to another account on this computer. To use it, open the address with "
    "the key, which is printed in the terminal where InkTrace was started."
)

_HOLD_NO_DATA = ("static/", "_stcore/health")
_FILE_TRANSFERS = ("media/", "_stcore/upload_file")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")
# The browser then refuses to fetch anything from elsewhere, whatever a page comes to contain.
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
        "form-action 'self'; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def refusal(peer: str | None, headers: Headers, public_host: str | None) -> str | None:
    """Why a request is refused, or None. `public_host` is None where nobody signs in."""
    address = headers.get("host", "")
    try:
        host = urlsplit(f"//{address}").hostname
        origin = urlsplit(headers.get("origin", f"//{address}")).netloc
    except ValueError:
        return "The request's Host or Origin is not an address."
    if public_host is None:
        relayed = any(name.startswith(_PROXY_HEADERS) for name in headers)
        if relayed or not (is_loopback(peer) and is_loopback(host)):
            return NEEDS_SIGN_IN
    elif host != public_host and not is_loopback(host):
        return "InkTrace is not served under this name."
    if origin != address:
        return "The request comes from another site, or a proxy has changed its Host header."
    return None


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_RESPONSE_HEADERS)
                if _route(scope).startswith("media/"):
                    headers["Cache-Control"] = "no-store"  # downloads are evidence
            await send(message)

        answer = None
        if scope["type"] != "lifespan":
            answer = await run_in_threadpool(_own_answer, HTTPConnection(scope))
        await (answer or self._app)(scope, receive, send_guarded)


def _own_answer(request: HTTPConnection) -> ASGIApp | None:
    """None for a request that Streamlit may answer."""
    sign_in, is_page = usable_sign_in(), request.scope["type"] == "http"
    peer = request.client.host if request.client else None
    why = refusal(peer, request.headers, sign_in.host if sign_in else None)
    if not why and sign_in:
        why = _transfer_refusal(request, sign_in)
    elif not why:
        if is_page and owner.is_key(request.query_params.get("key", "")):
            # The key leaves the address at once, and so stays out of bookmarks and copied links.
            plain_address = request.url.remove_query_params("key")
            return RedirectResponse(plain_address, headers={"Set-Cookie": owner.key_cookie()})
        why = None if _is_admitted(request) else NEEDS_KEY
    if not why:
        return None
    return PlainTextResponse(why, 403) if is_page else WebSocketClose()


def _is_admitted(request: HTTPConnection) -> bool:
    return (
        _route(request.scope).startswith(_HOLD_NO_DATA)
        or owner.holds_key(request.cookies)
        or owner.is_own_connection(request.scope["client"], request.scope["server"])
    )


def _transfer_refusal(request: HTTPConnection, sign_in: SignIn) -> str | None:
    """Pages check the sign-in themselves, since they must be able to offer it."""
    if not _route(request.scope).startswith(_FILE_TRANSFERS):
        return None
    claims = claims_in(request.cookies)
    return None if is_current(claims) and sign_in.permitted_name(claims) else "Sign in first."


def _route(scope: Scope) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return scope["path"].lstrip("/").removeprefix(base).lstrip("/")


def usable_sign_in() -> SignIn | None:
    """Faulty settings open nothing. The page names the fault to whoever sits at the server."""
    with suppress(InputError):
        return configured_sign_in()
    return None


MIDDLEWARE = (Middleware(Gate),)
