import zipfile
from pathlib import Path

import pytest

from core.casework import cases
from core.casework.workspace import open_workspace
from core.evidence.scale import format_ratio
from tests.casework.material import actions, signature_file
from tests.casework.reported import searched_case
from tests.cli.test_commands import run
from tests.report.reading import Printed


@pytest.fixture(autouse=True)
def gallery(tmp_path, monkeypatch, private_workspace):
    monkeypatch.chdir(tmp_path)
    searched_case(open_workspace())
    for seed in (1, 2):
        Path(f"q{seed}.csv").write_bytes(signature_file(seed, 8))


def test_the_files_become_items_whose_numbers_are_those_of_rank_and_of_the_pdf():
    Path("empty.csv").touch()
    result = run("report", "./q2.csv", "empty.csv", "q1.csv", "--out", "r.pdf", "--json")
    assert result.exit_code == 1 and "empty.csv" in result.stderr
    printed = Printed(Path("r.pdf").read_bytes())
    ranked = run("rank", "./q2.csv", "q1.csv", "--json").records
    assert [record["item"] for record in result.records] == ["Q1", "Q2"]
    for record, expected in zip(result.records, ranked, strict=True):
        assert {key: record[key] for key in expected} == expected
        assert f"{record['score']:.2f}".replace("-", "−") in printed
        assert f"{format_ratio(abs(record['log10_lr']))} times more probable" in printed


def test_a_claim_is_issued_written_again_alike_bundled_and_recomputed(tmp_path):
    claim = ("q1.csv", "--writer", "Ann Author", "--json")
    (record,) = run("report", *claim, "--reference", "R/1", "--issue", "--out", "a.pdf").records
    assert record["log10_lr"] == run("verify", *claim).records[0]["log10_lr"]
    assert run("report", "--case", "R/1", "--issue", "--out", "b.pdf").exit_code == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()

    assert run("bundle", "R/1", "--out", "case.zip").exit_code == 0
    checked = run("recompute", "case.zip", "--json", "--workspace", str(tmp_path / "empty"))
    (repeated,) = checked.records[0]["results"]
    assert checked.exit_code == 0
    assert repeated["recomputed"]["score"] == pytest.approx(record["score"])

    data = bytearray(Path("case.zip").read_bytes())
    with zipfile.ZipFile("case.zip") as archive:
        data[archive.getinfo("originals/Q1_q1.csv").header_offset + 500] ^= 1
    Path("case.zip").write_bytes(data)
    checked = run("recompute", "case.zip")
    assert checked.exit_code == 1 and "originals/Q1_q1.csv" in checked.stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("q1.csv", "--out", "q2.csv"), "is not a PDF"),
        (("q1.csv", "--out", "nowhere/r.pdf"), "cannot be written"),
        (("q1.csv", "--out", "r.pdf", "--writer", "Nobody"), "no writer named"),
        (("absent.csv", "--out", "r.pdf"), "absent.csv"),
        (("--case", "unknown", "--out", "r.pdf"), "no case"),
    ],
)
def test_a_refusal_leaves_no_case_and_no_file_behind(arguments, said):
    result = run("report", *arguments)
    assert result.exit_code == 1 and said in result.stderr
    assert cases.list_cases(open_workspace())[1] == 1
    assert Path("q2.csv").read_bytes() == signature_file(2, 8)
    assert not list(Path().glob("r.pdf*"))


def test_an_older_bundle_is_checked_and_names_the_version_to_install(shared):
    result = run("recompute", str(shared / "released/0.1.0/bundle.zip"))
    assert result.exit_code == 1
    assert "Every file is intact. Results that came out the same: 0 of 2" in result.stdout
    assert "Install InkTrace 0.1.0" in result.stdout


def test_a_docx_is_an_editable_copy_and_a_reference_is_used_once():
    claim = ("q1.csv", "--writer", "Ann Author", "--reference", "R/1", "--examiner", "E. Xaminer")
    assert run("report", *claim, "--issue", "--out", "r.docx").exit_code == 0
    with zipfile.ZipFile("r.docx") as file:
        assert "Examiner: E. Xaminer" in file.read("word/document.xml").decode()
    again = run("report", *claim, "--out", "r.pdf")
    assert again.exit_code == 1 and "Another case has the reference" in again.stderr


@pytest.mark.parametrize("new_case", [True, False])
def test_nothing_is_issued_unless_the_file_is_written(monkeypatch, new_case):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    workspace = open_workspace()
    what = ("q1.csv", "--reference", "R/1") if new_case else ("--case", "#1")
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", locked)
        failed = run("report", *what, "--issue", "--out", "r.pdf")
    assert failed.exit_code == 1 and "Permission denied" in failed.stderr
    assert "issued report" not in actions(workspace) and not list(Path().glob("r.pdf*"))
    assert "version 1" in run("report", *what, "--issue", "--out", "r.pdf").stderr
