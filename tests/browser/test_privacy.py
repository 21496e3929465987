"""Nothing leaves loopback, from the server or from the browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from dashboard.shell import MENU
from tests.browser.watch import SocketWatch
from tests.casework.material import known, signature_file, source

# Were this name ever rendered as Markdown, the browser would ask for the image.
NAME = "Synthetic ![](https://elsewhere.invalid/seen.png)"
# The content security policy stops a request before it is made, so its refusals count too.
REPORT_REFUSALS = "addEventListener('securitypolicyviolation', e => refused(e.blockedURI))"


def test_a_whole_case_and_every_page_stay_on_loopback(page, serve, tmp_path):
    workspace = Workspace.at(tmp_path / "workspace")
    enrol(workspace, known([1, 3]) + [source(2, number, NAME) for number in range(4)])
    watch = SocketWatch(tmp_path)
    address = serve(workspace.folder, **watch.environment)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.expose_function("refused", lambda url: asked.append(url))
    page.add_init_script(REPORT_REFUSALS)

    page.goto(address)
    file = {"name": "questioned.csv", "mimeType": "text/csv", "buffer": signature_file(2, 9)}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Compare").click()
    page.get_by_role("tab", name="Why").click()
    expect(page.locator(".js-plotly-plot").first).to_be_visible()
    page.get_by_role("button", name="Report").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    for name in (name for section in MENU.values() for name in section):
        title = name.replace("_", " ").capitalize()
        page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
        expect(page).to_have_title(f"{title} · InkTrace")
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )

    hosts = {urlsplit(url.removeprefix("blob:")).hostname for url in asked}
    assert hosts == {"127.0.0.1"}
    assert "127.0.0.1" in watch.seen("bound")
    assert not watch.seen("blocked")
