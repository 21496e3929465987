import threading
import time
from dataclasses import replace

import pytest

from core.casework.gallery.enrolment import enrol
from core.casework.studies import experiments
from core.casework.workspace import jobs, open_workspace
from core.evaluation.experiment.design import Design
from core.published.recipe import Recipe
from dashboard import warm_up
from tests.casework.material import enrolled, examined, source
from tests.dashboard.app import open_page, open_tab, shown_text

MARKUP = "![x](y) <b>"


@pytest.fixture
def workspace():
    workspace = open_workspace()
    enrolled(workspace, (1, 2))
    enrol(workspace, [source(3, number, MARKUP) for number in range(4)])
    return workspace


def choose(app, **choices):
    for label, value in choices.items():
        next(box for box in app.selectbox if box.label == label).set_value(value).run()


@pytest.fixture
def runs(monkeypatch):
    started, start = [], jobs.start
    monkeypatch.setattr(jobs, "start", lambda *given: started.append(start(*given)))
    return started


def test_an_empty_gallery_leads_to_enrolment():
    assert "Nothing to experiment on yet" in shown_text(open_page("method_lab"))


def test_a_run_shows_both_accuracies_in_a_new_tab(workspace, runs):
    app = open_page("method_lab")
    choose(app, Classifier="naive-bayes", Selector="none")
    app.button(key="run").click().run()
    runs[0].wait()

    reloaded = open_page("method_lab")
    assert [metric.label for metric in reloaded.metric] == [
        "This method: true writer first",
        "Default engine, same split",
    ]
    assert reloaded.metric[1].value == "100%"
    assert {"naive-bayes", "none"} < {box.value for box in reloaded.selectbox}


def test_a_run_can_be_cancelled_from_another_tab(workspace, runs, monkeypatch):
    def endless(*given, progress, **options):
        while True:
            progress("Working", 1, 4)
            time.sleep(0.02)

    monkeypatch.setattr(experiments, "conduct", endless)
    open_page("method_lab").button(key="run").click().run()
    other = open_page("method_lab")
    assert other.button(key="run").disabled
    other.button(key="cancel").click().run()
    runs[0].wait()
    assert "was cancelled" in shown_text(other.run())


def test_a_run_that_cannot_be_done_says_why(workspace, runs):
    app = open_page("method_lab")
    choose(app, Protocol="apart")
    app.button(key="run").click().run()
    runs[0].wait()
    assert "no second session" in shown_text(app.run())


def test_a_failed_run_is_shown_under_its_own_kind_only(workspace, runs):
    enrol(workspace, [replace(source(4, 0), kind="text")], fit=False)
    app = open_page("method_lab")
    app.button_group(key="lab-kind").set_value("text").run()
    app.button(key="run").click().run()
    runs[0].wait()
    assert app.run().error
    assert not app.button_group(key="lab-kind").set_value("signature").run().error


def test_a_run_is_found_by_a_new_tab_while_the_engine_is_prepared(workspace, runs, monkeypatch):
    monkeypatch.setattr(warm_up, "_ready", threading.Event())
    open_page("validation").button(key="validate").click().run()
    open_page("validation").button(key="cancel").click().run()
    runs[0].wait()
    assert runs[0].cancelled


def test_kutzners_features_are_named_in_words(workspace):
    design = Design(Recipe("kutzner", "none", "knn", ("geometrical",)), "hold-out")
    experiments.conduct(workspace, "signature", design, with_engine=False)
    app = open_tab(open_page("method_lab"), "lab-tab", "Feature ranking")
    assert "Width of the ink (GEO_WORD_WIDTH)" in set(app.dataframe[0].value["label"])


def test_every_view_of_a_result_draws_and_names_stay_text(workspace):
    design = Design(Recipe("hasan", "sffs", "knn", ("pressure change",)), "hold-out")
    experiments.conduct(workspace, "signature", design, with_engine=False)
    app = open_page("method_lab")
    assert "<b>" not in app.get("plotly_chart")[0].proto.spec.encode().decode("unicode_escape")
    tabs = [tab.label for tab in app.tabs]
    assert tabs == ["Confusion", "ROC", "Feature ranking", "Correlations", "SFFS", "SHAP"]
    for tab in tabs:
        app.session_state["lab-tab"] = tab
        app.run()
        assert not app.exception
        assert not app.error
        assert len(app.get("plotly_chart")) + len(app.dataframe) == 1


def test_compare_offers_a_second_opinion(workspace):
    result = examined(workspace, seed=3)
    app = open_page("compare", case=result.item.case, item=result.item.id)
    app.session_state["compare-tab"] = "Second opinion"
    assert f"also ranks **{MARKUP}** first" in shown_text(app.run())
    assert app.dataframe[0].value["Writer"][0] == MARKUP
