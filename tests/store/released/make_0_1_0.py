"""Made 0.1.0.tar.xz from synthetic writers. It runs only in a checkout of release 0.1.0:

PYTHONPATH=. python make_0_1_0.py FOLDER && tar cJf 0.1.0.tar.xz -C FOLDER workspace
"""

import os
import sys
from dataclasses import replace
from pathlib import Path

from core.casework.enrolment import enrol
from core.casework.examination import examine

from core.casework import cases, curation, experiments, gallery, items, laboratory, validation
from core.casework.workspace import Workspace
from core.evaluation.experiment.design import Design
from core.ink.details import Details
from core.published.recipe import Recipe
from core.records import Exclusion, Pin
from core.report.content import Laboratory
from tests.casework.material import enrolled, questioned_item, source
from tests.casework.reported import amend, issue

workspace = replace(Workspace.at(Path(sys.argv[1]) / "workspace"), actor="examiner")
laboratory.save(workspace, Laboratory(name="Test laboratory"))
codes = enrolled(workspace, (1, 2, 3, 4))
curation.amend_writer(workspace, codes[4], name="Erased writer", population=False)
curation.erase_writer(workspace, codes[4])
curation.amend_writer(workspace, codes[3], name="Population writer", population=True)
seen = gallery.samples_of(workspace, codes[2])[0]
curation.amend_sample(workspace, seen, replace(seen, details=Details(date="2024-03-31")))

# F-1: a search with a note and an excluded stroke, signed off, issued, corrected and closed.
item = questioned_item(workspace)
marks = {"pins": (Pin(5, "A blunt start."),), "excluded_strokes": (Exclusion(1, "A stray mark."),)}
items.amend_item(workspace, item, items.with_part(item, 0, replace(item.parts[0], **marks)))
examine(workspace, item.id)
amend(workspace, item.case, reference="F-1", opinion_level="Probable", opinion="First words.")
issue(workspace, item.case)
amend(workspace, item.case, opinion="Corrected words.", notes="A working note.")
cases.sign_off(workspace, item.case, "reviewer")
issue(workspace, item.case, "The wording was corrected.")
cases.set_closed(workspace, item.case, closed=True)

# F-2: a blind claim against the case's own suspect, revealed, and a pair. Neither is explained yet.
case = cases.start_case(workspace, blind=True)
suspect, *_ = enrol(workspace, [source(5, n, "Own suspect") for n in range(4)], case=case.id)
first, second = (questioned_item(workspace, 5, number, case) for number in (8, 9))
amend(workspace, case.id, reference="F-2", suspect=suspect.code)
examine(workspace, first.id, writer=suspect.code)
examine(workspace, first.id, other_item=second.id)
amend(workspace, case.id, opinion_level="Indications", opinion="Blind words.")
cases.reveal(workspace, case.id)

# F-3: still blind.
case = cases.start_case(workspace, blind=True)
examine(workspace, questioned_item(workspace, 2, 9, case).id)
amend(workspace, case.id, reference="F-3")

validation.validate(workspace, "signature")
design = Design(Recipe("hasan", "none", "knn", ("speed",)), "hold-out")
experiments.conduct(workspace, "signature", design, with_engine=False)
os._exit(0)  # as that release ended: with its write-ahead log left beside the database
