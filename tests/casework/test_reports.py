import csv
import io
import json
from dataclasses import replace

import pandas as pd
import pytest
from PIL import Image

from core.casework import cases, gallery, reports
from core.casework.cases import items
from core.casework.cases.examination import examine
from core.casework.gallery import curation
from core.casework.gallery.enrolment import enrol
from core.casework.reports import exports, letterhead
from core.casework.studies.validation import validate
from core.casework.workspace import backup, open_workspace, settings
from core.errors import ConflictError, InputError
from core.formats.source import Source
from core.ink.details import Details
from core.report.content import Laboratory
from tests.casework.material import actions, known, questioned_item, signature_file, source
from tests.casework.reported import BYSTANDERS, amend, issue, searched_case
from tests.report.reading import HOSTILE, Printed


@pytest.fixture
def workspace():
    return open_workspace()


def test_an_issued_report_is_set_to_the_same_bytes_whatever_happens_later(either_workspace):
    workspace = either_workspace
    result = searched_case(workspace)
    issued = issue(workspace, result.item.case)
    stored = reports.stored_pdf(workspace, issued)

    enrol(workspace, [*known([4, 5]), source(1, 7, "Ann Author")])
    curation.amend_writer(workspace, result.writer, name="Renamed", population=False)
    letterhead.amend(workspace, Laboratory(), Laboratory(name="Another name", paper="Letter"))
    cases.set_closed(workspace, issued.case, closed=True)

    assert reports.latest(workspace, issued.case)[1] == stored
    assert reports.pdf_of(workspace, reports.snapshot_of(issued)) == stored
    assert not backup.audit(workspace).faults


def test_a_report_names_only_the_involved_and_prints_a_head_that_is_in_the_chain(workspace):
    result = searched_case(workspace)
    amend(workspace, result.item.case, notes="a private thought")
    settings.mark_synthetic(workspace)
    taken, pdf = reports.latest(workspace, result.item.case)
    printed = Printed(pdf)
    assert "Ann Author" in printed and result.candidates[1].writer in printed
    assert "All of this writing is synthetic" in printed
    assert not any(text in printed for text in (*BYSTANDERS, "a private thought"))
    assert cases.log_entries(workspace)[taken.log_entries - 1].digest in printed


def test_a_gallery_whose_devices_give_its_writers_away_is_a_stated_limit(workspace):
    enrol(workspace, [replace(s, details=Details(device=s.writer)) for s in known(range(1, 7))])
    case = examine(workspace, questioned_item(workspace).id).item.case
    validate(workspace, "signature")
    assert "alone identifies the writers" in Printed(reports.latest(workspace, case)[1], slice(1))


def test_searches_in_a_discarded_draft_still_count(workspace):
    cases.discard_draft(workspace, searched_case(workspace).item.case)
    again = examine(workspace, questioned_item(workspace).id)
    assert reports.snapshot(workspace, again.item.case).searches == {again.item.id: 2}


def test_a_dot_and_a_shape_without_time_are_reported_alone_and_pooled(workspace):
    writer = searched_case(workspace).writer
    table = pd.read_csv(io.BytesIO(signature_file(1, 8)))
    files = {"dot.csv": "x,y\n1,1\n", "shape.csv": table[["x", "y", "stroke"]].to_csv(index=False)}
    dot, shape = (Source(name, text.encode, "", "signature") for name, text in files.items())
    case = cases.start_case(workspace).id
    for pool in ([dot], [shape], [dot, shape, source(1, 7)]):
        examine(workspace, items.add_item(workspace, case, pool).id, writer=writer)
    printed = Printed(reports.latest(workspace, case)[1])
    for phrase in (
        "No finding can be given",
        "No time was recorded",
        "Q3.3",
    ):
        assert phrase in printed


def test_a_correction_is_a_new_version_with_its_reason(workspace):
    case = searched_case(workspace).item.case
    first = issue(workspace, case)
    assert reports.in_force(workspace, case) == first
    amend(workspace, case, requester="The court")
    assert reports.in_force(workspace, case) is None
    with pytest.raises(InputError, match="Say why"):
        issue(workspace, case)
    second = issue(workspace, case, "The requester was missing.")
    assert reports.versions(workspace, case) == [first, second]
    assert "The court" not in Printed(reports.stored_pdf(workspace, first), slice(1))
    assert "The requester was missing." in Printed(reports.stored_pdf(workspace, second), slice(1))


def test_only_the_draft_that_was_seen_is_issued_and_only_once(workspace):
    case = searched_case(workspace).item.case
    stale = reports.snapshot(workspace, case)
    amend(workspace, case, observations="Changed meanwhile.")
    with pytest.raises(ConflictError, match="changed after this draft"):
        reports.issue(workspace, stale)
    seen = reports.snapshot(workspace, case)
    assert reports.issue(workspace, seen) == reports.issue(workspace, seen)
    with pytest.raises(ConflictError, match="issued meanwhile"):
        reports.issue(workspace.acting_as("someone else"), seen)
    assert actions(workspace, case).count("issued report") == 1


def test_exports_hold_the_frozen_numbers_and_keep_a_formula_as_text(workspace):
    result = searched_case(workspace, HOSTILE)
    report = reports.assemble(workspace, reports.snapshot(workspace, result.item.case))
    ranked = json.loads(exports.rankings(report).as_json())
    assert [(row["writer"], row["score"]) for row in ranked] == [
        (name, candidate.score)
        for name, candidate in zip((HOSTILE, None, None), result.candidates, strict=True)
    ]
    assert ranked[0]["log10_lr_simulation"] == result.comparison.ratios[0].log10_lr

    text = exports.measurements(report).as_csv().decode("utf-8-sig")
    strokes = [r for r in csv.DictReader(io.StringIO(text)) if r["measurement"] == "strokes"]
    assert [row["writer"] for row in strokes] == ["", *[f"'{HOSTILE}"] * 5]
    (questioned,) = gallery.load_samples(workspace, [result.item.parts[0].sample])
    assert float(strokes[0]["value"]) == questioned.stroke_count


def test_a_logo_is_made_small_and_a_file_that_is_no_picture_is_named():
    Image.new("CMYK", (3200, 400)).save(photo := io.BytesIO(), "JPEG")
    logo = Image.open(io.BytesIO(letterhead.as_logo(photo.getvalue(), "a.jpg")))
    assert (logo.format, logo.size) == ("PNG", (800, 100))
    for data in (b"", b"<svg/>", photo.getvalue()[:600]):
        with pytest.raises(InputError, match=r"logo\.png: it is not a PNG or JPEG"):
            letterhead.as_logo(data, "logo.png")
