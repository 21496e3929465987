"""Turns away foreign requests before Streamlit sees them.

Streamlit serves pages and downloads under any Host, accepts every other port of this machine as
an Origin, and looks up its public address when it meets an Origin that it does not know.
"""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.errors import InputError
from dashboard.sign_in import configured_sign_in

NEEDS_SIGN_IN = (
    "InkTrace shows no data beyond this computer until sign-in and a list of permitted users are "
    "set up. See docs/laboratory.md."
)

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
                if "/media/" in scope["path"] and "/static/" not in scope["path"]:
                    headers["Cache-Control"] = "no-store"  # downloads are evidence
            await send(message)

        answer = self._app
        if scope["type"] != "lifespan":
            peer, _ = scope.get("client") or (None, None)
            if why := refusal(peer, Headers(scope=scope), _public_host()):
                is_page = scope["type"] == "http"
                answer = PlainTextResponse(why, 403) if is_page else WebSocketClose()
        await answer(scope, receive, send_guarded)


def _public_host() -> str | None:
    """Faulty settings open nothing. The page names the fault to whoever sits at the server."""
    with suppress(InputError):
        if sign_in := configured_sign_in():
            return sign_in.host
    return None


MIDDLEWARE = (Middleware(Gate),)
