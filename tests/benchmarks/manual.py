"""Run and time the manual's example commands as written, in one empty folder.

They work on the demo that the first page sets up. Commands that need a server are left out.
"""

import os
import re
import shlex
import tempfile
from pathlib import Path

from tests.benchmarks.launch import command
from tests.benchmarks.markdown import print_table

DOCS = Path(__file__).parents[2] / "docs"
FIRST_PAGE = "command-line.md"


def examples():
    for page in sorted(DOCS.glob("*.md"), key=lambda page: (page.name != FIRST_PAGE, page.name)):
        for block in re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            for line in block.splitlines():
                if line.startswith("inktrace ") and "://" not in line:
                    yield page.name, shlex.split(line, comments=True)[1:]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        rows = (
            (page, f"`{shlex.join(arguments)}`", f"{command('unused', *arguments)[0]:.1f}")
            for page, arguments in examples()
        )
        print_table("Every command succeeded", ("Page", "Command", "Seconds"), list(rows))


if __name__ == "__main__":
    main()
