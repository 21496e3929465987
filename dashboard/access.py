"""Who may see the data: whoever passed a workstation's gate, or the permitted users."""

from typing import NoReturn

import streamlit as st

from core.errors import InputError
from dashboard import owner
from dashboard.components.notices import empty_state
from dashboard.gate import NEEDS_SIGN_IN, is_loopback
from dashboard.sign_in import configured_sign_in, is_current
from dashboard.text import plain


def require_access() -> str | None:
    """The signed-in user's name, or None on a plain workstation. Stops the page for all others."""
    try:
        sign_in = configured_sign_in()
    except InputError as error:
        _closed(str(error))
    if sign_in is None:
        if not _listens_on_loopback():
            _closed(NEEDS_SIGN_IN)
        return None
    claims = st.user.to_dict()
    if not is_current(claims):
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
    """Whether the user is the server's own account, and so may name its folders.

    Never with sign-in, since a proxy on the same machine makes everyone look local.
    """
    return configured_sign_in() is None and not owner.holds_key(st.context.cookies)


def _listens_on_loopback() -> bool:
    address = st.get_option("server.address")  # unset only in a run without a server
    return address is None or is_loopback(address)


def _closed(reason: str) -> NoReturn:
    empty_state("InkTrace is closed", plain(reason), ":material/lock:")
    st.stop()
