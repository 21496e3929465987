from core.casework import cases
from core.casework.cases import case_grouping, items
from core.casework.workspace import open_workspace
from tests.casework.material import questioned_item
from tests.dashboard.app import open_page, open_tab, shown_text


def test_one_item_is_nothing_to_group():
    item = questioned_item(open_workspace())
    assert "There is nothing to group yet" in shown_text(open_page("groups", case=item.case))


def test_a_heap_is_grouped_shown_and_pooled():
    workspace = open_workspace()
    case = cases.start_case(workspace)
    for seed, number in (1, 0), (1, 1), (2, 0), (1, 0), (1, 2), (1, 3):
        questioned_item(workspace, seed, number, case)
    app = open_page("groups", case=case.id)
    app.button(key="group").click().run()
    assert "Of 6 signatures, 1 repeats the recording of another." in shown_text(app)
    assert "**Group 1** · 5 items · 4 recordings · signature A" in shown_text(app)

    app.select_slider[0].set_value(-1.0).run()
    app.button(key="keep-threshold").click().run()
    frozen = case_grouping.findings_of(workspace, case)["signature"].frozen
    assert frozen.threshold == -1

    tabs = f"groups-tab-{case.id}-signature-{frozen.run_at}"
    assert "Q4 is the same recording as Q1, unchanged." in shown_text(open_tab(app, tabs, "Copies"))
    open_tab(app, tabs, "Matrix, tree and pairs").selectbox[1].set_value(2).run()
    assert "different signatures, so nothing can be said" in shown_text(app)
    assert "known sample" not in shown_text(app)

    open_tab(app, tabs, "Groups").button(key="pool-group-0-5").click().run()
    *others, pool = items.items_of(workspace, case.id)
    assert (len(others), len(pool.parts)) == (6, 4)
