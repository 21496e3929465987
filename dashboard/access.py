"""Who may see the data: anyone at a plain workstation, or a laboratory's permitted users."""

from typing import NoReturn

import streamlit as st

from core.errors import InputError
from dashboard.components.notices import empty_state
from dashboard.gate import NEEDS_SIGN_IN, is_loopback
from dashboard.sign_in import configured_sign_in, is_recent
from dashboard.text import plain


def require_access() -> str | None:
    """The signed-in user's name, or None on a plain workstation. Stops the page for all others."""
    try:
        sign_in = configured_sign_in()
    except InputError as error:
        _closed(str(error))
    if sign_in is None:
        if not is_local():
            _closed(NEEDS_SIGN_IN)
        return None
    claims = st.user.to_dict()
    if not (claims.get("is_logged_in") and is_recent(claims)):
        with empty_state("InkTrace", "Sign in with your laboratory account.", ":material/lock:"):
            st.button("Sign in", type="primary", on_click=st.login)
        st.stop()
    name = sign_in.permitted_name(claims)
    if name is None:
        account = plain(str(claims.get("email") or claims.get("sub")))
        advice = f"{account} is not among the permitted users. Ask whoever runs this server."
        with empty_state("No access", advice, ":material/block:"):
            st.button("Sign out", on_click=st.logout)
        st.stop()
    return name


def is_local() -> bool:
    """Whether the user sits at the server, and so may name its folders.

    Never with sign-in, since a proxy on the same machine makes everyone look local.
    """
    address = st.get_option("server.address")  # unset only in a run without a server
    return configured_sign_in() is None and (address is None or is_loopback(address))


def _closed(reason: str) -> NoReturn:
    empty_state("InkTrace is closed", plain(reason), ":material/lock:")
    st.stop()
