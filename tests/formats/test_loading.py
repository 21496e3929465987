import subprocess
import sys

import numpy as np

from core.errors import InputError
from core.formats.discovery import from_uploads
from core.formats.loading import MANY_FILES, load_each
from core.formats.source import Refusal, Source
from core.formats.tables.unclear import UnclearTableError
from tests.formats import files


def test_many_files_come_back_in_order_with_each_fault_in_its_place():
    lengths = [5 + number % 40 for number in range(MANY_FILES)]
    contents = [files.as_csv(files.looped_rows(1, points)) for points in lengths]
    contents[150] = b"1 2 3\n4 5 6\n7 8 9\n"
    archive = files.zipped({f"w/{number:04}.csv": data for number, data in enumerate(contents)})
    sources = from_uploads([("known.zip", archive)])
    sources[320] = Source("gone.csv", Refusal("there is no such file."))

    loaded = dict(enumerate(load_each(sources)))

    assert type(loaded.pop(150)) is UnclearTableError
    gone = loaded.pop(320)
    assert (type(gone), str(gone)) == (InputError, "gone.csv: there is no such file.")
    assert [len(each.samples[0]) for each in loaded.values()] == [lengths[at] for at in loaded]
    assert len(loaded) == MANY_FILES - 2
    assert all(each.data == contents[at] for at, each in loaded.items())
    np.testing.assert_equal(vars(loaded[7].samples[0]), vars(sources[7].load().samples[0]))


def test_a_worker_ends_when_the_program_is_killed():
    program = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    follow = f"from core.formats.loading import _follow; _follow({program.pid}); input()"
    with program, subprocess.Popen([sys.executable, "-c", follow], stdin=subprocess.PIPE) as worker:
        program.kill()
        assert worker.wait(60) == 1
