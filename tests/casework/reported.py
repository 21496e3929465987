"""A case that is ready to report, in the test's own workspace."""

from dataclasses import replace

from core.casework import cases, reports
from core.casework.cases.examination import examine
from core.casework.cases.opinions import record_opinion
from core.casework.gallery.enrolment import enrol
from tests.casework.material import questioned_item, source

BYSTANDERS = ("Bystander Two", "Bystander Three")


def searched_case(workspace, name="Ann Author", seed=1):
    """Seed 1 is `name`'s own signature; any seed above 3 is a stranger's."""
    names = enumerate((name, *BYSTANDERS), 1)
    enrol(workspace, [source(s, number, writer) for s, writer in names for number in range(5)])
    return examine(workspace, questioned_item(workspace, seed).id)


def amend(workspace, case, **changes):
    seen = cases.get_case(workspace, case)
    return cases.amend_case(workspace, seen, replace(seen, **changes))


def opine(workspace, case, topic, level="", reasons=""):
    seen = cases.get_case(workspace, case).opinion_on(topic)
    record_opinion(workspace, case, seen, replace(seen, level=level, reasons=reasons))


def issue(workspace, case, correction=""):
    return reports.issue(workspace, reports.snapshot(workspace, case), correction)
