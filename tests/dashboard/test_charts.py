from core.casework import cases, charts
from core.casework.cases import examination
from core.casework.charts import worked_chart
from core.casework.workspace import demo
from core.demo.collection import known_writing
from tests.casework.material import questioned_item
from tests.casework.reported import amend
from tests.dashboard.app import open_page, open_tab, shown_text


def test_a_blind_case_shows_no_name_and_no_leader(workspace, codes, viewed):
    item = questioned_item(workspace, case=cases.start_case(workspace, blind=True))
    examination.examine(workspace, item.id)
    app = open_page("charts", case=item.case)
    (writers,) = app.multiselect
    assert not writers.value and writers.options == sorted(writers.options)
    assert not any("likeness" in option for option in app.selectbox[0].options)
    writers.set_value([codes[1]]).run()
    seen = " ".join([repr(viewed), shown_text(app), *writers.options])
    assert "K4" in seen
    assert not any(word in seen for word in ("Writer 1:", "s1-0.csv", *codes.values()))
    amend(workspace, item.case, suspect=codes[1])
    (offered,) = open_page("charts", case=item.case).multiselect[0].options
    assert offered not in writers.options


def test_a_closed_case_shows_its_charts_and_offers_no_tool(workspace, codes, viewed):
    item = questioned_item(workspace)
    amend(workspace, item.case, suspect=codes[1])
    app = open_page("charts", case=item.case)
    assert app.dataframe[0].value.index.tolist() == ["Q1", "K1", "K2", "K3", "K4"]
    app.button(key="keep-sheet").click().run()
    (chart,) = charts.charts_of(workspace, item.case)
    cases.set_closed(workspace, item.case, closed=True)
    app = open_page("charts", case=item.case, chart=chart.id)
    assert "Chart 1" in viewed["svg"] and viewed["tools"] == ["point"] and not viewed["changeable"]
    assert "No dated known writing" in shown_text(open_tab(app, "charts-tab-0", "Over time"))


def test_the_demos_chart_is_made_once(tmp_path, monkeypatch):
    monkeypatch.setattr(
        demo, "known_writing", lambda: (k for k in known_writing(4) if k.writer[-1] == "4")
    )
    workspace = demo.open_demo(tmp_path)
    demo.fill(workspace)
    chart = worked_chart.start_chart(workspace)
    assert worked_chart.start_chart(workspace) == chart
    assert [len(annotation.marks) for annotation in chart.annotations] == [6, 1]
