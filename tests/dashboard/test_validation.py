from core.casework.gallery.enrolment import enrol
from core.casework.workspace import jobs, open_workspace
from tests.casework.material import known, source
from tests.dashboard.app import open_page, shown_text


def test_an_empty_gallery_says_what_to_do():
    assert "Nothing to validate yet" in shown_text(open_page("validation"))


def test_a_result_survives_a_reload_and_says_when_it_is_outdated(monkeypatch):
    start = jobs.start
    monkeypatch.setattr(jobs, "start", lambda *work: start(*work).wait())
    enrol(open_workspace(), known([1, 2], count=3))
    open_page("validation").button(key="validate").click().run()

    page = open_page("validation")
    assert {metric.label: metric.value for metric in page.metric}["True writer first"] == "100%"
    assert len(page.get("plotly_chart")) == 4
    assert "only one session" in shown_text(page)
    assert "holds no simulations" in shown_text(page)
    assert not page.warning
    for tab in ("Searching the gallery", "What drives the score"):
        page.session_state["validation-signature"] = tab
        assert len(page.run().get("plotly_chart")) == 1

    enrol(open_workspace(), [source(1, 8)])
    assert "has changed" in open_page("validation").warning[0].value
