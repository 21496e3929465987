"""The commands. Each imports what it needs only when it runs, which keeps --help instant."""

import typer

from core.cli import (
    bundle,
    compare,
    demo,
    enroll,
    experiment,
    features,
    inspect,
    profile,
    report,
    safekeeping,
    validate,
)
from core.cli.console import guarded

app = typer.Typer(
    help="Compare online handwriting with known writers. With no command, opens the dashboard.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (
    demo.demo,
    inspect.inspect,
    inspect.export,
    profile.profile,
    enroll.enroll,
    compare.rank,
    compare.verify,
    report.report,
    bundle.bundle,
    bundle.recompute,
    enroll.refit,
    features.features,
    experiment.experiment,
    validate.validate,
    safekeeping.audit,
    safekeeping.backup,
    safekeeping.restore,
):
    app.command()(guarded(command))
