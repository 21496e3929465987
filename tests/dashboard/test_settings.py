import io

from PIL import Image

from core.casework import cases
from core.casework.reports import letterhead
from core.casework.workspace import open_workspace, settings
from core.evidence.scale import Band, VerbalScale
from core.store import tables
from tests.dashboard.app import open_page, shown_text
from tests.dashboard.widgets import keyed


def test_the_letterhead_is_saved_and_a_bad_logo_costs_nothing_else():
    app, other = open_page("settings"), open_page("settings")
    next(box for box in app.text_input if box.label.startswith("Lab")).input("The Lab")
    app.file_uploader[0].set_value(("logo.png", b"no picture", "image/png")).run()
    assert "logo.png: it is not a PNG" in shown_text(app)
    keyed(other.radio, "paper").set_value("Letter").run()

    Image.new("RGB", (40, 20)).save(logo := io.BytesIO(), "PNG")
    app.file_uploader[0].set_value(("logo.png", logo.getvalue(), "image/png")).run()
    saved = letterhead.load(open_workspace())
    assert (saved.name, saved.paper, saved.logo[:4]) == ("The Lab", "Letter", b"\x89PNG")


def test_the_scale_is_sorted_checked_and_restored():
    workspace, app = open_workspace(), open_page("settings")
    keyed(app.text_area, "steps").input("50: good \n\n3:slight").run()
    assert settings.verbal_scale(workspace) == VerbalScale((Band(3, "slight"), Band(50, "good")))
    assert "needs its words" in shown_text(keyed(app.text_area, "steps").input("3").run())
    assert "no comma" in shown_text(keyed(app.text_area, "steps").input("1,5: some").run())
    app.button("default-scale").click().run()
    assert settings.verbal_scale(workspace) == VerbalScale()


def test_the_audit_gives_the_head_and_names_a_changed_case():
    workspace = open_workspace()
    cases.start_case(workspace)
    app = open_page("settings").button("audit").click().run()
    assert app.success and app.code[0].value == cases.log_head(workspace)[1]
    with workspace.changing() as change:
        change.connection.execute(tables.cases.update().values(record="{}"))
    app.button("audit").click().run()
    assert app.dataframe[-1].value["Fault"].tolist() == [
        "The stored case 1 differs from what the log recorded."
    ]


def test_a_laboratory_types_its_own_scale_of_opinions():
    app = open_page("settings")
    keyed(app.text_area, "levels").input("Yes: It is theirs.\n\nNo").run()
    meanings = settings.opinion_scale(open_workspace()).meanings
    assert list(meanings) == ["Yes", "No", "Unsuitable for comparison"]
    assert meanings["Yes"] == "It is theirs."
    assert "two or more levels" in shown_text(keyed(app.text_area, "levels").input("Yes").run())
