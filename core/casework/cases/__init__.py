"""A case's course: opened, amended, revealed, reviewed, closed, or discarded as a draft."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from core.casework import gallery
from core.casework.cases.amendment import differences, merged
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.plurals import listed
from core.records import Case, LogEntry, Status
from core.store import cases, examinations, log, models, reports, samples, writers
from core.store.change import Change
from core.store.packing import digest

_SET_BY_OWN_STEP = {
    *("id", "status", "opened_at", "opened_by", "code_key", "kept_names"),
    *("opinions", "revealed_at", "blind_opinions", "blind_observations"),
    *("reviewer", "reviewer_account", "reviewed_at"),
}
_NO_BEARING = {
    "issued report",
    "opened case",
    "closed case",
    "exported bundle",
    "explained",
    "amended notes",
}


def get_case(workspace: Workspace, case: int) -> Case:
    with workspace.reading() as connection:
        return cases.get(connection, case)


def list_cases(
    workspace: Workspace,
    *,
    search: str = "",
    status: Status | None = None,
    offset: int = 0,
    limit: int | None = 25,
) -> tuple[list[Case], int]:
    """A page of cases, newest first, and how many match in all."""
    with workspace.reading() as connection:
        return cases.page(connection, search, status, offset, limit)


def log_entries(
    workspace: Workspace, case: int | None = None, limit: int | None = None
) -> list[LogEntry]:
    """The latest entries of one case, or of the whole workspace, oldest first."""
    with workspace.reading() as connection:
        return log.entries(connection, case, limit)


def log_head(workspace: Workspace) -> tuple[int, str]:
    """The number and digest of the log's last entry."""
    with workspace.reading() as connection:
        return log.head(connection)


def last_change(entries: Sequence[LogEntry]) -> LogEntry:
    """The latest of a case's log entries that bears on its report."""
    return next(entry for entry in reversed(entries) if entry.action not in _NO_BEARING)


def writer_names(
    workspace: Workspace, case: Case, codes: Collection[str], *, in_shortlist: bool = False
) -> dict[str, str]:
    """What this case calls these writers.

    While it is blind, each has a code that holds in no other case and that no search finds. A
    writer whom somebody named has another code `in_shortlist`, so that naming them does not show
    whether a search listed them. While a case is signed off or closed, names stay as they were.
    """
    if case.withheld:
        with workspace.reading() as connection:
            named = [] if in_shortlist else [case.suspect, *writers.kept_to(connection, case.id)]
        titles = {code: "Named writer" if code in named else "Writer" for code in codes}
        return {c: f"{t} {digest(case.code_key, t, c)[:5].upper()}" for c, t in titles.items()}
    kept = {code: name for code, name in case.kept_names if code in codes}
    return gallery.names(workspace, codes) | kept


def begin(
    change: Change,
    token: str | None,
    *,
    blind: bool = False,
    reference: str = "",
    examiner: str = "",
    suspect: str | None = None,
) -> Case:
    """A new draft, or the one that this token has started already."""
    connection = change.connection
    if token and (started := cases.started_with(connection, token)):
        return cases.get(connection, started)
    (number,) = change.new_ids("case")
    if not (reference := reference.strip()):
        reference = f"{change.time[:4]}-{number:04d}"
        while cases.with_reference(connection, reference):  # Somebody typed it for another case.
            reference += "a"
    _refuse_used(connection, reference)
    case = Case(
        id=number,
        reference=reference,
        opened_at=change.time,
        opened_by=change.actor,
        examiner=examiner,
        qualifications=_latest_qualifications(connection, examiner),
        suspect=suspect,
        blind=blind,
        code_key=secrets.token_hex(16),
    )
    cases.save(change, case, new=True, token=token)
    change.log("started case", {"blind": blind}, case=case.id)
    return case


def start_case(
    workspace: Workspace,
    *,
    token: str | None = None,
    blind: bool = False,
    reference: str = "",
    examiner: str = "",
    suspect: str | None = None,
) -> Case:
    """Start a draft. Repeating a `token`, as a double click does, starts no second one."""
    with workspace.changing() as change:
        return begin(
            change, token, blind=blind, reference=reference, examiner=examiner, suspect=suspect
        )


def _refuse_used(connection: Connection, reference: str, by_other_than: int | None = None) -> None:
    if not reference.strip():
        raise InputError("A case needs a reference.")
    if any(case.id != by_other_than for case in cases.with_reference(connection, reference)):
        raise InputError(f'Another case has the reference "{reference}". Choose another one.')


def _latest_qualifications(connection: Connection, examiner: str) -> str:
    """What this examiner stated in their newest case, so that nobody types it twice."""
    key = writers.name_key(examiner)
    found = cases.page(connection, examiner, None, 0, 50)[0] if key else []
    stated = (case.qualifications for case in found if writers.name_key(case.examiner) == key)
    return next(filter(None, stated), "")


def unclosed(change: Change, case_id: int) -> Case:
    """The case, which must not be closed."""
    case = cases.get(change.connection, case_id)
    if case.status == "closed":
        raise ConflictError(f"Case {case.reference} is closed. Reopen it to change it.")
    return case


def touch(change: Change, case_id: int) -> None:
    """Call before adding to a case: it must not be closed, and its review no longer covers it."""
    case = unclosed(change, case_id)
    _save(change, case, _unreviewed(case), "review lapsed")


def note_refiled(change: Change, sample: int) -> None:
    """Call when a known sample gets another writer or role.

    The report of each case that compared it now says so, and no earlier review covers that.
    """
    for case in cases.relying_on(change.connection, "", sample):
        _save(change, case, _unreviewed(case), "review lapsed")
        change.log("known sample refiled", {"sample": sample}, case=case.id)


def _unreviewed(case: Case) -> Case:
    return replace(case, reviewer="", reviewer_account="", reviewed_at="")


def _save(change: Change, before: Case, after: Case, action: str) -> Case:
    if after == before:
        return after
    wording = differences(before, after)
    names = after.kept_names if after.reviewer or after.status == "closed" else ()
    after = replace(after, kept_names=names)
    cases.save(change, after)
    wording.pop("kept_names", None)  # This wording would outlast the writer's erasure.
    change.log(action, {}, case=after.id, wording=wording)
    return after


def _with_names_kept(connection: Connection, case: Case) -> Case:
    codes = {case.suspect, *(result.writer for result in examinations.of_case(connection, case.id))}
    codes |= {opinion.topic.writer for opinion in (*case.opinions, *case.blind_opinions)}
    names = writers.names(connection, [code for code in codes if code])
    return replace(case, kept_names=case.kept_names or tuple(sorted(names.items())))


def amend_case(workspace: Workspace, seen: Case, edited: Case) -> Case:
    """Save the fields in which `edited` differs from `seen`, the case as its editor saw it."""
    if protected := _SET_BY_OWN_STEP & differences(seen, edited).keys():
        raise ValueError(f"Not set by an amendment: {sorted(protected)}")
    with workspace.changing() as change:
        connection = change.connection
        before = unclosed(change, seen.id)
        after = merged(seen, edited, before)
        changed = differences(before, after).keys()
        if not changed:
            return before
        if "reference" in changed:
            _refuse_used(connection, after.reference, by_other_than=after.id)
        if "blind" in changed and cases.has_results(connection, before.id):
            raise InputError(
                "A blind case with results stays blind. Record an opinion to reveal."
                if before.blind
                else "This case has shown results already, so it can no longer be blind."
            )
        if after.suspect:
            writers.get(connection, after.suspect)
        if "examiner" in changed and not after.qualifications:
            after = replace(
                after, qualifications=_latest_qualifications(connection, after.examiner)
            )
        if changed == {"notes"}:  # which no report or review covers
            return _save(change, before, replace(after, status="open"), "amended notes")
        return _save(change, before, _unreviewed(replace(after, status="open")), "amended case")


def awaiting_blind_opinion(workspace: Workspace, case_id: int) -> list[str]:
    """The labels of the compared items on which no level of opinion is recorded yet."""
    with workspace.reading() as connection:
        return _without_opinion(connection, cases.get(connection, case_id))


def _without_opinion(connection: Connection, case: Case) -> list[str]:
    topics = [opinion.topic for opinion in case.opinions if opinion.level]
    judged = {item for topic in topics for item in (topic.item, topic.other_item)}
    compared = (result.item for result in examinations.of_case(connection, case.id))
    return list({item.label: None for item in compared if item.id not in judged})


def reveal(workspace: Workspace, case_id: int) -> Case:
    """End a blind case's withholding of names and scores, and freeze its opinions as they are."""
    with workspace.changing() as change:
        case = unclosed(change, case_id)
        if not case.withheld:
            return case
        missing = _without_opinion(change.connection, case)
        if missing or not any(opinion.level for opinion in case.opinions):
            items = f" on {listed(missing)}" if missing else ""
            raise InputError(f"Record your opinion{items} before the scores are revealed.")
        revealed = replace(
            case,
            revealed_at=change.time,
            blind_opinions=case.opinions,
            blind_observations=case.observations,
        )
        return _save(change, case, revealed, "revealed scores")


def sign_off(
    workspace: Workspace, case_id: int, reviewer: str = "", *, seen_change: int | None = None
) -> Case:
    """Record a review. Under sign-in the account is recorded with the name, or in its place.

    `seen_change` is the number of the `last_change` that the reviewer has read.
    """
    account = workspace.actor if workspace.signed_in else ""
    if not (reviewer := reviewer.strip() or account):
        raise InputError("Give the reviewer's name.")
    with workspace.changing() as change:
        connection = change.connection
        case = unclosed(change, case_id)
        if (case.reviewer, case.reviewer_account) == (reviewer, account):
            return case
        if seen_change not in (None, last_change(log.entries(connection, case_id, None)).number):
            raise ConflictError(
                "The case changed after you read it, so it is not signed off. Read the new "
                "draft, then sign off."
            )
        # Without sign-in the actor is a computer account, which two people may share.
        acting = {case.opened_by, *(opinion.recorded_by for opinion in case.opinions)}
        named = map(writers.name_key, (reviewer, account or reviewer))
        if writers.name_key(case.examiner) in named or (account and account in acting):
            raise InputError("The reviewer cannot be the case's examiner.")
        reviewed = replace(
            _with_names_kept(connection, case),
            status="open",
            reviewer=reviewer,
            reviewer_account=account,
            reviewed_at=change.time,
        )
        return _save(change, case, reviewed, "reviewed case")


def set_closed(workspace: Workspace, case_id: int, *, closed: bool) -> Case:
    """Close a case against further change, or reopen it."""
    with workspace.changing() as change:
        case = cases.get(change.connection, case_id)
        if not closed:
            return _save(change, case, replace(case, status="open"), "opened case")
        after = replace(_with_names_kept(change.connection, case), status="closed")
        return _save(change, case, after, "closed case")


def discard_draft(workspace: Workspace, case_id: int) -> None:
    """Remove a draft with its items, results and own suspects. Its log entries remain."""
    with workspace.changing() as change:
        connection = change.connection
        case = cases.get(connection, case_id)
        if case.status != "draft" or reports.versions(connection, case_id):
            raise ConflictError(f"Case {case.reference} is no longer a draft, so it is kept.")
        for item in cases.items(connection, case_id):
            cases.delete_item(change, item.id)
        samples.delete(change, samples.of_case(connection, case_id))
        suspects = writers.kept_to(connection, case_id)
        unworded = [entry for code in suspects for entry in writers.delete(change, code)]
        cases.delete(change, case_id)
        models.drop_unused(connection)
        change.log("discarded draft", {"erased_wording": unworded}, case=case_id)
