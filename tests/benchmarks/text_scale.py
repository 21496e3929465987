"""A search after enrolling a new writer, and the memory that a large gallery of text takes.

The writers are synthetic, and serve as load alone.
"""

import resource
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from core.casework import cases
from core.casework.cases import items
from core.casework.cases.examination import examine
from core.casework.gallery.enrolment import enrol
from core.casework.workspace import Workspace
from core.demo.writers import SyntheticWriter
from core.evidence.system import EvidenceSystem
from core.formats.export import to_csv
from core.formats.source import Source
from core.ink.details import Writing
from core.ink.gallery import Gallery, Item
from core.progress import silent
from tests.benchmarks.text_material import METHOD, run


def lines(writer, numbers):
    hand = SyntheticWriter(writer)
    return [
        Source(f"{writer}-{n}.csv", partial(to_csv, hand.text(n=n)), f"Writer {writer}", "text")
        for n in numbers
    ]


def newcomer():
    """What the dashboard's Compare does, in a process that has searched before."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.at(Path(folder))
        enrol(workspace, [line for writer in range(1, 201) for line in lines(writer, range(3))])
        case = cases.start_case(workspace).id
        for writer in range(201, 205):
            enrol(workspace, lines(writer, range(6)))
            item = items.add_item(workspace, case, lines(writer, [9]))
            started = time.process_time()
            examine(workspace, item.id)
            print(f"Search after writer {writer}: {time.process_time() - started:.2f} s")


def memory():
    """10,000 writers of ten lines, who repeat 100 hands. The store is not involved."""
    samples = [SyntheticWriter(writer).text(n=n) for writer in range(1, 101) for n in range(2)]
    rows = np.arange(100_000)
    source = rows // 10 % 100 * 2 + rows % 2
    table = Gallery.of([Writing(samples[0])], ["0"]).table.iloc[np.zeros(len(rows), int)]
    table = table.set_index(pd.Index(rows)).assign(writer=(rows // 10).astype(str))
    gallery = Gallery(table, lambda ids: [samples[source[row]] for row in ids])
    embeddings = METHOD.encode(samples)[source]
    model, started = METHOD.fit(gallery, embeddings, silent), time.process_time()
    system = EvidenceSystem.open(METHOD, model, gallery, embeddings)
    for title in ("Opening and a first search", "A second search"):
        next(system.search([Item((Writing(SyntheticWriter(1).text(n=9)),))], 10))
        print(f"{title}: {time.process_time() - started:.2f} s")
        started = time.process_time()
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    run(newcomer, memory)
