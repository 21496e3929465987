import pytest

from core.casework import cases
from core.casework.cases import items
from core.casework.workspace import open_workspace
from tests.casework.material import questioned_item, signature_file
from tests.dashboard.app import open_page, open_tab, shown_text


def uploaded(*files):
    app = open_page("examine")
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files]).run()
    assert not app.exception
    return app


def test_an_empty_workspace_says_what_to_do():
    app = open_page("examine")
    assert "The gallery is empty" in shown_text(app)
    assert app.button(key="demo-offer").label == "Try the demo"


def test_an_upload_starts_one_draft_case_and_enters_the_address():
    app = uploaded(("**q**.csv", signature_file(1, 0)))
    app.run()
    (case,), _ = cases.list_cases(open_workspace())
    assert case.status == "draft"
    assert app.session_state["_place"].case == case.id
    assert r"\*\*q\*\*" in "".join(caption.value for caption in app.caption)
    assert "Q1 · **q**.csv" in shown_text(open_page("examine", case=case.id))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("empty.csv", b"", "empty"),
        ("scan.png", b"\x89PNG\r\n\x1a\n" + bytes(40), "image"),
        ("cut.csv", signature_file(1, 0)[:2000].rsplit(b",", 2)[0], "cut"),
    ],
    ids=["empty", "image", "cut off"],
)
def test_a_bad_file_is_named_with_its_cause_and_starts_no_case(name, data, cause):
    (error,) = uploaded((name, data)).error
    named, _, why = error.value.replace("\\", "").partition(":")
    assert named == name
    assert cause in why
    assert cases.list_cases(open_workspace())[1] == 0


def test_a_refusal_stays_in_sight_until_the_examiner_goes_on_with_the_rest():
    app = uploaded(("good.csv", signature_file(1, 0)), ("empty.csv", b""))
    assert len(app.error) == 1
    next(button for button in app.button if button.label == "Examine 1 file").click().run()
    assert "Q1 · good.csv" in shown_text(app)


def test_several_files_are_items_that_can_be_pooled_and_split():
    app = uploaded(("a.csv", signature_file(1, 0)), ("b.csv", signature_file(1, 1)))
    open_tab(app, "examine-tab-2", "Add or pool files").button(key="pool").click().run()
    assert [len(item.parts) for item in items.items_of(open_workspace(), 1)] == [2]
    open_tab(app, "examine-tab-1", "Details").button(key="split").click().run()
    assert [len(item.parts) for item in items.items_of(open_workspace(), 1)] == [1, 1]


def test_two_identical_files_are_two_items_and_the_page_says_so():
    same = signature_file(1, 0)
    app = uploaded(("a.csv", same), ("b.csv", same), ("c.csv", signature_file(1, 1)))
    held = items.items_of(open_workspace(), 1)
    assert [item.parts[0].file_name for item in held] == ["a.csv", "b.csv", "c.csv"]
    assert "Q1 and Q2 are identical files" in shown_text(app)
    open_tab(app, "examine-tab-3", "All 3 items").text_input(key="item-search-1").set_value("C.")
    assert [b.label for b in app.run().button if b.label.startswith("**Q")] == ["**Q3**"]
    app.session_state["examine-tab-3"] = "All 3 items"
    app.button(key=f"open-all-{held[2].id}").click().run()
    assert "Q3 · c.csv" in shown_text(app)


def test_the_tables_describe_the_sample():
    workspace = open_workspace()
    item = questioned_item(workspace)
    (sample,) = items.whole_samples(workspace, item)
    app = open_page("examine", case=item.case)
    assert not app.dataframe
    assert len(open_tab(app, "examine-tab-1", "Strokes").dataframe[0].value) == sample.stroke_count
    assert len(open_tab(app, "examine-tab-1", "Points").dataframe[0].value) == len(sample)
    assert open_tab(app, "examine-tab-1", "Quality").metric[0].value == "100 a second"
    assert "**Missing:** azimuth, altitude" in shown_text(app)


def test_flipping_mirrors_the_sample_and_keeps_the_original():
    workspace = open_workspace()
    item = questioned_item(workspace)
    (before,) = items.whole_samples(workspace, item)
    app = open_tab(open_page("examine", case=item.case), "examine-tab-1", "Details")
    app.button(key="flip").click().run()
    (after,) = items.whole_samples(workspace, items.get_item(workspace, item.id))
    assert after.y - after.y[0] == pytest.approx(before.y[0] - before.y)
    assert after.sha256 == before.sha256


def test_a_closed_case_offers_no_change():
    workspace = open_workspace()
    item = questioned_item(workspace)
    cases.set_closed(workspace, item.case, closed=True)
    app = open_tab(open_page("examine", case=item.case), "examine-tab-1", "Details")
    assert "Add or pool files" not in [tab.label for tab in app.tabs]
    assert not {"flip", "remove"} & {button.key for button in app.button}


def test_tabs_keep_their_own_cases_and_a_lost_case_leads_back_to_the_start():
    workspace = open_workspace()
    first, second = questioned_item(workspace, seed=1), questioned_item(workspace, seed=2)
    one = open_page("examine", case=first.case)
    two = open_page("examine", case=second.case, item=first.id)
    assert "s1-9.csv" in shown_text(one.run())
    assert "s2-9.csv" in shown_text(two)
    cases.discard_draft(workspace, first.case)
    assert "Add the **questioned** writing" in shown_text(one.run())
