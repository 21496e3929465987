"""A laboratory's sign-in settings, from Streamlit's secrets.toml."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from streamlit.auth_util import get_cookie_with_chunks
from streamlit.web.server.server_util import get_cookie_secret
from streamlit.web.server.starlette.starlette_app_utils import decode_signed_value
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

from core.errors import InputError

VALID_HOURS = 12
"""Streamlit alone would keep a person signed in for 30 days."""

_AUTH_KEYS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
_LEAST_SECRET_LENGTH = 32


@dataclass(frozen=True)
class SignIn:
    host: str
    """The name under which browsers reach the dashboard."""
    permitted: frozenset[str]

    def permitted_name(self, claims: Mapping[str, Any]) -> str | None:
        """The list's entry for this person. A display name never counts: anyone can choose one."""
        address = str(claims.get("email", "")).lower()
        vouched_for = str(claims.get("email_verified", True)).lower() == "true"
        if vouched_for and "@" in address and address in {e.lower() for e in self.permitted}:
            return address
        subject = claims.get("sub")
        return subject if subject in self.permitted and "@" not in subject else None


def is_current(claims: Mapping[str, Any]) -> bool:
    """Whether they are those of somebody who signed in lately."""
    recent = time.time() - claims.get("iat", 0) < VALID_HOURS * 3600
    return bool(claims.get("is_logged_in")) and recent


def claims_in(cookies: Mapping[str, str]) -> dict[str, Any]:
    """What `st.user` would hold for a request outside any page run, such as a download."""

    def unsigned(name: str) -> bytes | None:
        return decode_signed_value(get_cookie_secret(), name, cookies.get(name, "").encode())

    return json.loads(get_cookie_with_chunks(unsigned, USER_COOKIE_NAME) or "{}")


def configured_sign_in() -> SignIn | None:
    """None on a plain workstation. Settings that are only half there are an error."""
    if not st.secrets.load_if_toml_exists() or not {"auth", "inktrace"} & set(st.secrets):
        return None
    auth = st.secrets.get("auth", {})
    permitted = st.secrets.get("inktrace", {}).get("permitted_users")
    if missing := [key for key in _AUTH_KEYS if not auth.get(key)]:
        raise InputError(f"Sign-in lacks {', '.join(missing)} under [auth] in secrets.toml.")
    if len(auth["cookie_secret"]) < _LEAST_SECRET_LENGTH:
        raise InputError(
            f"Sign-in needs a cookie_secret of at least {_LEAST_SECRET_LENGTH} random characters."
        )
    if not (isinstance(permitted, list) and permitted):
        raise InputError("Sign-in lacks the list permitted_users under [inktrace] in secrets.toml.")
    if find_spec("authlib") is None:
        raise InputError('Sign-in needs its extra: pip install ".[sign-in]".')
    host = urlsplit(auth["redirect_uri"]).hostname
    if host is None:
        raise InputError("Sign-in needs a full address as redirect_uri in secrets.toml.")
    return SignIn(host, frozenset(str(entry).strip() for entry in permitted))
