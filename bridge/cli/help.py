"""Keeps `<bool>` out of the help: Typer prints it beside each flag, even `--help`, as if the flag took a value."""

from typing import Any

import typer
from typer.core import TyperGroup, TyperOption


class PlainFlagsGroup(TyperGroup):
    """A group of commands whose flags, at any depth, show no type."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        hide_flag_types(self)


def hide_flag_types(command: Any) -> None:
    for parameter in command.get_params(typer.Context(command)):
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    if isinstance(command, TyperGroup):
        for inner in command.commands.values():
            hide_flag_types(inner)
