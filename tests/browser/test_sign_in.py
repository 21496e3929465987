"""A laboratory's server, with a mock identity provider on loopback."""

import pytest
from playwright.sync_api import expect

from core.casework import cases, gallery, reports
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from tests.browser.conftest import OUTSIDE
from tests.browser.watch import SocketWatch
from tests.casework.material import questioned_item, signature_file, source
from tests.optional import needs
from tests.report.reading import Printed

EXAMINER, VISITOR = "examiner@lab.invalid", "visitor@lab.invalid"
ENROLLED = "Synthetic 01"
SECRETS = """
[auth]
redirect_uri = "http://127.0.0.1:{{port}}/oauth2callback"
cookie_secret = "a secret that serves these tests alone"
client_id = "inktrace"
client_secret = "mock"
server_metadata_url = "http://127.0.0.1:{provider}/.well-known/openid-configuration"

[inktrace]
permitted_users = ["{permitted}"]
"""


@pytest.fixture(scope="module")
def laboratory(serve, tmp_path_factory):
    mock = needs("oidc_provider_mock")
    folder = tmp_path_factory.mktemp("laboratory")
    workspace = Workspace.at(folder / "workspace")
    enrol(workspace, [source(1, 0, ENROLLED)], fit=False)
    watch = SocketWatch(folder)
    with mock.run_server_in_thread() as provider:
        secrets = folder / "secrets.toml"
        secrets.write_text(SECRETS.format(provider=provider.server_port, permitted=EXAMINER))
        variables = watch.environment | {"STREAMLIT_SECRETS_FILES": str(secrets)}
        yield serve(workspace.folder, **variables), workspace
    assert not watch.seen("blocked")


@pytest.fixture
def tab(page):
    page.route(OUTSIDE, lambda route: route.abort())  # the mock's own page links a style sheet
    return page


def sign_in(tab, user):
    tab.get_by_role("button", name="Sign in").click()
    tab.get_by_placeholder("sub").fill(user)
    tab.get_by_role("button", name="Authorize").click()


def upload(tab, name, data):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    tab.locator("input[type=file]").set_input_files(file)


def test_a_direct_address_sends_nothing_to_a_stranger_or_an_unlisted_user(laboratory, tab):
    address, _ = laboratory
    received = []
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    tab.goto(f"{address}/gallery")
    sign_in(tab, VISITOR)
    expect(tab.get_by_text("is not among the permitted users")).to_be_visible()
    tab.goto(f"{address}/gallery")
    expect(tab.get_by_text("is not among the permitted users")).to_be_visible()
    assert b"not among the permitted" in b"".join(received)
    assert ENROLLED.encode() not in b"".join(received)


def test_a_listed_user_works_under_their_name_and_cannot_reach_the_disk(laboratory, tab, tmp_path):
    address, workspace = laboratory
    tab.goto(address)
    sign_in(tab, EXAMINER)
    expect(tab.get_by_role("heading", name="Examine")).to_be_visible()
    upload(tab, "questioned.csv", signature_file(1, 1))
    expect(tab.get_by_role("button", name="New case")).to_be_visible()
    (case,), _ = cases.list_cases(workspace)
    assert {entry.actor for entry in cases.log_entries(workspace, case.id)} == {EXAMINER}

    on_server = tmp_path / "private.csv"
    on_server.write_bytes(signature_file(1, 2))
    tab.get_by_role("link", name="Enrol").first.click()
    expect(tab.get_by_text("Add known writing")).to_be_visible()
    expect(tab.get_by_text("folder on this computer")).to_have_count(0)
    upload(tab, "manifest.csv", f"path,writer\n{on_server},Taken\n".encode())
    expect(tab.get_by_text("is not among")).to_be_visible()
    assert list(gallery.names(workspace).values()) == [ENROLLED]

    tab.get_by_role("link", name="Gallery").first.click()
    expect(tab.get_by_text(ENROLLED).first).to_be_visible()


def test_a_download_needs_the_sign_in_too(laboratory, tab, browser):
    address, workspace = laboratory
    tab.goto(address)
    sign_in(tab, EXAMINER)
    expect(tab.get_by_role("heading", name="Examine")).to_be_visible()
    tab.goto(f"{address}/writer?writer={gallery.writer_named(workspace, ENROLLED).code}")
    tab.get_by_role("button", name="s1-0").click()
    tab.get_by_role("button", name="Export").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Original file").click()
    assert download.value.path().read_bytes() == signature_file(1, 0)
    with browser.new_context() as stranger:
        assert stranger.request.get(download.value.url).status == 403


def test_a_reviewer_is_who_is_signed_in_whatever_name_they_type(laboratory, tab):
    address, workspace = laboratory
    own, others = (
        questioned_item(workspace.acting_as(user)).case for user in (EXAMINER, "other@lab.invalid")
    )
    tab.goto(address)
    sign_in(tab, EXAMINER)
    expect(tab.get_by_role("heading", name="Examine")).to_be_visible()
    for case, answer in ((own, "cannot be the case's examiner"), (others, "Signed off by A. Name")):
        tab.goto(f"{address}/report?case={case}")
        tab.get_by_label("Reviewer's name").fill("A. Name")
        tab.get_by_role("button", name="Sign off").click()
        expect(tab.get_by_text(answer)).to_be_visible()
    assert cases.get_case(workspace, own).reviewer == ""
    assert f"A. Name, signed in as {EXAMINER}," in Printed(reports.latest(workspace, others)[1])
