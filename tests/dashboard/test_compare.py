import json
from dataclasses import replace

import pytest

from core.casework import cases
from core.casework.cases import examination, items
from core.casework.gallery.enrolment import enrol
from core.demo.writers import SyntheticWriter
from core.evidence import scale
from core.formats.export import to_csv
from core.formats.source import Source
from tests.casework.material import examined, known, questioned_item, source
from tests.dashboard.app import open_page, open_tab, shown_text


def compared(result):
    return open_page("compare", case=result.item.case, item=result.item.id)


def tab(app, label):
    return open_tab(app, "compare-tab", label)


def figures(app):
    return [json.loads(chart.proto.spec)["data"] for chart in app.get("plotly_chart")]


def test_each_empty_state_says_what_to_do(workspace):
    assert "Nothing to compare yet" in shown_text(open_page("compare"))
    item = questioned_item(workspace)
    assert "The gallery is empty" in shown_text(open_page("compare", case=item.case))


def test_opening_the_page_runs_no_search_and_asking_runs_one(workspace, codes):
    item = questioned_item(workspace)
    app = open_page("compare", case=item.case)
    assert examination.searches_run(workspace, item) == 0
    app.button(key="search").click().run().run()
    assert examination.searches_run(workspace, item) == 1
    assert app.subheader[0].value == "Most like Writer 1"


def test_the_page_shows_the_frozen_result_and_hidden_tabs_compute_nothing(workspace, codes):
    result = examined(workspace)
    app = compared(result)
    ratio, chance = result.comparison.ratios
    assert [m.value for m in app.metric] == [scale.ratio_text(ratio)]
    assert f"{result.candidates[0].score:.2f}".replace("-", "−") in shown_text(app)
    assert not figures(app)

    text = shown_text(tab(app, "Strength"))
    assert scale.bounds_statement(ratio) in text and ratio.population in text
    assert all(each in text for each in scale.propositions("simulation", "Writer 1", "Q1"))
    assert f"the ratio is {scale.ratio_text(chance)}: the resemblance is unlikely" in text
    assert figures(app)[0][1]["name"] == f"This score ({result.comparison.score:.2f})"


def test_the_bars_add_up_to_the_score_and_to_the_lead(workspace, codes):
    result = examined(workspace)
    first, second = (candidate.score for candidate in result.candidates[:2])
    app = tab(compared(result), "Why")
    *steps, total = figures(app)[0][0]["x"]
    assert (sum(steps), total) == pytest.approx((first, first), abs=1e-3)

    app.button_group(key="why").set_value("Why first")
    assert sum(figures(tab(app, "Why"))[0][0]["x"]) == pytest.approx(first - second, abs=1e-3)
    for view in ("On the ink", "Across the gallery"):
        app.button_group(key="why").set_value(view)
        assert not tab(app, "Why").error


def test_measurements_are_in_physical_units(workspace, codes):
    result = examined(workspace)
    (sample,) = items.whole_samples(workspace, result.item)
    (chart,) = tab(compared(result), "Measurements").get("plotly_chart")
    rows = json.loads(chart.proto.spec)["layout"]["yaxis"]["ticktext"]
    assert f"Total time  <b>{sample.time[-1]:.2f} s</b>" in rows


def test_an_absent_writer_is_not_named_and_gets_no_verbal_support(workspace, codes):
    result = examined(workspace, seed=7)
    assert result.comparison.outcome == "none"
    app = tab(compared(result), "Strength")
    assert app.subheader[0].value == "No writer stands out"
    assert not app.metric
    assert "support for" not in shown_text(app)


def test_a_runner_up_borrows_no_ratio_and_can_be_weighed(workspace, codes):
    result = examined(workspace)
    app = compared(result).button(key="rank-2").click().run()
    assert not app.metric
    app.button(key="weigh").click().run()
    claim = examination.examinations_of(workspace, result.item.case)[-1]
    assert (claim.mode, claim.writer) == ("claim", result.candidates[1].writer)
    assert app.subheader[0].value.startswith("Q1 compared with")


def test_two_items_are_weighed_against_each_other(workspace, codes):
    first = questioned_item(workspace)
    questioned_item(workspace, number=8, case=cases.get_case(workspace, first.case))
    app = open_page("compare", case=first.case).button(key="pair").click().run()
    assert app.subheader[0].value == "Q1 compared with Q2"
    assert "one person wrote both items" in shown_text(tab(app, "Strength")).lower()


def test_the_other_items_are_compared_with_the_same_writer_at_one_press(workspace, codes):
    first = questioned_item(workspace)
    case = cases.get_case(workspace, first.case)
    rest = [questioned_item(workspace, number=number, case=case) for number in (7, 8)]
    result = examination.examine(workspace, first.id, writer=codes[1])
    app = compared(result).button(key="the-rest").click().run()
    asked = [(r.item.id, r.mode, r.writer) for r in examination.examinations_of(workspace, case.id)]
    assert asked == [(item.id, "claim", codes[1]) for item in (first, *rest)]
    assert "the-rest" not in [button.key for button in app.button]


def test_the_kind_is_asked_only_when_the_gallery_holds_both(workspace, codes):
    def search(number):
        unstated = replace(source(1, number, ""), kind=None)
        item = items.add_item(workspace, cases.start_case(workspace).id, [unstated])
        return open_page("examine", case=item.case).button(key="compare").click().run()

    assert search(8).subheader[0].value == "Most like Writer 1"
    line = to_csv(SyntheticWriter(1).text())
    enrol(workspace, [Source("line.csv", lambda: line, "Writer 1", "text")])
    app = search(9)
    assert "Is this a signature or text?" in shown_text(app)
    assert app.button(key="kind-signature").click().run().subheader[0].value == "Most like Writer 1"


def test_an_older_result_stays_and_offers_a_new_run(workspace, codes):
    result = examined(workspace)
    enrol(workspace, known([4]))
    app = compared(result)
    assert "The gallery has changed since" in shown_text(app)
    app.button(key="run-again").click().run()
    assert "Scores among 4 writers" in shown_text(app)
    earlier = open_page("compare", case=result.item.case, examination=result.id)
    assert "Scores among 3 writers" in shown_text(earlier)


def test_decisions_on_known_writing_reach_the_next_run(workspace):
    enrol(workspace, [*known([1, 2], count=6), source(5, 0, "Writer 1")])
    result = examined(workspace)
    (misfit,) = (held.sample for held in result.comparison.held_out if held.misfit)
    ordinary = result.comparison.references[0]
    app = tab(compared(result), "Known writing")
    assert "See the Known writing tab" in shown_text(app)

    app.button(key=f"excluding-{ordinary}").click()
    assert "Give a reason" in tab(app, "Known writing").error[0].value
    app.text_input(key=f"reason-{ordinary}").set_value("Written standing")
    app.button(key=f"excluding-{ordinary}").click()
    tab(app, "Known writing").button(key=f"accept-{misfit}").click()
    tab(app, "Known writing").button_group(key=f"device-{result.item.id}-None").set_value(
        "Different"
    )
    tab(app, "Known writing").button(key="run-again").click().run()

    again = examination.examinations_of(workspace, result.item.case)[-1].comparison
    assert ordinary not in again.references
    assert not any(held.misfit for held in again.held_out)
    assert again.same_device is False


def test_a_blind_case_shows_no_name_rank_or_score_until_an_opinion_is_recorded(workspace, codes):
    item = questioned_item(workspace, case=cases.start_case(workspace, blind=True))
    result = examination.examine(workspace, item.id)
    app = compared(result)
    labels = [b.label.replace("\\", "") for b in app.button if b.key.startswith("rank-")]
    assert labels == sorted(set(labels)) and len(labels) == 3
    assert not any(code[2:] in shown_text(app) for code in codes.values())
    assert [each.label for each in app.tabs] == ["Side by side", "Measurements", "Known writing"]
    assert not app.metric
    assert not app.subheader
    assert f"{abs(result.comparison.score):.2f}" not in shown_text(app)

    assert "Record your opinion on Q1" in shown_text(app.button(key="reveal").click().run())
    next(box for box in app.selectbox if box.label.startswith("Opinion")).select("Probable").run()
    app.button(key="reveal").click().run()
    assert app.subheader[0].value == "Most like Writer 1"
    assert cases.log_entries(workspace, item.case)[-1].action == "revealed scores"


@pytest.mark.parametrize(
    "table", [b"x,y\n3,4\n", b"x,y\n0,0\n5,9\n9,2\n14,8\n"], ids=["dot", "no time"]
)
def test_every_tab_copes_with_next_to_no_writing(workspace, codes, table):
    item = items.add_item(
        workspace, cases.start_case(workspace).id, [Source("q.csv", lambda: table)]
    )
    app = compared(examination.examine(workspace, item.id, writer=codes[1]))
    assert "support for the same" not in shown_text(app)
    for label in ("Strength", "Measurements", "Known writing"):
        assert not tab(app, label).error


def test_a_name_with_markup_stays_text(workspace):
    name = "<a href='x'>**B**</a>"
    enrol(workspace, [*(source(1, n, name) for n in range(4)), *known([2])])
    app = tab(compared(examined(workspace)), "Why")
    app.button_group(key="why").set_value("Why first")
    tab(app, "Why")
    assert name in shown_text(app)
    assert not any(name in each.value for each in [*app.markdown, *app.caption, *app.subheader])
    title = json.loads(app.get("plotly_chart")[0].proto.spec)["layout"]["xaxis"]["title"]["text"]
    assert "&lt;a href" in title
