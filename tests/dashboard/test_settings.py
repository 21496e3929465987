import io

import pandas as pd
import pytest
from PIL import Image

from core.casework import cases
from core.casework.reports import letterhead
from core.casework.workspace import open_workspace, settings
from core.errors import InputError
from core.evidence.scale import Band, VerbalScale
from core.store import tables
from dashboard.components.settings import scale_from
from tests.dashboard.app import open_page, shown_text
from tests.dashboard.widgets import keyed


def test_the_letterhead_is_saved_and_a_bad_logo_saves_nothing():
    app = open_page("settings")
    keyed(app.text_input, "name").input("The Lab")
    keyed(app.radio, "paper").set_value("Letter")
    app.file_uploader[0].set_value(("logo.png", b"no picture", "image/png"))
    app.button("save-letterhead").click().run()
    assert "logo.png: it is not a PNG" in shown_text(app)
    assert letterhead.load(open_workspace()).name == ""

    Image.new("RGB", (40, 20)).save(logo := io.BytesIO(), "PNG")
    app.file_uploader[0].set_value(("logo.png", logo.getvalue(), "image/png"))
    app.button("save-letterhead").click().run()
    saved = letterhead.load(open_workspace())
    assert (saved.name, saved.paper, saved.logo[:4]) == ("The Lab", "Letter", b"\x89PNG")


def test_the_scale_is_sorted_checked_and_restored():
    def rows(*steps):
        return pd.DataFrame(steps, columns=["from_ratio", "support"])

    own = scale_from(rows((50, "good "), (None, None), (3, "slight")))
    assert own == VerbalScale((Band(3, "slight"), Band(50, "good")))
    with pytest.raises(InputError, match="both a ratio and its words"):
        scale_from(rows((3, "slight"), (50, None)))

    workspace = open_workspace()
    settings.save_verbal_scale(workspace, own)
    open_page("settings").button("default-scale").click().run()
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
