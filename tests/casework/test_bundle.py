import hashlib
import io
import json
import random
import zipfile
from dataclasses import replace
from datetime import datetime

import pandas as pd
import pytest

from core.casework import cases, gallery, reports
from core.casework.cases import items
from core.casework.cases.examination import examine
from core.casework.gallery import curation
from core.casework.gallery.enrolment import enrol
from core.casework.reports import bundle
from core.casework.reports.recompute import recompute
from core.casework.workspace import Workspace, open_workspace
from core.errors import InputError
from core.formats.source import Source
from core.records import Exclusion
from tests.casework.material import known, questioned_item, signature_file, source
from tests.casework.reported import BYSTANDERS, amend, issue, searched_case
from tests.report.reading import Printed


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A search, a claim on a cut-down item and a pair. The gallery has since moved on."""
    workspace = Workspace.at(tmp_path_factory.mktemp("laboratory"))
    search = searched_case(workspace)
    case = amend(workspace, search.item.case, notes=f"Ask {BYSTANDERS[0]}.")
    item = questioned_item(workspace, number=8, case=case)
    cut = items.with_part(item, 0, replace(item.parts[0], selected=((3, 10_000),)))
    left_out = (Exclusion(search.known[0].sample, "faint"),)
    items.amend_item(workspace, item, replace(cut, excluded_references=left_out))
    claim = examine(workspace, item.id, writer=search.writer)
    pair = examine(workspace, item.id, other_item=search.item.id)
    issue(workspace, case.id)
    enrol(workspace, known([4, 5]))
    return workspace, (search, claim, pair), bundle.export(workspace, case.id)


def files_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def check(tmp_path):
    def run(data):
        (tmp_path / "case.zip").write_bytes(data)
        return recompute(tmp_path / "case.zip")

    return run


def repacked(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def resealed(files):
    del files[bundle.CHECKSUMS]
    return bundle.sealed_zip(files, datetime(2030, 1, 1))


def test_a_bundle_recomputes_without_a_workspace(exported, check, tmp_path):
    _, results, data = exported
    found = check(data)
    assert found.faults == ()
    for repeated, result in zip(found.results, results, strict=True):
        assert repeated.status == "same"
        assert repeated.recomputed.score == pytest.approx(result.comparison.score)
        assert repeated.recomputed.ratios[0].log10_lr == pytest.approx(
            result.comparison.ratios[0].log10_lr
        )
    assert not (tmp_path / "workspace").exists()


def test_it_holds_the_issued_report_and_the_originals_and_its_export_is_logged(exported):
    workspace, (search, *_), data = exported
    files = files_of(data)
    assert files["report.pdf"] == reports.latest(workspace, search.item.case)[1]
    originals = {held for name, held in files.items() if name.startswith("originals/")}
    assert originals == {signature_file(1, number) for number in (0, 1, 2, 3, 4, 8, 9)}
    assert (
        hashlib.sha256(data).hexdigest() in cases.log_entries(workspace, search.item.case)[-1].facts
    )
    assert bundle.export(workspace, search.item.case) == data


def assert_holds_nothing_of(files, seeds, names):
    everything = b"".join(files.values())
    printed = Printed(files["report.pdf"])
    for name in names:
        assert name.encode() not in everything and name not in printed
    for data in (signature_file(seed, number) for seed in seeds for number in range(5)):
        assert data not in everything
        assert hashlib.sha256(data).hexdigest().encode() not in everything


def test_uninvolved_writers_leave_neither_name_nor_writing(exported):
    assert_holds_nothing_of(files_of(exported[2]), (2, 3), BYSTANDERS)


def test_a_search_that_names_nobody_bundles_nobody(check):
    workspace = open_workspace()
    result = searched_case(workspace, seed=11)
    assert result.comparison.outcome in ("none", "insufficient")
    data = bundle.export(workspace, result.item.case)
    assert_holds_nothing_of(files_of(data), (1, 2, 3), ("Ann Author", *BYSTANDERS))
    found = check(data)
    assert (found.faults, found.results[0].status) == ((), "not recomputed")


def test_an_original_that_also_holds_a_bystanders_writing_stays_out(check):
    workspace = open_workspace()
    searched_case(workspace)
    tables = (pd.read_csv(io.BytesIO(signature_file(seed, 6))) for seed in (1, 2))
    both = "\n".join(table.to_json(orient="records") for table in tables).encode()
    first, _ = enrol(workspace, [Source("both.json", lambda: both, "Ann Author", "signature")])
    misfiled = gallery.samples_of(workspace, first.code)[-1]
    other = gallery.writer_named(workspace, BYSTANDERS[0]).code
    curation.amend_sample(workspace, misfiled, replace(misfiled, writer=other))
    result = examine(workspace, questioned_item(workspace).id, writer=first.code)
    data = bundle.export(workspace, result.item.case)
    assert both not in files_of(data).values()
    assert [repeated.status for repeated in check(data).results] == ["same"]


def test_a_suspect_kept_to_the_case_recomputes(check):
    workspace = open_workspace()
    case = cases.start_case(workspace)
    suspect = enrol(workspace, [source(1, n, "Sus Pect") for n in range(4)], case=case.id)[0].code
    examine(workspace, questioned_item(workspace, case=case).id, writer=suspect)
    (repeated,) = check(bundle.export(workspace, case.id)).results
    assert (repeated.writer, repeated.status) == ("Sus Pect", "same")


def test_a_changed_byte_in_any_file_is_named(exported, check):
    files = files_of(exported[2])
    for name in files.keys() - {bundle.CHECKSUMS}:
        changed = bytes([files[name][0] ^ 1]) + files[name][1:]
        (fault,) = check(repacked(files | {name: changed})).faults
        assert fault.startswith(f"{name} was changed")


def test_a_missing_file_and_an_added_one_are_named(exported, check):
    files = files_of(exported[2])
    files["extra.txt"] = files.pop("report.pdf")
    assert check(repacked(files)).faults == (
        "report.pdf is missing.",
        "extra.txt is not listed in SHA256SUMS.",
    )


def test_a_changed_byte_anywhere_in_the_zip_is_found(exported, check):
    data = exported[2]
    chance = random.Random(0)
    headers = [*range(0, 40, 3), *chance.sample(range(len(data) - 2000, len(data)), 60)]
    for place in [*headers, *chance.sample(range(len(data)), 20), len(data) - 1]:
        changed = bytearray(data)
        changed[place] ^= 1 << chance.randrange(8)
        try:
            assert check(changed).faults
        except InputError as refusal:
            assert "case.zip" in str(refusal)


def test_fresh_checksums_hide_no_changed_score_original_or_log_entry(exported, check):
    files = files_of(exported[2])
    index, log = json.loads(files[bundle.INDEX]), json.loads(files[bundle.LOG])
    index["results"][0]["comparison"]["score"] += 0.01
    log[1]["actor"] = "another"
    original = index["samples"][0]["original"]
    files[original] += b"\n"
    files |= {bundle.INDEX: json.dumps(index).encode(), bundle.LOG: json.dumps(log).encode()}
    assert check(resealed(files)).faults == (
        f"Log entry {log[1]['number']} was changed.",
        f"{original} is not the file that was examined: its SHA-256 differs.",
        f"Result {index['results'][0]['id']} does not come out the same.",
    )


def test_what_is_no_bundle_is_refused_by_name(exported, check):
    hollow = resealed(files_of(exported[2]) | {bundle.INDEX: b'{"format": 1}'})
    for data in (b"", exported[2][:5000], repacked({"a.txt": b"a"}), hollow):
        with pytest.raises(InputError, match=r"case\.zip: it is"):
            check(data)
