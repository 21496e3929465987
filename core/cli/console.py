"""What all commands share: results on standard output, everything else on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.errors import InkTraceError
from core.progress import Progress, silent

if TYPE_CHECKING:
    from core.casework.workspace import Workspace

WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        envvar="INKTRACE_WORKSPACE",
        help="The workspace folder. By default, one in your data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]

_CONTROL_CODES = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160)), "�")


def workspace_at(folder: Path | None, *, create: bool = False) -> "Workspace":
    """Only a command that stores something may `create` it."""
    from core.casework.workspace import open_workspace

    return open_workspace(folder, create=create)


def show(text: str) -> None:
    """Print a result for a person. A name cannot steer the terminal."""
    print(text.translate(_CONTROL_CODES))


def say(message: str) -> None:
    print(message.translate(_CONTROL_CODES), file=sys.stderr)


def emit(record: Any) -> None:
    """Print one line of JSON, in ASCII so that no terminal's encoding can garble it."""
    import json

    from core.store.packing import to_json

    print(json.dumps(json.loads(to_json(record))))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    with Bar(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=None)
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done, total=total
        )


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Turn the faults that a person can mend into one line and exit status 1."""

    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            command(*args, **kwargs)
        except BrokenPipeError:
            raise
        except InkTraceError as error:
            say(str(error))
            raise typer.Exit(1) from error
        except OSError as error:
            say(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
            raise typer.Exit(1) from error

    return run
