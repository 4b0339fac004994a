"""The `estoc` command in this process, which saves a test the start of another.

Use `testkit.process` for `serve` and `replay`, which take over the logs, and to test a console or an environment.
"""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from bridge.cli import main


def estoc(*arguments: object) -> CompletedProcess[str]:
    """Run the command, and return its exit status and output. An exception that would crash it is raised."""
    command, status = ["estoc", *map(str, arguments)], 0
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    with patch.object(sys, "argv", command), redirect_stdout(stdout), redirect_stderr(stderr):
        try:
            main()
        except SystemExit as stop:
            if isinstance(stop.code, str):
                print(stop.code, file=stderr)
            status = 1 if isinstance(stop.code, str) else stop.code or 0
    stdout.seek(0)
    stderr.seek(0)
    return CompletedProcess(command, status, stdout.read(), stderr.read())
