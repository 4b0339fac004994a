"""Every command's help."""

import pytest
from typer.testing import CliRunner

from bridge.cli import app


def commands(group, *path):
    yield path
    for command in group.registered_commands:
        yield (*path, command.name or command.callback.__name__)
    for inner in group.registered_groups:
        yield from commands(inner.typer_instance, *path, inner.name)


@pytest.mark.parametrize("command", list(commands(app)), ids=" ".join)
def test_a_flag_is_not_shown_as_taking_a_value(command):
    result = CliRunner().invoke(app, [*command, "--help"])
    assert result.exit_code == 0
    assert "bool" not in result.output.lower()
