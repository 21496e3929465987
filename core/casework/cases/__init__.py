"""A case's course: opened, amended, revealed, reviewed, closed, or discarded as a draft."""

from dataclasses import replace

from core.casework.cases.amendment import differences, merged
from core.casework.workspace import Workspace
from core.errors import ConflictError, InputError
from core.records import OPINION_LEVELS, Case, LogEntry, Status
from core.store import cases, log, models, reports, samples, writers
from core.store.change import Change

_SET_BY_OWN_STEP = {
    *("id", "status", "opened_at", "opened_by", "opinion_by"),
    *("revealed_at", "reviewer", "reviewed_at"),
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


def begin(change: Change, token: str | None, *, blind: bool = False) -> Case:
    """A new draft, or the one that this token has started already."""
    if token and (started := cases.started_with(change.connection, token)):
        return cases.get(change.connection, started)
    (number,) = change.new_ids("case")
    case = Case(
        id=number,
        reference=f"{change.time[:4]}-{number:04d}",
        opened_at=change.time,
        opened_by=change.actor,
        examiner=change.actor,
        blind=blind,
    )
    cases.save(change, case, new=True, token=token)
    change.log("started case", {"blind": blind}, case=case.id)
    return case


def start_case(workspace: Workspace, *, token: str | None = None, blind: bool = False) -> Case:
    """Start a draft. Repeating a `token`, as a double click does, starts no second one."""
    with workspace.changing() as change:
        return begin(change, token, blind=blind)


def unclosed(change: Change, case_id: int) -> Case:
    case = cases.get(change.connection, case_id)
    if case.status == "closed":
        raise ConflictError(f"Case {case.reference} is closed. Reopen it to change it.")
    return case


def touch(change: Change, case_id: int) -> None:
    """Call before adding to a case: it must not be closed, and its review no longer covers it."""
    case = unclosed(change, case_id)
    if case.reviewer:
        _save(change, case, replace(case, reviewer="", reviewed_at=""), "review lapsed")


def _save(change: Change, before: Case, after: Case, action: str) -> Case:
    if after != before:
        cases.save(change, after)
        change.log(action, {}, case=after.id, wording=differences(before, after))
    return after


def amend_case(workspace: Workspace, seen: Case, edited: Case) -> Case:
    """Save the fields in which `edited` differs from `seen`, the case as its editor saw it."""
    if protected := _SET_BY_OWN_STEP & differences(seen, edited).keys():
        raise ValueError(f"Not set by an amendment: {sorted(protected)}")
    with workspace.changing() as change:
        before = unclosed(change, seen.id)
        after = merged(seen, edited, before)
        if after == before:
            return before
        if not after.reference.strip():
            raise InputError("A case needs a reference.")
        if after.opinion_level not in ("", *OPINION_LEVELS):
            raise InputError(f"An opinion is one of: {', '.join(OPINION_LEVELS)}.")
        if before.blind and not after.blind and cases.has_results(change.connection, before.id):
            raise InputError("A blind case with results stays blind. Record an opinion to reveal.")
        if after.blind and not before.blind and cases.has_results(change.connection, before.id):
            raise InputError("This case has shown results already, so it can no longer be blind.")
        if after.suspect:
            writers.get(change.connection, after.suspect)
        if (after.opinion, after.opinion_level) != (before.opinion, before.opinion_level):
            after = replace(after, opinion_by=change.actor)
        if differences(before, after).keys() == {"notes"}:  # which no report or review covers
            return _save(change, before, replace(after, status="open"), "amended notes")
        after = replace(after, status="open", reviewer="", reviewed_at="")
        return _save(change, before, after, "amended case")


def reveal(workspace: Workspace, case_id: int) -> Case:
    """End a blind case's withholding of names and scores."""
    with workspace.changing() as change:
        case = unclosed(change, case_id)
        if not case.withheld:
            return case
        if not case.opinion_level:
            raise InputError("Record your opinion before the scores are revealed.")
        return _save(change, case, replace(case, revealed_at=change.time), "revealed scores")


def sign_off(workspace: Workspace, case_id: int, reviewer: str = "") -> Case:
    """Record a review. A signed-in person signs for themselves; otherwise the name is typed."""
    reviewer = workspace.actor if workspace.signed_in else reviewer.strip()
    if not reviewer:
        raise InputError("Give the reviewer's name.")
    with workspace.changing() as change:
        case = unclosed(change, case_id)
        # Without sign-in the actor is a computer account, which two people may share.
        acting = (case.opened_by, case.opinion_by) if workspace.signed_in else ()
        if writers.name_key(reviewer) in map(writers.name_key, (case.examiner, *acting)):
            raise InputError("The reviewer cannot be the case's examiner.")
        if case.reviewer == reviewer:
            return case
        reviewed = replace(case, status="open", reviewer=reviewer, reviewed_at=change.time)
        return _save(change, case, reviewed, "reviewed case")


def set_closed(workspace: Workspace, case_id: int, *, closed: bool) -> Case:
    """Close a case against further change, or reopen it."""
    with workspace.changing() as change:
        case = cases.get(change.connection, case_id)
        after = replace(case, status="closed" if closed else "open")
        return _save(change, case, after, "closed case" if closed else "opened case")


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
