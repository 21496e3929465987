from dataclasses import replace

import pytest

from core.casework import gallery
from core.casework.gallery import curation
from core.casework.workspace.backup import audit
from core.errors import ConflictError, InputError
from tests.casework.material import enrolled


def test_merging_moves_every_sample_and_names_stay_unique(either_workspace):
    codes = enrolled(either_workspace, (1, 2))
    with pytest.raises(InputError, match="Merge"):
        curation.amend_writer(either_workspace, codes[2], name="writer 1", population=False)
    curation.merge_writers(either_workspace, codes[2], codes[1])
    (writer,), _ = gallery.list_writers(either_workspace)
    assert (writer.code, writer.signatures) == (codes[1], 8)


def test_several_samples_move_to_a_new_writer_or_none_does(either_workspace):
    codes = enrolled(either_workspace, (1, 2))
    first, second, *_ = gallery.samples_of(either_workspace, codes[1])
    curation.amend_sample(either_workspace, second, replace(second, writer=codes[2]))
    with pytest.raises(ConflictError):
        curation.move_to_new_writer(either_workspace, [first, second], "Newcomer")
    assert gallery.list_writers(either_workspace)[1] == 2
    rest = gallery.samples_of(either_workspace, codes[1])
    code = curation.move_to_new_writer(either_workspace, rest[:2], "Newcomer")
    assert gallery.writer(either_workspace, code).signatures == 2
    assert audit(either_workspace).faults == ()
