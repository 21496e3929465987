import time
from unittest.mock import patch

import pytest
from starlette.datastructures import Headers
from streamlit.testing.v1 import AppTest

from dashboard.gate import refusal
from dashboard.sign_in import SignIn, is_current
from tests.dashboard.app import APP, shown_text
from tests.optional import needs

AUTH = {
    "redirect_uri": "https://lab.invalid/oauth2callback",
    "cookie_secret": "s" * 32,
    "client_id": "inktrace",
    "client_secret": "secret",
    "server_metadata_url": "https://accounts.invalid/.well-known/openid-configuration",
}
LISTED = {"permitted_users": ["examiner@lab.invalid"]}


def opened(address, **secrets):
    app = AppTest.from_file(APP, default_timeout=120)
    app.secrets.update(secrets)
    with patch("streamlit.get_option", {"server.address": address}.get):
        app.run()
    assert not app.exception
    return app


@pytest.mark.parametrize(
    ("address", "secrets", "reason"),
    [
        ("0.0.0.0", {}, "until sign-in"),
        ("::", {}, "until sign-in"),
        ("0.0.0.0", {"auth": AUTH}, "permitted_users"),
        ("127.0.0.1", {"auth": AUTH, "inktrace": {"permitted_users": "all"}}, "permitted_users"),
        ("127.0.0.1", {"inktrace": LISTED}, "redirect_uri"),
        ("127.0.0.1", {"auth": AUTH | {"cookie_secret": "x"}, "inktrace": LISTED}, "32 random"),
    ],
)
def test_no_data_beyond_loopback_or_with_half_a_sign_in(address, secrets, reason, tmp_path):
    app = opened(address, **secrets)
    assert reason in shown_text(app)
    assert not app.title
    assert not (tmp_path / "workspace").exists()


def test_with_sign_in_even_loopback_must_sign_in(tmp_path):
    needs("authlib")
    app = opened("127.0.0.1", auth=AUTH, inktrace=LISTED)
    assert [button.label for button in app.button] == ["Sign in"]
    assert not (tmp_path / "workspace").exists()


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"email": "EXAMINER@lab.invalid", "sub": "1"}, "examiner@lab.invalid"),
        ({"email": "examiner@lab.invalid", "email_verified": False}, None),
        ({"email": "examiner@lab.invalid", "email_verified": "false"}, None),
        ({"email": "visitor@lab.invalid", "name": "examiner@lab.invalid"}, None),
        ({"sub": "u-42"}, "u-42"),
        ({"email": "u-42", "sub": "2"}, None),
        ({}, None),
    ],
)
def test_only_a_listed_address_or_subject_is_permitted(claims, name):
    sign_in = SignIn("lab.invalid", frozenset({"Examiner@lab.invalid", "u-42"}))
    assert sign_in.permitted_name(claims) == name


def test_a_sign_in_lasts_a_working_day():
    assert is_current({"is_logged_in": True, "iat": time.time() - 8 * 3600})
    assert not is_current({"is_logged_in": True, "iat": time.time() - 24 * 3600})


@pytest.mark.parametrize(
    ("host", "origin", "let_in"),
    [
        ("lab.invalid", "https://lab.invalid", True),
        ("other.invalid", "https://other.invalid", False),
        ("lab.invalid", "https://other.invalid", False),
        ("127.0.0.1:8501", "https://lab.invalid", False),
    ],
)
def test_a_laboratorys_proxy_is_let_in_under_its_own_name_alone(host, origin, let_in):
    headers = Headers({"host": host, "origin": origin, "x-forwarded-proto": "https"})
    assert (refusal("127.0.0.1", headers, "lab.invalid") is None) == let_in


def test_without_sign_in_another_computer_is_refused_whatever_host_it_names():
    headers = Headers({"host": "localhost:8501"})
    assert refusal("::1", headers, None) is None
    assert "sign-in" in refusal("192.0.2.7", headers, None)
