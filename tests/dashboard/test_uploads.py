from core.casework.workspace import open_workspace, table_profiles
from tests.dashboard.app import shown_text
from tests.dashboard.test_examine import open_tab, uploaded
from tests.formats.files import as_csv, as_text, looped_rows

BARE = as_text([row[1:] for row in looped_rows()], None, " ").encode()


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_an_unclear_table_is_mapped_with_a_preview_and_the_profile_is_offered_again():
    app = uploaded(("a.txt", BARE), ("b.txt", BARE + b"60 30 1130 500\n"))
    assert labelled(app.button, "Use this mapping").disabled
    for label, column in (("x", 1), ("y", 2), ("Time", 3)):
        labelled(app.selectbox, label).select(f"Column {column}").run()
    assert "3 strokes, 1.12 s" in shown_text(app)

    labelled(app.text_input, "Save as profile").input("Pad *A*").run()
    labelled(app.button, "Use this mapping").click().run()
    assert not app.exception
    assert table_profiles.named(open_workspace(), "Pad *A*").time == "Column 3"
    assert "Say what the columns hold" not in shown_text(app)

    later = uploaded(("c.txt", BARE))
    assert labelled(later.selectbox, "Start from").value == "Pad *A*"
    assert "3 strokes" in shown_text(later)


def test_an_unclear_table_can_be_left_out():
    app = uploaded(("a.txt", BARE))
    labelled(app.button, "Leave this file out").click().run()
    assert "a.txt: its columns are unmapped" in shown_text(app)


def test_many_refusals_are_listed_in_one_table():
    app = uploaded(*((f"{i}.csv", b"") for i in range(7)))
    assert "7 files were refused" in shown_text(app)
    assert app.dataframe[0].value.iloc[6, 0] == "6.csv: it is empty."


def test_mapping_is_offered_for_a_column_that_may_be_pressure_and_can_be_declined():
    app = uploaded(("a.csv", as_text(looped_rows(), ["stroke", "x", "y", "t", "level"]).encode()))
    assert labelled(app.selectbox, "Time").value == "t"
    labelled(app.button, "Go on without those columns").click().run()
    assert not app.exception and "Say what the columns hold" not in shown_text(app)


def test_mapping_a_flipped_file_starts_from_its_columns_and_stays_flipped():
    app = uploaded(("a.csv", as_csv(looped_rows())))
    for key in ("flip", "remap"):
        open_tab(app, "examine-tab-1", "Details").button(key).click()
        open_tab(app, "examine-tab-1", "Details")
    shown = [labelled(app.selectbox, label).value for label in ("x", "y grows", "Unit of x and y")]
    assert shown == ["x_mm", "down", "mm"]
