"""The report, set from results that are written out here and owe nothing to an engine."""

import io
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from PIL import Image

from core.charts.composition import ChartContents
from core.demo.writers import SyntheticWriter
from core.evidence.scale import VerbalScale
from core.ink.details import Details
from core.records import (
    Case,
    CaseItem,
    Examination,
    Exclusion,
    KnownInput,
    Opinion,
    Part,
    Pin,
    Topic,
)
from core.report import typeset
from core.report.content import Laboratory, Report, Snapshot, named_writers, standing
from core.report.document import compose
from core.results import Candidate, Caution, Comparison, Explanation, HeldOut, Ratio
from tests.report.reading import HOSTILE, Printed, pages_of, reader, squeezed, words_of

WHEN = "2031-03-04T05:06:07Z"
SAMPLES = {n: SyntheticWriter(1).signature(n) for n in range(4)}
CASE = Case(id=1, reference="R-17", opened_at=WHEN, opened_by="a", examiner="E. Xaminer")
PART = Part(sample=0, sha256=SAMPLES[0].sha256, file_name="cheque.csv")
ITEM = CaseItem(id=1, case=1, label="Q1", kind="signature", parts=(PART,))
Q2 = replace(ITEM, id=2, label="Q2")
NO_CHARTS = ChartContents(
    exhibits={}, samples={}, scans={}, scan_file=bytes, names={}, reference="", synthetic=False
)
RATIO = Ratio(
    alternative="simulation",
    log10_lr=1.4,
    log10_lower=-2,
    log10_upper=2,
    bounded_by="the number of writers",
    population="Eighty writers.",
    calibration="cal-9",
)


def result(outcome="candidate", ratios=(RATIO,), held_out=(), **changes):
    comparison = Comparison(
        outcome=outcome,
        reason="The reason.",
        score=3.21,
        ratios=ratios,
        references=(1, 2),
        held_out=held_out,
    )
    found = Examination(
        id=1,
        run_at=WHEN,
        run_by="a",
        mode="search",
        kind="signature",
        item=ITEM,
        writer="W-1",
        known=tuple(KnownInput(n, SAMPLES[n].sha256, Details()) for n in (1, 2, 3)),
        candidates=(Candidate("W-1", 3.21), Candidate("W-2", -1.5)),
        comparison=comparison,
        writers_searched=1234,
        population_writers=0,
        roc_curves=(),
        verbal_scale=msgspec.to_builtins(VerbalScale()),
        model="model-7",
        method_version=1,
        software="9.9",
        gallery_revision=1,
    )
    return replace(found, **changes)


def opinion(level, reasons="", item=1, writer="W-1"):
    return Opinion(topic=Topic(item, writer), level=level, reasons=reasons, scale="our scale")


def pdf(*results, **changes):
    return typeset.typeset(compose(made(*results, **changes)))


def made(*results, name="Ann Author", case=CASE, **changes):
    results = results or (result(),)
    items = tuple({r.item.id: r.item for r in results}.values())
    snapshot = Snapshot(
        case=case,
        items=items,
        examinations=tuple(r.id for r in results),
        names=dict.fromkeys(named_writers(case, standing(results)), name),
        searches={item.id: 7 for item in items},
        older_than_gallery=(),
        older_than_item=(),
        laboratory=Laboratory(name="The Lab"),
        synthetic=False,
        software="9.9",
        log_entries=42,
        log_head="ab" * 32,
        last_change=42,
        dated=WHEN,
        version=1,
    )
    strokes = SAMPLES[0].stroke
    return Report(
        snapshot=replace(snapshot, **changes),
        examinations=results,
        explanations={},
        chart_contents=NO_CHARTS,
        samples=SAMPLES,
        file_names={n: f"known-{n}.csv" for n in SAMPLES},
        kept={
            part: ~np.isin(strokes, [e.target for e in part.excluded_strokes])
            for item in items
            for part in item.parts
        },
    )


@pytest.fixture(scope="module")
def draft():
    return pdf()


def test_the_first_page_holds_the_question_the_finding_and_its_limits(draft):
    first = Printed(draft, slice(1))
    for phrase in (
        *("The Lab", "R-17", "E. Xaminer", "4 March 2031", "Did any of"),
        "“Ann Author wrote the item” against “Another person wrote it, imitating Ann",
        *(
            "Moderate support for the same writer (ratio 25)",
            "not the probability",
            "Somebody always comes first",
        ),
        "The examiner has recorded no opinion",
    ):
        assert phrase in first


def test_the_body_holds_hashes_search_bounds_versions_and_the_chains_head(draft):
    body = Printed(draft, slice(1, None))
    for phrase in (
        *(sample.sha256 for sample in SAMPLES.values()),
        *("cheque.csv", "known-3.csv", "a search of 1,234 writers", "Writer W-2", "7 times"),
        *("between 1/100 and 100", "Eighty writers.", "model-7", "cal-9", "9.9", "ab" * 32),
    ):
        assert phrase in body


def test_every_page_is_identified_counted_and_marked_and_the_end_is_marked(draft):
    pages = pages_of(draft)
    for number, page in enumerate(pages, 1):
        assert squeezed(f"Page {number} of {len(pages)}") in page
        assert "CaseR-17" in page and "DRAFT" in page
    assert ["Endofreport" in page for page in pages] == [False] * (len(pages) - 1) + [True]


def test_it_is_pdfa_with_vector_figures_and_no_clock_of_its_own(draft):
    document = reader(draft)
    assert (document.xmp_metadata.pdfaid_part, document.xmp_metadata.pdfaid_conformance) == (
        "2",
        "U",
    )
    assert not any(page.images for page in document.pages)
    assert document.metadata.creation_date.isoformat() == "2031-03-04T05:06:07+00:00"


def test_an_issued_demo_on_letter_paper_with_a_logo():
    Image.new("RGBA", (80, 24), "navy").save(logo := io.BytesIO(), "PNG")
    issued = pdf(
        issued_by="a",
        version=2,
        correction="A wrong date.",
        synthetic=True,
        laboratory=Laboratory(logo=logo.getvalue(), paper="Letter"),
    )
    first = reader(issued).pages[0]
    assert (first.mediabox.width, first.mediabox.height, len(first.images)) == (612, 792, 1)
    assert all("SYNTHETIC" in page and "DRAFT" not in page for page in pages_of(issued))
    assert "replaces version 1. Reason: A wrong date." in Printed(issued, slice(1))


@pytest.mark.parametrize("outcome", ["none", "insufficient"])
def test_a_leader_who_is_not_put_forward_has_no_name_no_files_and_no_words(outcome):
    printed = Printed(pdf(result(outcome)))
    assert "Writer W-1" in printed
    for absent in ("Ann Author", SAMPLES[1].sha256, "known-1.csv", "support for the same writer"):
        assert absent not in printed


def test_a_ratio_near_one_and_a_copied_file_are_not_called_agreement():
    neutral = result(ratios=(replace(RATIO, log10_lr=0.1),))
    copied = replace(result().comparison, cautions=(Caution("copy", "It is a copy."),))
    first = Printed(pdf(neutral, result(id=2, item=Q2, mode="claim", comparison=copied)), slice(1))
    assert "Support for neither proposition" in first and "Possible copy" in first
    assert "agrees with" not in first and "Moderate support" not in first
    whole = Printed(pdf(result(mode="claim", comparison=copied)))
    assert "Candidate found" not in whole and "support for the same writer" not in whole


def test_a_superseded_result_stays_on_record_and_a_claim_admits_the_search_before_it():
    claim = result(id=2, mode="claim")
    printed = Printed(pdf(result("none"), claim, replace(claim, id=3)))
    assert printed.text.count("(superseded)") == 1
    assert "named the writer, after a search" in printed


def test_exclusions_notes_and_the_opinion_are_printed_as_the_examiner_gave_them():
    part = replace(PART, excluded_strokes=(Exclusion(1, "a stray mark"),), pins=(Pin(9, "blunt"),))
    item = replace(ITEM, parts=(part,), excluded_references=(Exclusion(3, "another form"),))
    found = result(item=item, held_out=(HeldOut(3, "Left out."), HeldOut(2, "It does not fit.")))
    case = replace(CASE, opinions=(opinion("Elimination", "Mine alone."),), observations="Seen.")
    document = pdf(found, case=case)
    printed = Printed(document)
    for phrase in ("Stroke 2 was left out: a stray mark", "1. blunt", "Seen."):
        assert phrase in printed
    assert "K3: By the examiner, for Q1. another form" in printed
    assert "K2: By the software, for Q1. It does not fit." in printed
    assert "Elimination" in Printed(document, slice(1))


def test_markup_in_any_field_stays_text():
    fields = ("reference", "examiner", "requester", "question", "observations", "receipt")
    case = replace(CASE, **{field: f"{HOSTILE}{n}" for n, field in enumerate(fields)})
    item = replace(ITEM, parts=(replace(PART, file_name=f"{HOSTILE}f"),))
    lab = Laboratory(name=f"{HOSTILE}l")
    document = pdf(result(item=item), name=f"{HOSTILE}w", case=case, laboratory=lab)
    printed = Printed(document)
    assert all(f"{HOSTILE}{end}" in printed for end in "012345flw")
    assert b"/URI" not in document


@pytest.fixture
def fresh_machine(monkeypatch):
    bundled = typeset.fonts(system_fonts=False)
    monkeypatch.setattr(typeset, "fonts", lambda system_fonts: bundled)


def test_common_scripts_print_without_any_system_font(fresh_machine):
    names = (
        "山田たろう",
        "张伟",
        "陳美玲",
        "김민수",
        "Ґанна Жёлтая",
        "Nguyễn Łukasz Öztürk",
        "Ελένη",
    )
    first = Printed(pdf(name=" ".join(names) + " Jose\u0301"), slice(1))
    assert all(name in first for name in (*names, "José"))
    assert "U+" not in first


def test_a_character_that_cannot_be_printed_is_spelt_out_and_announced(fresh_machine):
    first = Printed(pdf(name="A\U00010c00B\x07C\u202eD"), slice(1))
    assert "A[U+10C00]B[U+0007]C[U+202E]D" in first
    assert "could print some characters" in first


def test_the_preview_draws_the_pages_asked_for(draft):
    assert typeset.page_count(draft) == len(reader(draft).pages)
    first, second = (Image.open(io.BytesIO(png)) for png in typeset.page_pictures(draft, [1, 2]))
    assert first.height / first.width == pytest.approx(297 / 210, abs=0.01)
    assert first.tobytes() != second.tobytes()


def claim(number, log10_lr=1.4, cautions=(), outcome=None):
    outcome = outcome or ("candidate" if log10_lr > 0 else "possible_simulation")
    found = result(outcome, (replace(RATIO, log10_lr=log10_lr),), id=number, mode="claim")
    item = replace(ITEM, id=number, label=f"Q{number}")
    return replace(found, item=item, comparison=replace(found.comparison, cautions=cautions))


def test_the_first_page_gives_each_item_its_own_opinion_and_finding():
    given = (opinion("Strong probability"), opinion("Probably did not", item=2))
    first = Printed(pdf(claim(1, 2), claim(2, -2), case=replace(CASE, opinions=given)), slice(1))
    assert (
        "Q1 Ann Author Strong probability "
        "Moderately strong support for the same writer (ratio at least 100) "
        "Q2 Ann Author Probably did not "
        "Moderately strong support for a simulation or a disguise (ratio at most 1/100)"
    ) in first
    assert "cannot tell the two apart" in first and "agrees with" not in first


def test_forty_items_leave_the_table_and_the_limits_on_the_first_page():
    slow = [(Caution("slow", f"It takes {n} s."),) for n in range(41)]
    results = [claim(n, (-1) ** (n // 7) * (1 + n / 50), slow[n]) for n in range(1, 41)]
    given = tuple(opinion("Probable", item=n) for n in range(1, 7))
    document = compose(made(*results, case=replace(CASE, opinions=given)))
    first = Printed(typeset.typeset(msgspec.structs.replace(document, annex=[])), slice(1))
    assert (
        "Q1–Q6 Ann Author Probable Moderate support for the same writer (ratios from 10 to 13)"
        in first
    )
    assert (
        "Q7–Q13, Q21–Q27 and Q35–Q40" in first
        and "40 further remarks and cautions bear on these findings" in first
    )


def test_a_caution_names_its_item_and_writer_and_gives_the_operator_no_order():
    caution = (Caution("few", "There are few.", "Run inktrace enroll."),)
    document = compose(made(claim(1, cautions=caution), claim(2), claim(3, cautions=caution)))
    assert "Q1 and Q3 compared with Ann Author: There are few." in words_of(document.main)
    assert "inktrace enroll" not in repr(document)


def test_typed_propositions_and_disguise_are_said_to_have_no_ratio():
    case = replace(CASE, second_proposition="Her brother signed it.", disguise=True)
    said = words_of(compose(made(claim(1), case=case)).main)
    before, after = said.split("Propositions that no ratio addresses")
    assert "ratio 25" in before and "Her brother" not in before
    assert (
        "Her brother signed it." in after
        and "disguised their writing. No ratio tests that" in after
    )
    assert after.index("imitating Ann Author") < after.index("25 times more probable")


def test_a_different_signature_suggests_no_exclusion():
    said = words_of(compose(made(claim(1, -2, (Caution("slow", "It is slower."),), "none"))).main)
    assert "neither for nor against anyone" in said
    assert "imitating" not in said and "1/100" not in said and "slower" not in said


def test_the_main_report_is_signed_and_the_technical_matter_is_annexed():
    case = replace(
        CASE,
        qualifications="Twenty years.",
        receipt="By hand.",
        reviewer="R. Eviewer",
        reviewed_at=WHEN,
    )
    document = compose(made(claim(1), case=case, laboratory=Laboratory(declaration="It is true.")))
    main, annex = words_of(document.main), words_of(document.annex)
    order = (
        "Receipt | By hand.",
        "Suitability",
        "software's findings",
        "Twenty years.",
        "is true.",
    )
    assert sorted(order, key=main.index) == list(order)
    assert document.main[-1].people == [("Examiner", "E. Xaminer"), ("Reviewer", "R. Eviewer")]
    assert SAMPLES[1].sha256 in annex and SAMPLES[1].sha256 not in main
    assert annex.count("Position in millimetres") == 2


def test_unnamed_devices_are_explained_and_speed_is_shown_in_real_time():
    found = claim(1)
    found = replace(found, comparison=replace(found.comparison, same_device=True))
    explained = Explanation(score=3.21, base=0, base_meaning="Zero.", contributions=())
    annex = compose(replace(made(found), explanations={1: explained})).annex
    assert "The device is not stated for every sample. From the files' format" in words_of(annex)
    (plots,) = (block.svg for block in annex if "real time" in getattr(block, "caption", ""))
    assert "Time from the first contact (s)" in plots and "Aligned time: that of Q1 (s)" in plots


def test_a_ratio_does_not_stand_unqualified_beside_an_unsuitable_item():
    case = replace(CASE, opinions=(opinion("Unsuitable for comparison", writer=None),))
    assert "found Q1 unsuitable for comparison" in words_of(compose(made(claim(1), case=case)).main)
