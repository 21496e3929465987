"""Putting a question about an item: of the whole gallery, of one writer, or of another item.

Every search is logged and counted in the report, so none runs unless the examiner asks for it.
"""

from dataclasses import dataclass, replace
from typing import NoReturn, get_args

import streamlit as st

from core.casework import gallery
from core.casework.cases import examination
from core.ink.details import Kind
from core.plurals import counted, spans
from core.records import CaseItem, Examination
from dashboard import state
from dashboard.components.current import Current, item_title, save_item
from dashboard.components.examine.start import ask_for_known_writing
from dashboard.components.notices import empty_state, plain_errors
from dashboard.components.progress import progress_bar
from dashboard.components.writer_picker import pick_writer

_PENDING = "pending-question"


@dataclass(frozen=True)
class _Question:
    item: int
    writer: str | None
    other_item: int | None


def ask(
    item: CaseItem,
    *,
    writer: str | None = None,
    other_item: int | None = None,
    unless_answered: bool = False,
) -> NoReturn:
    """Go to Compare, which answers the question."""
    answer = _standing_answer(item, writer) if unless_answered else None
    if answer is None:
        state.remember(_PENDING, _Question(item.id, writer, other_item))
    state.reset_widget("questions")
    state.go("compare", item=item.id, examination=answer)


def ask_again(result: Examination) -> NoReturn:
    writer = result.writer if result.mode == "claim" else None
    ask(result.item, writer=writer, other_item=result.other_item.id if result.other_item else None)


def offer_the_rest(now: Current, item: CaseItem, result: Examination) -> None:
    """After one item has been compared with a writer, the case's others at one press."""
    if result.mode != "claim" or not now.editable:
        return
    workspace = state.workspace()
    results = examination.examinations_of(workspace, now.case.id)
    done = {r.item.id for r in results if (r.mode, r.writer) == ("claim", result.writer)}
    rest = [other for other in now.items if other.id not in done and other.kind == item.kind]
    label = f"Compare {counted(len(rest), 'more item')} with this writer"
    if rest and st.button(label, key="the-rest", icon=":material/done_all:"):
        with plain_errors(), progress_bar() as progress:
            for count, other in enumerate(rest):
                progress(f"Comparing {other.label}", count, len(rest))
                examination.examine(workspace, other.id, writer=result.writer)
            state.flash(f"Compared {spans([other.label for other in rest])}.")
            st.rerun()


def _standing_answer(item: CaseItem, writer: str | None) -> int | None:
    """The latest result of this very question, unless the item has changed since."""
    workspace = state.workspace()
    for result in reversed(examination.examinations_of(workspace, item.case, item.id)):
        if (result.mode, result.writer) == ("claim", writer) or (result.mode, writer) == (
            "search",
            None,
        ):
            return None if examination.item_has_changed(workspace, result) else result.id
    return None


def answer_pending(now: Current, item: CaseItem) -> bool:
    """Run the question that was asked, if any. False while the examiner must first say more."""
    question = state.recall(_PENDING)
    if question is None or question.item != item.id or not now.editable:
        return True
    workspace = state.workspace()
    kinds = gallery.kinds(workspace, item.case)
    if not kinds and question.other_item is None:
        state.forget(_PENDING)
        return True
    if item.kind is None and len(kinds) != 1:
        _ask_for_kind(item)
        return False
    with plain_errors(), progress_bar() as progress:
        result = examination.examine(
            workspace,
            item.id,
            writer=question.writer,
            other_item=question.other_item,
            progress=progress,
        )
        state.forget(_PENDING)
        # The newest result needs no address of its own, which Back would have to step over.
        if result != examination.examinations_of(workspace, item.case, item.id)[-1]:
            state.move(examination=result.id)
        st.rerun()
    state.forget(_PENDING)
    return True


def _ask_for_kind(item: CaseItem) -> None:
    advice = "Signatures and text are compared by different methods."
    with empty_state("Is this a signature or text?", advice, ":material/help:"):
        for kind in get_args(Kind):
            if st.button(kind.capitalize(), key=f"kind-{kind}", type="primary"):
                save_item(item, replace(item, kind=kind))


def offer_questions(now: Current, item: CaseItem, *, side_by_side: bool) -> None:
    if not gallery.kinds(state.workspace(), item.case):
        ask_for_known_writing()
        if len(now.items) > 1:
            _offer_pair(now, item)
        return
    boxes = st.columns(3, border=True) if side_by_side else [st.container()] * 3
    with boxes[0]:
        st.markdown("**Who might have written it?**")
        if side_by_side:
            st.caption("Rank every known writer. A ranking is a lead: somebody always comes first.")
        if st.button("Search the gallery", key="search", type="primary", icon=":material/search:"):
            ask(item)
    with boxes[1]:
        st.markdown("**Did this person write it?**")
        if now.case.suspect and st.button("Compare with the case's suspect", key="suspect"):
            ask(item, writer=now.case.suspect)
        writer = _pick_by_code(now) if now.case.withheld else _pick_claimed(item)
        if st.button("Compare with this writer", key="claim", disabled=writer is None) and writer:
            ask(item, writer=writer)
    with boxes[2]:
        _offer_pair(now, item)


def _offer_pair(now: Current, item: CaseItem) -> None:
    st.markdown("**Do two items have one author?**")
    others = {other.id: item_title(other) for other in now.items if other.id != item.id}
    if not others:
        st.caption("Add a second questioned file to this case, under Add or pool files on Examine.")
        return
    other = st.selectbox("Other item", others, format_func=others.__getitem__, key="other")
    if st.button("Compare the two", key="pair"):
        ask(item, other_item=other)


def _pick_claimed(item: CaseItem) -> str | None:
    _, own = gallery.list_writers(state.workspace(), case=item.case, limit=1)
    if own and st.toggle("Among this case's own suspects", True, key="own-suspects"):
        chosen = pick_writer("Suspect", key="claimed-suspect", kind=item.kind, case=item.case)
    else:
        chosen = pick_writer("Writer", key="claimed", kind=item.kind)
    return chosen.code if chosen else None


def _pick_by_code(now: Current) -> str | None:
    """A blind case shows no name, so it offers only the writers who were named under Cases."""
    writers = examination.writers_of(state.workspace(), now.case)
    return st.selectbox(
        "Writer",
        writers,
        index=None,
        format_func=writers.__getitem__,
        key="claimed-code",
        placeholder="Choose a code" if writers else "Name a suspect under Cases",
    )
