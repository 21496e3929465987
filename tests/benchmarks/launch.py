"""Run the `inktrace` command as a user would, and measure it."""

import os
import subprocess
import sys
import tempfile
import time

LAUNCHER = (sys.executable, "-c", "from dashboard.launcher import main; main()")


def command(workspace, *arguments):
    """Seconds from start to exit, and the peak gigabytes of its largest process."""
    variables = os.environ | {"INKTRACE_WORKSPACE": str(workspace), "INKTRACE_DATABASE_URL": ""}
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            [*LAUNCHER, *map(str, arguments)], env=variables, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"inktrace {arguments[0]} failed:\n{output.read()}")
    return time.perf_counter() - start, usage.ru_maxrss / 2**20
