import base64
import hashlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.formats import limits
from core.formats.export import to_csv, to_inkml
from core.formats.options import ReadOptions
from core.formats.read import flipped, read_samples
from tests.formats import files
from tests.formats.files import ENCODERS, IN_MILLIMETRES, assert_same_points, looped_rows, read

ROWS = looped_rows()
SMALL = {encode: encode(looped_rows(2, 8)) for encode in ENCODERS}


def named(encode):
    return encode.__name__


@pytest.mark.parametrize("encode", IN_MILLIMETRES, ids=named)
def test_one_writing_reads_alike_in_every_format(encode):
    data = encode(ROWS)
    sample = read(data)

    stroke, x, y, time, pressure = np.array(ROWS).T
    assert (sample.unit, sample.channels) == ("mm", ("x", "y", "time", "pressure"))
    assert sample.contact.all()
    np.testing.assert_allclose(
        [sample.stroke + 1, sample.x, sample.y, sample.time * 1000, sample.pressure],
        [stroke, x, y, time, pressure],
        atol=1e-6,
    )
    assert sample.sha256 == hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize("encode", ENCODERS[len(IN_MILLIMETRES) :], ids=named)
def test_formats_without_a_physical_unit_claim_none(encode):
    sample, expected = read(encode(ROWS)), read(files.as_csv(ROWS))

    assert sample.unit != "mm"
    np.testing.assert_array_equal(sample.stroke, expected.stroke)
    np.testing.assert_allclose(sample.time, expected.time, atol=1e-9)
    np.testing.assert_allclose(sample.y / sample.x, expected.y / expected.x)


@pytest.mark.parametrize("export", [to_csv, to_inkml])
@pytest.mark.parametrize("encode", ENCODERS, ids=named)
def test_an_export_reads_back_equal(encode, export):
    sample = read(SMALL[encode])
    assert_same_points(sample, read(export(sample)))


@pytest.mark.parametrize("export", [to_csv, to_inkml])
def test_an_export_keeps_hover_and_that_pauses_were_not_measured(export):
    traces = (
        '<trace type="penUp">0 0 0, 1 0 10</trace>' + "<trace>1 1 0, 2 3 10, 4 4 20</trace>" * 3
    )
    sample = read(files.inkml(traces, "X Y T:ms"))
    again = read(export(sample))

    assert_same_points(sample, again)
    assert not sample.pauses_measured
    assert not again.pauses_measured


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "image"),
        (b"\xff\xd8\xff\xe0" + bytes(20), "image"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "image"),
        (b"%PDF-1.7\n", "PDF"),
        (b"wgssAES_abcdef", "encrypted"),
        (base64.b64encode(b"wgssRSA_abcdef"), "encrypted"),
        (b"SCD\x00020\0" + bytes(40), "compressed"),
        (b"\x7f\x2e\x20\x81\x1e" + bytes(30), "compact"),
        (b"3\r\n1\r\n10 20\r\n11 22\r\n12 25\r\n0\r\n".hex().upper().encode(), "Topaz"),
        (b"\xd0\xcf\x11\xe0" + bytes(40), "password"),
        (files.as_uim(ROWS, compression=2), "compressed"),
        (files.zipped({"[Content_Types].xml": "", "word/document.xml": "<a/>"}), "no ink"),
        (b"Dear examiner,\nplease find attached\n", "not a layout that InkTrace knows"),
        (b'{"name": "no ink"}', "not a layout that InkTrace knows"),
        (b"x,y,time\n", "no rows"),
        (files.as_csv(ROWS)[:-12], "cut off"),
        (files.as_csv(ROWS)[:-4], "cut off"),
        (files.as_svc2004(ROWS)[:-12], "cut off"),
        (files.as_svc2004(ROWS)[:12], "cut off"),
        (files.as_inkml(ROWS)[:-40], "cut off"),
        (files.as_iso(ROWS)[:-12], "cut off"),
        (files.as_uim(ROWS)[:-12], "cut off"),
        (files.as_xlsx(ROWS)[:-40], "cut off"),
        (files.as_signature_pad(ROWS)[:-12], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=f"^exhibit 4: .*{cause}"):
        read_samples(data, "exhibit 4")


@pytest.mark.parametrize("encode", ENCODERS, ids=named)
def test_more_points_than_the_limit_are_refused(encode, monkeypatch):
    monkeypatch.setattr(limits, "MAX_POINTS", 15)
    with pytest.raises(InputError, match="limit of 15 points"):
        read(SMALL[encode])


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 64 MB"):
        read(bytes(limits.MAX_FILE_BYTES + 1))


@pytest.mark.parametrize("encode", [files.as_csv, files.as_inkml], ids=named)
def test_flipping_mirrors_the_writing_whichever_way_the_format_runs(encode):
    data = encode(ROWS)
    options = flipped(data, "item", ReadOptions())
    (mirrored,) = read_samples(data, "item", options)

    np.testing.assert_array_equal(mirrored.y, -read(data).y)
    assert not mirrored.y_assumed
    assert_same_points(read(data), read_samples(data, "item", flipped(data, "item", options))[0])


@pytest.mark.parametrize("encode", ENCODERS, ids=named)
def test_a_single_dot_is_read(encode):
    assert read(encode(ROWS[:1])).is_dot


PIECES = st.binary(max_size=3) | st.sampled_from(
    [b"nan", b"1e308", b"-", b",", b"\n", b'"', b"'", b"[", b"null", b"\xff\xff\xff", b"9" * 30]
)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 4, 10**6]), PIECES), min_size=1, max_size=3
)


@pytest.mark.parametrize("encode", ENCODERS, ids=named)
@settings(max_examples=100)
@given(edits=EDITS)
def test_a_truncated_or_mutated_file_gives_a_sound_sample_or_a_clear_error(encode, edits):
    data = SMALL[encode]
    for share, removed, piece in edits:
        at = int(share * len(data))
        data = data[:at] + piece + data[at + removed :]
    try:
        samples = read_samples(data, "item")
    except InputError as error:
        assert str(error).startswith("item: ")
        return
    for sample in samples:
        assert sample.contact.any()
        assert all(len(a) == len(sample) and np.isfinite(a).all() for a in sample.points().values())
        assert sample.time is None or (np.diff(sample.time) > 0).all()
