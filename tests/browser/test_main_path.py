"""The main job, as someone does it who has never seen InkTrace."""

from zipfile import ZipFile

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.casework.material import signature_file


def test_enrol_upload_rank_and_download_the_report(page, serve, tmp_path):
    with ZipFile(tmp_path / "known.zip", "w") as archive:
        for seed in (1, 2, 3):
            for number in range(5):
                archive.writestr(f"Synthetic 0{seed}/{number}.csv", signature_file(seed, number))
    (tmp_path / "questioned.csv").write_bytes(signature_file(2, 9))

    page.goto(serve(tmp_path / "workspace"))
    page.get_by_role("link", name="Enrol known writing").click()
    expect(page.get_by_role("heading", name="Add known writing")).to_be_visible()
    page.locator("input[type=file]").set_input_files(tmp_path / "known.zip")
    page.get_by_role("radio", name="Signatures").click()
    page.get_by_role("button", name="Enrol 15 files").click()
    expect(page.get_by_text("Enrolled 15")).to_be_visible()

    page.get_by_role("link", name="Examine").first.click()
    expect(page.get_by_text("Work blind")).to_be_visible()
    page.locator("input[type=file]").set_input_files(tmp_path / "questioned.csv")
    expect(page.locator(".readout")).to_contain_text("Point at")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("heading", name="Most like Synthetic 02", exact=True)).to_be_visible()

    page.reload()
    page.locator(".charts").hover()
    expect(page.locator(".readout")).to_contain_text("(band ")
    for control in ("Join points", "Overlaid", "Match size and angle", "In step"):
        page.get_by_role("button", name=control).click()
        expect(page.get_by_role("button", name=control)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Replay").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()

    page.locator(".st-key-report button:visible").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    report = "".join(sheet.extract_text() for sheet in PdfReader(download.value.path()).pages)
    assert "Synthetic 02" in report
    assert "questioned.csv" in report
