import json

from typer.testing import CliRunner

from core.cli.app import app
from core.demo.writers import SyntheticWriter
from core.formats.export import to_csv
from core.ink.sample import OPTIONAL_CHANNELS
from tests.evidence.signature.alterations import without


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def manifest(folder, writers):
    """Six signatures and two simulations of each writer, with position alone."""
    folder.mkdir()
    rows = ["path,writer,kind,simulation"]
    for seed in range(writers):
        writer = SyntheticWriter(seed)
        for n in range(8):
            sample = writer.signature(n) if n < 6 else writer.simulation(n)
            (folder / f"{seed}-{n}.csv").write_bytes(to_csv(without(sample, *OPTIONAL_CHANNELS)))
            rows.append(f"{seed}-{n}.csv,W{seed},signature,{int(n >= 6)}")
    (folder / "all.csv").write_text("\n".join(rows))
    return folder / "all.csv"


def test_a_laboratory_s_weights_serve_its_workspace_until_it_goes_back(tmp_path):
    folder = manifest(tmp_path / "our-pad", 20).parent

    def population():
        answer = run("verify", folder / "1-5.csv", "--writer", "A", "--json")
        return json.loads(answer.stdout)["ratios"][0]["population"]

    run(
        "enroll", *(folder / f"1-{n}.csv" for n in range(5)), "--writer", "A", "--kind", "signature"
    )
    assert population().startswith("Shipped")
    trained = run("train", folder / "all.csv")
    assert trained.exit_code == 0 and "now uses these weights" in trained.stdout
    assert population().startswith("Fitted by this laboratory") and "our-pad" in population()
    assert run("audit").exit_code == 0
    run("train", "--shipped")
    assert population().startswith("Shipped")


def test_too_few_writers_are_refused_with_what_is_needed(tmp_path):
    refused = run("train", manifest(tmp_path / "small", 2))
    assert refused.exit_code == 1 and "at least 20 writers" in refused.stderr
    assert run("train").exit_code == 2
