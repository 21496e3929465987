"""The commands. Each imports what it needs only when it runs, which keeps --help instant."""

from typing import Annotated

import typer

import core
from core.cli import (
    backup,
    bundle,
    chart,
    compare,
    demo,
    enroll,
    experiment,
    features,
    group,
    inspect,
    profile,
    report,
    train,
    validate,
)
from core.cli.console import guarded

app = typer.Typer(
    help="Compare online handwriting with known writers. With no command, opens the dashboard.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"max_content_width": 120},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"InkTrace {core.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Holds the options that come before a command."""


for command in (
    demo.demo,
    inspect.inspect,
    inspect.export,
    profile.profile,
    enroll.enroll,
    compare.rank,
    compare.verify,
    group.group,
    report.report,
    chart.chart,
    bundle.bundle,
    bundle.recompute,
    enroll.refit,
    train.train,
    features.features,
    experiment.experiment,
    validate.validate,
    backup.audit,
    backup.backup,
    backup.restore,
    backup.scrub,
):
    app.command()(guarded(command))
