import io
import zipfile

from core.casework import gallery
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import default_folder, jobs, open_workspace
from core.demo.writers import SyntheticWriter
from core.formats.export import to_csv
from core.formats.source import Source
from dashboard import access, state
from tests.casework.material import actions, enrolled, signature_file
from tests.dashboard.app import open_page, shown_text


def upload(app, files):
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files.items()])
    assert not app.run().exception
    return app


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as entries:
        for name, data in files.items():
            entries.writestr(name, data)
    return {"known.zip": archive.getvalue()}


def confirm(app):
    for kind in app.segmented_control:
        kind.set_value("signature").run()
    assert not app.button("enrol").click().run().exception
    return shown_text(app)


def held():
    writers, _ = gallery.list_writers(open_workspace())
    return {writer.name: writer.signatures for writer in writers}


FOLDERS = {
    f"{name}/{n}.csv": signature_file(seed, n) for seed, name in enumerate("AB") for n in (0, 1)
}


def test_loose_files_wait_for_a_writer_and_a_kind():
    app = upload(open_page("enrol"), {"one.csv": signature_file(1, 0)})
    assert app.button("enrol").disabled and "Name the writer of 1 file" in shown_text(app)
    app.text_input[0].set_value("A").run()
    assert app.button("enrol").disabled and "signatures or text" in shown_text(app)
    assert held() == {}
    assert "Enrolled 1 sample for 1 writer" in confirm(app)
    assert held() == {"A": 1}
    assert app.text_input[0].value == ""


def test_an_archive_is_previewed_by_writer_and_enrolled_once():
    app = upload(open_page("enrol"), zipped(FOLDERS))
    assert app.dataframe[0].value["Writer"].tolist() == ["A", "B"]
    confirm(app)
    app.run()
    upload(app, zipped(FOLDERS))
    assert "For 2 writers already in the gallery" in shown_text(app)
    assert "Nothing was added. Skipped 4 already enrolled" in confirm(app)
    assert held() == {"A": 2, "B": 2}
    assert actions(open_workspace()).count("enrolled") == 1


def test_a_writer_can_be_corrected_or_left_out_in_the_table():
    app = upload(open_page("enrol"), zipped(FOLDERS))
    app.segmented_control[0].set_value("signature").run()
    edits = {0: {"Writer": "C"}, 1: {"Enrol": False}}
    app.session_state[app.dataframe[0].key] = {
        "edited_rows": edits,
        "added_rows": [],
        "deleted_rows": [],
    }
    app.button("enrol").click().run()
    assert held() == {"C": 2}


def test_each_refused_file_keeps_its_reason():
    faulty = {"A/empty.csv": b"", "A/dot.csv": b"x,y\n1,1\n1,1\n"}
    text = confirm(upload(open_page("enrol"), zipped(FOLDERS | faulty)))
    assert "Enrolled 4 samples for 2 writers" in text
    assert "empty.csv: " in text and "dot.csv: a dot is too little" in text


def test_a_manifest_comes_before_the_details_typed_for_all():
    manifest = b"path,writer,kind,session\na.csv,A,signature,first\nb.csv,A,signature,\n"
    files = {"list.csv": manifest, "a.csv": signature_file(1, 0), "b.csv": signature_file(1, 1)}
    app = upload(open_page("enrol"), files)
    next(field for field in app.text_input if field.label == "Session").set_value("typed")
    app.checkbox[0].check()
    next(f for f in app.text_input if f.label == "Date written").set_value("2099-01-01").run()
    assert "lies in the future" in shown_text(app)
    next(f for f in app.text_input if f.label == "Date written").set_value("").run()
    confirm(app)
    workspace = open_workspace()
    writer = gallery.writer_named(workspace, "A")
    sessions = [record.details.session for record in gallery.samples_of(workspace, writer.code)]
    assert writer.population and sessions == ["first", "typed"]


def test_a_local_user_can_name_a_folder(tmp_path):
    for name, data in FOLDERS.items():
        (tmp_path / "known" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "known" / name).write_bytes(data)
    app = open_page("enrol")
    app.toggle("enrol-disk").set_value(True).run()
    path = next(field for field in app.text_input if field.label.startswith("Path"))
    path.set_value(f'"{tmp_path / "known"}"').run()
    confirm(app)
    assert held() == {"A": 2, "B": 2}


def test_a_remote_user_is_offered_no_folder(monkeypatch):
    monkeypatch.setattr("dashboard.shell.require_access", lambda: "someone@laboratory.test")
    monkeypatch.setattr(access, "is_local", lambda: False)
    app = open_page("enrol")
    assert app.file_uploader and not app.toggle


def test_edits_outlive_a_change_to_a_row_for_each_file():
    app = upload(open_page("enrol"), zipped(FOLDERS))
    edits = {0: {"Writer": "C"}, 1: {"Enrol": False}}
    app.session_state[app.dataframe[0].key] = {
        "edited_rows": edits,
        "added_rows": [],
        "deleted_rows": [],
    }
    app.run()
    next(toggle for toggle in app.toggle if toggle.label.startswith("A row")).set_value(True).run()
    assert app.dataframe[0].value["Enrol"].tolist() == [True, True, False, False]
    confirm(app)
    assert held() == {"C": 2}


def test_the_examiner_says_which_folders_name_the_writers():
    sessions = {f"Ann/Session {n}/a.csv": signature_file(1, n) for n in (1, 2)}
    app = upload(open_page("enrol"), zipped(sessions))
    assert "either writers or sessions" in shown_text(app)
    assert app.dataframe[0].value[["Writer", "Sessions"]].to_numpy().tolist() == [
        ["Ann", "Session 1, Session 2"]
    ]
    app.selectbox[0].select(0).run()
    confirm(app)
    assert held() == {"known": 2}


def test_an_enrolment_is_found_again_after_a_reload():
    open_page("enrol")
    workspace = state._opened(default_folder(), False)
    source = Source("a.csv", lambda: signature_file(1, 0), "A", "signature")
    jobs.start(
        workspace, ("enrolment", None), lambda progress: enrol(workspace, [source], fit=False)
    )
    assert "Enrolled 1 sample" in shown_text(open_page("enrol"))


def test_lines_of_text_are_preselected_as_text_and_questioned_as_signatures():
    enrolled(open_workspace(), [1])
    lines = {f"A/{n}.csv": to_csv(SyntheticWriter(5).text(n=n)) for n in range(3)}
    app = upload(open_page("enrol"), zipped(lines))
    assert app.segmented_control[0].value == "text"
    assert "looks like lines of text" not in shown_text(app)
    app.segmented_control[0].set_value("signature").run()
    assert "looks like lines of text" in shown_text(app)
