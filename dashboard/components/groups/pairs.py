"""All with all as a matrix under its tree, and any one pair laid over each other."""

import streamlit as st

from core.plurals import counted
from dashboard import state
from dashboard.components.compare import asking
from dashboard.components.groups.shown import ShownGrouping, draw_overlay
from dashboard.figures import style
from dashboard.figures.likeness import matrix_and_tree
from dashboard.text import plain


def show(shown: ShownGrouping) -> None:
    findings = shown.findings
    trees = [n for n, tree in enumerate(findings.grouping.trees) if len(tree.members) > 1]
    left, right = st.columns([3, 2], gap="large")
    with left:
        if trees:
            _matrix(shown, trees)
        else:
            st.markdown("No two of the items can be tested for a common writer.")
    with right:
        _pair(shown, findings.grouping.trees[trees[0]].members[:2] if trees else (0, 1))


def _matrix(shown: ShownGrouping, choices: list[int]) -> None:
    findings, trees = shown.findings, shown.findings.grouping.trees
    index = choices[0]
    if len(choices) > 1:
        index = st.selectbox(
            "Signature",
            choices,
            format_func=lambda n: (
                f"Signature {findings.signature_of(n)} · "
                f"{counted(len(trees[n].members), 'recording')} · "
                f"{findings.named(sorted(trees[n].members), 4)}"
            ),
            key=shown.key("tree"),
            label_visibility="collapsed",
        )
    tree, key = trees[index], shown.key(f"matrix-{index}")

    def open_pair() -> None:
        for point in state.recall(key).selection.points[:1]:
            for side, axis in (("first", "y"), ("second", "x")):
                state.remember(shown.key(side), tree.members[round(point[axis])])

    figure = matrix_and_tree(tree, findings.labels, findings.threshold)
    style.show(figure, key=key, height=640, on_select=open_pair, selection_mode="points")
    thinned = f" The matrix shows {len(tree.shown)} of them, evenly chosen."
    st.caption(
        "Each recording is shown once, without its copies. A darker cell means that two items are "
        "more alike, and each frame is a group." + thinned * (len(tree.shown) < len(tree.members))
    )


def _pair(shown: ShownGrouping, default: tuple[int, ...]) -> None:
    exhibits, findings = shown.frozen.exhibits, shown.findings
    chosen = []
    for side, member, column in zip(("first", "second"), default, st.columns(2), strict=True):
        key = shown.key(side)
        if state.recall(key) is None:
            state.remember(key, member)
        chosen.append(
            column.selectbox(
                f"{side.capitalize()} item",
                range(len(exhibits)),
                format_func=lambda m: f"{exhibits[m].label} · {exhibits[m].part.file_name}",
                key=key,
            )
        )
    first, second = chosen
    if first == second:
        st.markdown("Choose two different items.")
        return
    st.markdown(plain(findings.pair_sentence(first, second)))
    draw_overlay(shown.panels(chosen), columns=1)
    one, other = (exhibits[member].item for member in chosen)
    if shown.can_act and one != other and st.button("Compare the two in full", key="open-pair"):
        asking.ask(next(item for item in shown.now.items if item.id == one), other_item=other)
