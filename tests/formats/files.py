"""One piece of writing, encoded from the specifications with no help from the product."""

import io
import json
import math
import struct
import zipfile

import numpy as np
import openpyxl

from core.formats.options import ReadOptions
from core.formats.read import read_samples

HEADER = ["stroke", "x_mm", "y_mm", "time_ms", "pressure"]


def looped_rows(strokes=3, points=25):
    """Rows under `HEADER`: loops at 100 points a second, with lifts of 0.2 s."""
    return [
        [
            s + 1,
            round(20 + 12 * s + 0.3 * i + 3 * math.cos(i / 3), 2),
            round(30 + 5 * math.sin(i / 3 + s), 2),
            (points * 10 + 190) * s + 10 * i,
            200 + 13 * i + s,
        ]
        for s in range(strokes)
        for i in range(points)
    ]


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    (sample,) = read_samples(data, "item", ReadOptions(**options))
    return sample


def assert_same_points(sample, other):
    assert (sample.unit, sample.channels) == (other.unit, other.channels)
    for name, values in sample.points().items():
        np.testing.assert_allclose(values, other.points()[name], atol=1e-9, err_msg=name)


def by_stroke(rows):
    return [[row for row in rows if row[0] == s] for s in sorted({row[0] for row in rows})]


def as_text(rows, header=HEADER, delimiter=","):
    lines = [header, *rows] if header else rows
    return "".join(delimiter.join(map(str, line)) + "\n" for line in lines)


def as_csv(rows):
    return as_text(rows).encode()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def as_xlsx(rows):
    return workbook(Points=[HEADER, *rows])


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def inkml(body, channels=""):
    """`channels` reads like "X:mm Y:mm T:ms"."""
    declared = "".join(
        '<channel name="{}" units="{}"/>'.format(*channel.partition(":")[::2])
        for channel in channels.split()
    )
    trace_format = f"<traceFormat>{declared}</traceFormat>" if declared else ""
    return f'<ink xmlns="http://www.w3.org/2003/InkML">{trace_format}{body}</ink>'.encode()


def as_inkml(rows):
    traces = (
        ", ".join(f"{x} {-y} {t} {p}" for _, x, y, t, p in stroke) for stroke in by_stroke(rows)
    )
    return inkml("".join(f"<trace>{trace}</trace>" for trace in traces), "X:mm Y:mm T:ms F")


def as_docx(rows):
    return zipped({"[Content_Types].xml": "<Types/>", "word/ink/ink1.xml": as_inkml(rows)})


def office(host, placements, trace="5 5, 7 8"):
    links = "".join(f'<Relationship Id="r{i}" Target="/x/ink/ink{i}.xml"/>' for i in (1, 2))
    namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    folder, _, leaf = host.rpartition("/")
    stroke = inkml(f"<trace>{trace}</trace>", "X:mm Y:mm")
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            host: f'<body xmlns:r="{namespace}">{placements}</body>',
            f"{folder}/_rels/{leaf}.rels": f"<Relationships>{links}</Relationships>",
            "x/ink/ink1.xml": stroke,
            "x/ink/ink2.xml": stroke,
        }
    )


def with_part(document, name, data):
    parts = zipfile.ZipFile(io.BytesIO(document))
    return zipped({part: parts.read(part) for part in parts.namelist()} | {name: data})


def as_iso(rows, edition=2014):
    """X and Y at 100 a millimetre, T at 1000 a second, F, and S (0 where a stroke opens)."""
    channels = bytes.fromhex("C160 80B480 80B480 80CFA0 00 00")
    opens = {id(stroke[0]) for stroke in by_stroke(rows)}
    points = len(rows).to_bytes(3, "big") + b"".join(
        struct.pack(
            ">HHHHB",
            round(r[1] * 100) + 32768,
            round(r[2] * 100) + 32768,
            *r[3:],
            id(r) not in opens,
        )
        for r in rows
    )
    if edition == 2007:
        return b"SDI\0 10\0" + channels + b"\0\0" + points
    body = b"\xff" * 9 + b"\1\0\0\0\0\0" + channels + points + b"\0\0"
    return b"SDI\x00020\0" + struct.pack(">IHBI", len(body) + 19, 1, 0, len(body) + 4) + body


def as_iso_xml(rows):
    scales = "".join(
        f"<{name}ChannelDescription><ScalingValue>{scale}</ScalingValue></{name}ChannelDescription>"
        for name, scale in (("X", 100), ("Y", 100), ("T", 1000))
    )
    points = "".join(
        f"<SamplePoint><PenTipCoord><c:X>{round(x * 100)}</c:X><c:Y>{round(y * 100)}</c:Y>"
        f"</PenTipCoord><TimeChannel>{t}</TimeChannel><FChannel>{p}</FChannel>"
        f"<SChannel>{min(i, 1)}</SChannel></SamplePoint>"
        for stroke in by_stroke(rows)
        for i, (_, x, y, t, p) in enumerate(stroke)
    )
    return (
        '<SignatureSignTimeSeries xmlns="urn:part7" xmlns:c="urn:part1"><RepresentationList>'
        f"<Representation><ChannelDescriptionList>{scales}</ChannelDescriptionList>"
        f"<SamplePointList>{points}</SamplePointList></Representation></RepresentationList>"
        "</SignatureSignTimeSeries>"
    ).encode()


def as_unipen(rows):
    strokes = (
        ".PEN_DOWN\n"
        + "".join(f" {round(x * 100)} {round(y * 200)} {t} {p}\n" for _, x, y, t, p in s)
        for s in by_stroke(rows)
    )
    header = ".COORD X Y T P\n.X_POINTS_PER_MM 100\n.Y_POINTS_PER_INCH 5080\n"
    return (header + ".PEN_UP\n".join(strokes)).encode()


def _varint(n):
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + _varint(n >> 7)


def _field(number, value):
    if isinstance(value, int):
        return _varint(number * 8) + _varint(value)
    if isinstance(value, float):
        return _varint(number * 8 + 1) + struct.pack("<d", value)
    return _varint(number * 8 + 2) + _varint(len(value)) + value


def as_uim(rows, compression=0, drawn=(), second_clock=False):
    resolutions = {b"X": 1000.0, b"Y": 1000.0, b"Timestamp": 1000.0, b"Pressure": 1.0}
    channels = b"".join(
        _field(
            2,
            _field(1, n)
            + _field(2, b"will://input/3.0/channel/" + n)
            + _field(4, r)
            + _field(7, 2),
        )
        for n, r in resolutions.items()
    )
    audio = _field(2, _field(1, b"audio") + _field(2, b"will://input/3.0/channel/Timestamp"))
    body = _field(1, _field(5, _field(2, channels) + _field(2, audio) * second_clock))
    for stroke in by_stroke(rows):
        start = stroke[0][3]
        columns = zip(*((x, -y, t - start, p) for _, x, y, t, p in stroke), strict=True)
        sequence = _field(1, bytes([stroke[0][0]])) + _field(4, 1_000 + start)
        for name, column in zip(resolutions, columns, strict=True):
            steps = np.diff(np.round(np.array(column) * 100).astype(int), prepend=0).tolist()
            packed = b"".join(_varint(2 * n if n >= 0 else -2 * n - 1) for n in steps)
            sequence += _field(5, _field(1, name) + _field(2, packed))
        sequence += _field(5, _field(1, b"audio") + _field(2, bytes(len(stroke)))) * second_clock
        body += _field(2, sequence)
    chunks = {b"HEAD": bytes([3, 1, 0, 0, 3, 1, 0, 1, compression, 0, 0, 0]), b"INPT": body}
    if drawn:
        chunks[b"INKD"] = b"".join(_field(1, _field(15, bytes([number]))) for number in drawn)
    riff = b"".join(
        name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
        for name, data in chunks.items()
    )
    return b"RIFF" + struct.pack("<I", len(riff) + 4) + b"UINK" + riff


def as_signature_pad(rows):
    strokes = [
        {"points": [{"x": x, "y": -y, "time": t, "pressure": p} for _, x, y, t, p in stroke]}
        for stroke in by_stroke(rows)
    ]
    return json.dumps(strokes).encode()


def pointer_events(rows):
    return [
        {
            "type": "pointermove" if i else "pointerdown",
            **{"x": x, "y": -y, "timeStamp": t, "pressure": p},
            **{"buttons": 1, "pointerId": s, "pointerType": "touch"},
        }
        for stroke in by_stroke(rows)
        for i, (s, x, y, t, p) in enumerate(stroke)
    ]


def as_pointer_log(rows):
    return json.dumps({"events": pointer_events(rows)}).encode()


def as_bdalab(rows):
    names = ("stroke", "x", "y", "time", "pressure")
    data = dict(zip(names, zip(*rows, strict=True), strict=True)) | {"pen_status": [1] * len(rows)}
    return json.dumps({"meta_data": {"samples_count": len(rows)}, "data": data}).encode()


def as_svc2004(rows):
    lines = [
        [round(x * 100), round(y * 100), t, min(i, 1), 1200 + 10 * i, 500 + 10 * i, p]
        for stroke in by_stroke(rows)
        for i, (_, x, y, t, p) in enumerate(stroke)
    ]
    return as_text(lines, [len(rows)], " ").encode()


def as_iam(rows, writer=""):
    strokes = (
        "".join(f'<Point x="{x}" y="{-y}" time="{t / 1000}"/>' for _, x, y, t, _ in stroke)
        for stroke in by_stroke(rows)
    )
    form = f'<General><Form id="a01-001z" writerID="{writer}"/></General>' if writer else ""
    body = "".join(f"<Stroke>{stroke}</Stroke>" for stroke in strokes)
    root = "WhiteboardCaptureSession"
    return f"<{root}>{form}<StrokeSet>{body}</StrokeSet></{root}>".encode()


IN_MILLIMETRES = (as_csv, as_xlsx, as_inkml, as_docx, as_iso, as_iso_xml, as_unipen, as_uim)
ENCODERS = (*IN_MILLIMETRES, as_signature_pad, as_pointer_log, as_bdalab, as_svc2004, as_iam)
