import weakref
from dataclasses import replace

import pytest

from core.casework import cases, gallery
from core.casework.gallery import curation
from core.casework.gallery.enrolment import enrol
from core.casework.gallery.preparation import current_model, ready
from core.casework.workspace import Workspace, settings
from core.casework.workspace.backup import audit
from core.errors import ConflictError, InputError
from tests.casework.material import enrolled, examined, signature_file, source


def test_erasure_leaves_no_name_or_handwriting_in_the_files(tmp_path):
    workspace = Workspace.at(tmp_path)
    codes = enrolled(workspace)
    alias = enrol(workspace, [source(3, 6, "Alias-Of-Three")])[0].code
    curation.amend_writer(workspace, codes[3], name="Renamed-Three", population=False)
    curation.merge_writers(workspace, alias, codes[3])
    settings.save_derived(workspace, "runs", "last", ["Renamed-Three"])
    examined(workspace)
    (points,) = gallery.load_samples(workspace, [gallery.samples_of(workspace, codes[3])[0].id])
    traces = [b"Writer 3", b"Renamed-Three", b"Alias-Of-Three", b"s3-0.csv"]
    traces += [signature_file(3, 0)[100:160], points.x[20:26].tobytes()]

    def found():
        stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        return [trace for trace in traces if trace in stored]

    assert found() == traces
    curation.erase_writer(workspace, codes[3])
    assert found() == []


def test_an_erased_suspect_is_not_kept_in_memory(either_workspace):
    enrolled(either_workspace)
    case = cases.start_case(either_workspace).id
    (suspect,) = enrol(either_workspace, [source(9, 0)], case=case)
    with_suspect = weakref.ref(ready(either_workspace, "signature", case=case))
    curation.erase_writer(either_workspace, suspect.code)
    assert with_suspect() is None


def test_erasure_refits_and_keeps_the_chain(either_workspace):
    codes = enrolled(either_workspace)
    curation.amend_writer(either_workspace, codes[3], name="Renamed", population=False)
    curation.erase_writer(either_workspace, codes[3])
    assert current_model(either_workspace, "signature").fitted_on == 8
    result = audit(either_workspace)
    assert (result.faults, result.originals) == ((), 8)


def test_erasure_is_refused_while_a_case_relies_on_the_writer(either_workspace):
    codes = enrolled(either_workspace)
    compared = cases.get_case(either_workspace, examined(either_workspace).item.case)
    named = cases.start_case(either_workspace)
    cases.amend_case(either_workspace, named, replace(named, suspect=codes[2]))
    for seed, case in ((1, compared), (2, named)):
        with pytest.raises(ConflictError, match=case.reference):
            curation.erase_writer(either_workspace, codes[seed])
    with pytest.raises(ConflictError, match=compared.reference):
        curation.erase_sample(either_workspace, 1)
    cases.discard_draft(either_workspace, compared.id)
    curation.erase_writer(either_workspace, codes[1])
    assert gallery.list_writers(either_workspace)[1] == 2


def test_merging_moves_every_sample_and_names_stay_unique(either_workspace):
    codes = enrolled(either_workspace, (1, 2))
    with pytest.raises(InputError, match="Merge"):
        curation.amend_writer(either_workspace, codes[2], name="writer 1", population=False)
    curation.merge_writers(either_workspace, codes[2], codes[1])
    (writer,), _ = gallery.list_writers(either_workspace)
    assert (writer.code, writer.signatures) == (codes[1], 8)
