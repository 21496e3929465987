from dataclasses import replace

from core.casework import gallery
from core.casework.gallery import curation
from core.casework.gallery.enrolment import enrol
from core.casework.gallery.preparation import current_model
from core.ink.details import Details
from core.store import scrubbing
from tests.casework.material import enrolled, examined, known, source
from tests.dashboard.app import open_page, open_tab, shown_text

MARKUP = "![x](http://a.test/b.png) <b>=1</b>"


def linked_writers(app):
    labels = [link.proto.label.strip("*").replace("\\", "") for link in app.main.page_link]
    return [label for label in labels if label.startswith("Writer")]


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def managing(code):
    return open_tab(open_page("writer", writer=code), f"writer-tab-{code}", "Manage")


def with_first_sample_open(workspace, code):
    record = gallery.samples_of(workspace, code)[0]
    app = open_page("writer", writer=code)
    app.button(f"sample-{record.id}").click().run()
    return app, record


def test_an_empty_gallery_says_what_to_do():
    app = open_page("gallery")
    assert "No known writing yet" in shown_text(app)
    assert "Enrol files" in [link.proto.label for link in app.main.page_link]


def test_cards_are_paged_searched_and_filtered(workspace):
    enrol(workspace, known(range(10, 24), count=1))
    enrol(workspace, known([30], count=1), population=True)
    app = open_page("gallery")
    assert linked_writers(app) == [f"Writer {seed}" for seed in range(10, 22)]
    app.pagination[0].set_value(2).run()
    assert linked_writers(app) == ["Writer 22", "Writer 23", "Writer 30"]
    app.text_input("gallery-search").set_value("TER 2").run()
    # Each word of a search is looked for by itself, so "2" is found in "12" too.
    assert linked_writers(app) == [f"Writer {seed}" for seed in (12, 20, 21, 22, 23)]
    app.selectbox("gallery-role").set_value("Population").run()
    assert "No writer matches" in shown_text(app)
    app.text_input("gallery-search").set_value("").run()
    assert linked_writers(app) == ["Writer 30"]


def test_the_map_needs_three_writers_and_then_shows_each(workspace):
    enrolled(workspace, seeds=(1, 2))
    app = open_tab(open_page("gallery"), "gallery-tab", "Map")
    assert "at least 3 writers" in shown_text(app)
    enrolled(workspace, seeds=(3,))
    (chart,) = open_tab(app, "gallery-tab", "Map").get("plotly_chart")
    assert all(f"Writer {seed}" in chart.proto.spec for seed in (1, 2, 3))


def test_a_refit_takes_in_the_newest_sample(workspace, codes):
    enrol(workspace, [source(1, 7)])
    app = open_tab(open_page("gallery"), "gallery-tab", "Models")
    assert current_model(workspace, "signature").id in shown_text(app)
    assert "Fitted on 12 samples" in shown_text(app)
    app.button("refit-signature").click()
    open_tab(app, "gallery-tab", "Models")
    assert current_model(workspace, "signature").fitted_on == 13


def test_a_writer_is_shown_by_session_with_the_stray_sample_marked(workspace):
    enrolled(workspace, seeds=(2, 3))
    sittings = [Details(session="spring", date="2024-03-01"), Details(session="autumn")]
    own = [replace(source(1, n), details=sittings[n % 2]) for n in range(6)]
    enrol(workspace, [*own, source(9, 0, "Writer 1")])
    app = open_page("writer", writer=gallery.writer_named(workspace, "Writer 1").code)
    text = shown_text(app)
    assert text.index("spring") < text.index("3 samples · 2024-03-01") < text.index("autumn")
    assert text.index("No session stated") < text.index("[Unlike the others]")
    assert "Unlike the others: 1 sample" in text
    assert sorted(linked_writers(app)) == ["Writer 2", "Writer 3"]


def test_an_unknown_writer_leads_back_to_the_gallery():
    assert "No such writer" in shown_text(open_page("writer", writer="W-0"))


def test_a_new_name_is_saved_and_stays_text(workspace, codes):
    app = managing(codes[1])
    labelled(app.text_input, "Name").set_value(MARKUP).run()
    assert gallery.writer(workspace, codes[1]).name == MARKUP
    assert app.title[0].value.startswith(r"\!\[x\]")


def test_a_taken_name_is_refused(workspace, codes):
    app = managing(codes[1])
    labelled(app.text_input, "Name").set_value("writer 2").run()
    assert "Merge the two instead" in shown_text(app)


def test_merging_gives_every_sample_to_the_other_writer(workspace, codes):
    app = managing(codes[1])
    curation.amend_writer(workspace, codes[2], name="Writer 2", population=True)
    app.selectbox(f"merge-{codes[1]}").set_value(codes[2]).run()
    assert "a search never names" in shown_text(app)
    assert app.button("merge").disabled
    app.checkbox(f"merge-{codes[1]}-{codes[2]}").check().run()
    app.button("merge").click().run()
    assert app.title[0].value == "Writer 2"
    assert gallery.writer(workspace, codes[2]).signatures == 8


def test_erasing_a_writer_needs_confirmation(workspace, codes):
    app = managing(codes[1])
    assert app.button("erase").disabled
    app.checkbox(f"erase-{codes[1]}").check().run()
    app.button("erase").click().run()
    assert linked_writers(app) == ["Writer 2", "Writer 3"]


def test_a_writer_whom_a_case_relies_on_stays(workspace, codes):
    examined(workspace, seed=1)
    app = managing(codes[1])
    app.checkbox(f"erase-{codes[1]}").check().run()
    app.button("erase").click().run()
    assert "cannot be erased: case" in shown_text(app)
    assert gallery.writer(workspace, codes[1]).signatures == 4


def test_a_sample_can_be_moved(workspace, codes):
    app, record = with_first_sample_open(workspace, codes[1])
    app.selectbox("move-to").set_value(codes[3]).run()
    press(app, "Move 1 sample")
    assert gallery.sample_records(workspace, [record.id])[0].writer == codes[3]


def test_a_sample_can_be_erased(workspace, codes):
    app, record = with_first_sample_open(workspace, codes[1])
    press(app, "Erase this sample for good")
    left = gallery.samples_of(workspace, codes[1])
    assert len(left) == 3 and record not in left


def test_edited_details_do_not_undo_what_another_tab_saved(workspace, codes):
    app, record = with_first_sample_open(workspace, codes[1])
    curation.amend_sample(workspace, record, replace(record, details=Details(device="Pad B")))
    labelled(app.text_input, "Session").set_value("second").run()
    (saved,) = gallery.sample_records(workspace, [record.id])
    assert saved.details == Details(session="second", device="Pad B")


def test_several_samples_are_corrected_and_moved_at_once(workspace, codes):
    app = open_tab(
        open_page("writer", writer=codes[1]), f"writer-tab-{codes[1]}", "Move or correct"
    )
    table = app.dataframe[0].key

    def run():
        app.session_state[table] = {"selection": {"rows": [0, 2]}}
        open_tab(app, f"writer-tab-{codes[1]}", "Move or correct")

    run()
    app.text_input("correct-session").set_value("spring")
    app.button("correct").click()
    run()
    sessions = [record.details.session for record in gallery.samples_of(workspace, codes[1])]
    assert sessions == ["spring", "", "spring", ""]
    app.toggle("move-to-new").set_value(True)
    run()
    app.text_input("move-to-name").set_value("Newcomer")
    run()
    app.button("move").click()
    run()
    assert gallery.writer_named(workspace, "Newcomer").signatures == 2


def test_an_unfinished_erasure_is_not_called_done(workspace, codes, monkeypatch):
    monkeypatch.setattr(scrubbing, "PATIENCE_S", 0.1)
    app = managing(codes[1])
    app.checkbox(f"erase-{codes[1]}").check().run()
    with workspace.reading() as reader:
        reader.exec_driver_sql("SELECT count(*) FROM writers")
        app.button("erase").click().run()
    assert "An erasure is unfinished" in shown_text(app)
    assert not app.toast
    app = open_page("gallery")
    app.button("finish-erasure").click().run()
    assert not app.warning
