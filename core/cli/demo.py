"""inktrace demo"""

from pathlib import Path
from typing import Annotated

import typer

from core.cli import console


def demo(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write them.")],
) -> None:
    """Write the demo's synthetic files, listed in known.csv, questioned.csv and forms.csv."""
    from core.casework.workspace.demo import write_files

    with console.progress_bar() as progress:
        count = write_files(folder, progress)
    workspace = f'--workspace "{folder / "workspace"}"'
    console.say(
        f"Wrote {count:,} synthetic samples. To try them apart from your own data:\n"
        f'  inktrace enroll --manifest "{folder / "known.csv"}" {workspace}\n'
        f'  inktrace rank --manifest "{folder / "questioned.csv"}" {workspace}'
    )
