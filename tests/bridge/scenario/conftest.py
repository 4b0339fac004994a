import json
import textwrap

import pytest
from typer.testing import CliRunner

from bridge.cli import app


@pytest.fixture
def estoc_play(tmp_path):
    """What `estoc play` prints for a scenario's text, or for the bundled battle."""

    def run(text, *options):
        file = tmp_path / "fight.toml"
        if text is not None:
            file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
            options = (str(file), *options)
        arguments = ["play", *options, "--data-dir", str(tmp_path / "data")]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).output

    return run


@pytest.fixture
def steps_of(estoc_play):
    return lambda text, *options: [json.loads(line) for line in estoc_play(text, "--json", *options).splitlines()]
