"""Opinions, blind work and sign-off: what the examiner says, and what vouches for it."""

from dataclasses import replace

import pytest

from core.casework import cases, gallery, reports
from core.casework.cases import examination, items
from core.casework.cases.examination import examine
from core.casework.cases.opinions import record_opinion, repeat_opinion
from core.casework.gallery import curation, erasure
from core.casework.gallery.enrolment import enrol
from core.casework.reports import bundle, letterhead, readiness
from core.casework.reports.recompute import recompute
from core.casework.workspace import backup, open_workspace, settings
from core.errors import ConflictError, InputError
from core.evidence.opinion_scale import Level, OpinionScale
from core.ink.details import Details
from core.records import Topic
from core.report.content import Laboratory
from core.report.document import compose
from tests.casework.material import enrolled, questioned_item, source
from tests.casework.reported import amend, issue, opine
from tests.report.reading import words_of


@pytest.fixture
def workspace():
    return open_workspace()


@pytest.fixture
def codes(workspace):
    return enrolled(workspace)


def main_text(workspace, case):
    taken = reports.snapshot(workspace, case)
    return words_of(compose(reports.assemble(workspace, taken)).main)


def loose_ends(workspace, case):
    return readiness.loose_ends(workspace, reports.snapshot(workspace, case))


def test_two_people_record_different_opinions_and_clash_only_on_one_field(either_workspace):
    case = cases.start_case(either_workspace)
    first, second = (Topic(questioned_item(either_workspace, 1, n, case).id) for n in (8, 9))
    blank = case.opinion_on(first)
    record_opinion(either_workspace, case.id, blank, replace(blank, level="Probable"))
    record_opinion(either_workspace, case.id, blank, replace(blank, reasons="Fluent."))
    opine(either_workspace, case.id, second, "Unsuitable for comparison")
    with pytest.raises(ConflictError, match="level"):
        record_opinion(either_workspace, case.id, blank, replace(blank, level="Elimination"))
    given = cases.get_case(either_workspace, case.id).opinions
    assert [(o.topic, o.level, o.reasons) for o in given] == [
        (first, "Probable", "Fluent."),
        (second, "Unsuitable for comparison", ""),
    ]
    assert not backup.audit(either_workspace).faults


def test_an_opinion_keeps_its_scales_words_and_a_repeat_replaces_none(workspace):
    case = cases.start_case(workspace)
    topics = [Topic(questioned_item(workspace, 1, n, case).id) for n in (7, 8, 9)]
    opine(workspace, case.id, topics[0], "Probable")
    settings.save_opinion_scale(workspace, OpinionScale("ours", (Level("Yes", "Y."), Level("No"))))
    with pytest.raises(InputError, match="one of: Yes, No, Unsuitable"):
        opine(workspace, case.id, topics[1], "Probable")
    opine(workspace, case.id, topics[1], "Yes", "Why.")
    model = cases.get_case(workspace, case.id).opinion_on(topics[1])
    repeat_opinion(workspace, case.id, model, topics)
    old, *new = cases.get_case(workspace, case.id).opinions
    assert (old.level, "SWGDOC" in old.scale) == ("Probable", True)
    assert [(o.level, o.meaning, o.reasons, o.scale) for o in new] == [
        ("Yes", "Y.", "Why.", "ours")
    ] * 2


def test_a_blind_cases_codes_are_its_own_and_lead_to_no_name(workspace, codes):
    one, other = (cases.start_case(workspace, blind=True, suspect=codes[1]) for _ in range(2))
    (named,), (listed,), (elsewhere,) = (
        cases.writer_names(workspace, case, [codes[1]], in_shortlist=shortlist).values()
        for case, shortlist in ((one, False), (one, True), (other, True))
    )
    shown = {name.split()[-1] for name in (named, listed, elsewhere)}
    assert len(shown) == 3
    assert not any(gallery.list_writers(workspace, search=code)[1] for code in shown)
    assert examination.writers_of(workspace, one) == {codes[1]: named}
    assert cases.list_cases(workspace, search="Writer 1")[1] == 0


def test_the_blind_opinion_is_frozen_whole_and_printed_beside_a_later_one(workspace, codes):
    case = cases.start_case(workspace, blind=True)
    first, second = (questioned_item(workspace, 1, n, case).id for n in (8, 9))
    for item in (first, second):
        examine(workspace, item)
    with pytest.raises(InputError, match="blind"):
        reports.snapshot(workspace, case.id)
    with pytest.raises(InputError, match="stays blind"):
        amend(workspace, case.id, blind=False)
    opine(workspace, case.id, Topic(first, codes[2]), "Probable", "It is the second writer's.")
    with pytest.raises(InputError, match="opinion on Q2"):
        cases.reveal(workspace, case.id)
    opine(workspace, case.id, Topic(second, codes[1]), "Indications", "Kept.")
    cases.reveal(workspace, case.id)
    opine(workspace, case.id, Topic(first, codes[2]))
    opine(workspace, case.id, Topic(first, codes[1]), "Probable", "It is the first writer's.")

    said = main_text(workspace, case.id)
    assert "Writer 2 | None recorded. Before the results were revealed: Probable" in said
    assert "| Probable. Before the results were revealed: none" in said
    assert "It is the second writer's." in said and "It is the first writer's." in said
    assert said.count("before the results were revealed, and is unchanged") == 1


def test_a_reference_names_one_case(either_workspace):
    first = cases.start_case(either_workspace, reference="A/1")
    second = cases.start_case(either_workspace, reference="A/10")
    with pytest.raises(InputError, match="Another case has the reference"):
        cases.start_case(either_workspace, reference=" a/1 ")
    with pytest.raises(InputError, match="Another case has the reference"):
        amend(either_workspace, second.id, reference="a/1")
    taken = amend(either_workspace, second.id, reference=f"{first.opened_at[:4]}-0003").reference
    assert cases.start_case(either_workspace).reference != taken
    assert reports.case_named(either_workspace, " a/1 ").id == first.id
    assert reports.case_named(either_workspace, f"#{second.id}").id == second.id


def test_a_case_is_found_by_its_suspect_or_its_reviewer(either_workspace):
    enrol(either_workspace, [source(1, 0, "Sus Pect")], fit=False)
    suspect = gallery.writer_named(either_workspace, "Sus Pect").code
    named, reviewed = (cases.start_case(either_workspace, suspect=s) for s in (suspect, None))
    cases.sign_off(either_workspace, reviewed.id, "Rev Iewer")
    for words, case in (("sus p", named), ("IEWER", reviewed)):
        assert [c.id for c in cases.list_cases(either_workspace, search=words)[0]] == [case.id]


def test_no_account_is_printed_and_qualifications_are_typed_once(workspace, codes):
    account = workspace.acting_as("login-7")
    result = examine(account, questioned_item(account).id)
    opine(account, result.item.case, Topic(result.item.id, codes[1]), "Probable")
    issued = issue(account, result.item.case)
    document = compose(reports.assemble(workspace, reports.snapshot_of(issued)))
    assert "login-7" not in repr(document)
    amend(workspace, result.item.case, examiner="E. Xaminer", qualifications="Twenty years.")
    later = amend(workspace, cases.start_case(workspace).id, examiner="e. xaminer")
    assert later.qualifications == "Twenty years."


def test_a_rename_leaves_a_signed_off_report_alone_and_a_moved_sample_is_declared(workspace, codes):
    result = examine(workspace, questioned_item(workspace).id, writer=codes[1])
    case = result.item.case
    cases.sign_off(workspace, case, "R. Eviewer")
    cases.set_closed(workspace, case, closed=True)
    signed = main_text(workspace, case)
    curation.amend_writer(workspace, codes[1], name="Another Name", population=False)
    assert main_text(workspace, case) == signed
    assert any("has been renamed" in end for end in loose_ends(workspace, case))

    (moved,) = gallery.sample_records(workspace, [result.comparison.references[1]])
    curation.amend_sample(workspace, moved, replace(moved, writer=codes[2]))
    said = main_text(workspace, case)
    assert "Q1 compared with Writer 1: K2 served as this writer's known writing" in said
    assert "No second examiner has signed off" in said
    cases.set_closed(workspace, case, closed=False)
    assert "Another Name" in main_text(workspace, case)


def test_a_writer_on_whom_an_opinion_stands_is_not_erased(workspace, codes):
    item = questioned_item(workspace)
    opine(workspace, item.case, Topic(item.id, codes[3]), "Elimination")
    with pytest.raises(ConflictError, match="relies"):
        erasure.erase_writer(workspace, codes[3])


def test_after_a_change_of_suspect_the_question_and_the_loose_ends_follow(workspace, codes):
    item = questioned_item(workspace)
    amend(workspace, item.case, suspect=codes[1], first_proposition="Writer 1 signed it.")
    examine(workspace, item.id, writer=codes[1])
    opine(workspace, item.case, Topic(item.id, codes[1]), "Probable")
    assert not [end for end in loose_ends(workspace, item.case) if "Q1" in end or "typed" in end]
    amend(workspace, item.case, suspect=codes[2])
    items.amend_item(workspace, item, replace(item, same_device=False))

    said = main_text(workspace, item.case)
    assert "Did Writer 1 write Q1? Did Writer 2 write Q1?" in said
    assert "Q1 | Writer 2 | None recorded | Not compared" in said
    assert loose_ends(workspace, item.case)[:4] == [
        "Q1: changed since the comparison with Writer 1.",
        "Q1: not compared with Writer 2.",
        "Q1: no level of opinion as to Writer 2.",
        "The question or a proposition was typed before the suspect was changed.",
    ]


def test_an_imitators_own_signature_says_nothing_and_their_attempts_are_compared(
    workspace, codes, tmp_path
):
    item = questioned_item(workspace)
    items.amend_item(workspace, item, replace(item, signed_as="writer 1", exhibit="AB/7"))
    assert examine(workspace, item.id, writer=codes[1]).comparison.ratios
    own = examine(workspace, item.id, writer=codes[2]).comparison
    assert (own.outcome, own.score, own.ratios) == ("insufficient", None, ())
    said = main_text(workspace, item.case)
    assert "Q1 (AB/7) | Writer 2 | None recorded | Not comparable" in said
    assert "imitating Writer 2" not in said and "say nothing about whether they wrote it" in said

    attempts = [source(1, n, "Writer 2") for n in (5, 6, 7)]
    enrol(workspace, [replace(each, details=Details(text="Writer 1")) for each in attempts])
    tried = examine(workspace, item.id, writer=codes[2])
    assert [known.details.text for known in tried.known] == ["Writer 1"] * 3
    assert len(tried.comparison.references) == 3 and not tried.comparison.ratios
    assert "3 attempts at the disputed name" in main_text(workspace, item.case)
    (path := tmp_path / "case.zip").write_bytes(bundle.export(workspace, item.case))
    assert recompute(path).faults == ()


def test_two_people_amend_the_letterhead_without_undoing_each_other(either_workspace):
    seen = letterhead.load(either_workspace)
    letterhead.amend(either_workspace, seen, replace(seen, name="The Lab"))
    letterhead.amend(either_workspace, seen, replace(seen, declaration="True."))
    with pytest.raises(ConflictError, match="name"):
        letterhead.amend(either_workspace, seen, replace(seen, name="Another"))
    assert letterhead.load(either_workspace) == Laboratory(name="The Lab", declaration="True.")
