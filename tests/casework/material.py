"""Synthetic signatures as files, and the shortest way to a case."""

from functools import cache, partial

from core.casework import cases, gallery
from core.casework.cases import items
from core.casework.cases.examination import examine
from core.casework.gallery.enrolment import enrol
from core.demo.writers import SyntheticWriter
from core.formats.source import Source


@cache
def signature_file(seed, number):
    ink = SyntheticWriter(seed).signature(number).ink()
    rows = zip(ink.stroke, ink.x, ink.y, ink.time * 1000, ink.pressure, strict=True)
    lines = ["stroke,x,y,time_ms,pressure", *(",".join(f"{v:.3f}" for v in row) for row in rows)]
    return "\n".join([*lines, ""]).encode()


def source(seed, number, writer=None):
    name = f"Writer {seed}" if writer is None else writer
    data = signature_file(seed, number)
    return Source(f"s{seed}-{number}.csv", partial(bytes, data), name, "signature")


def known(seeds, count=4):
    return [source(seed, number) for seed in seeds for number in range(count)]


def enrolled(workspace, seeds=(1, 2, 3)):
    """Enrol four signatures of each writer. Returns their codes by seed."""
    enrol(workspace, known(seeds))
    return {seed: gallery.writer_named(workspace, f"Writer {seed}").code for seed in seeds}


def questioned_item(workspace, seed=1, number=9, case=None):
    case = case or cases.start_case(workspace)
    return items.add_item(workspace, case.id, [source(seed, number, "")])


def examined(workspace, seed=1):
    return examine(workspace, questioned_item(workspace, seed).id)


def actions(workspace, case=None):
    return [entry.action for entry in cases.log_entries(workspace, case)]
