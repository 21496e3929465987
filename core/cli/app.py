"""The commands. Each imports what it needs only when it runs, which keeps --help instant."""

import typer

from core.cli import compare, demo, enroll, inspect, safekeeping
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
    enroll.enroll,
    compare.rank,
    compare.verify,
    enroll.refit,
    safekeeping.audit,
    safekeeping.backup,
    safekeeping.restore,
):
    app.command()(guarded(command))
