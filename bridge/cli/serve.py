"""`estoc serve`: run the daemon."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, Port, data_dir
from bridge.files.data_dir import find_data_dir
from bridge.install import package

BANNER = """\
Estoc {version} is listening on {address}, with its data in {folder}

  1. Install the module, once: run `estoc install-module`, or paste this manifest URL in Foundry's setup:
     http://{address}/module.json
  2. In your world, enable Estoc under Manage Modules.
  3. As the GM, enter this pairing code when Foundry asks, once for each browser: {code}
     It works once, within 10 minutes; `{pair}` gives another.

Leave this running while you play. Ctrl+C stops it."""


def serve(
    context: typer.Context,
    port: Port = package.PORT,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Roll repeatable dice, for tests.")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add the conversation to this file, for `estoc replay`.")
    ] = None,
    log_json: Annotated[bool, typer.Option("--log-json", help="Log one JSON object a line.")] = False,
    data: DataDir = None,
) -> None:
    """Run the daemon that Foundry talks to."""
    from bridge.daemon import logs, running

    folder = data_dir(context, data)

    def ready(daemon: running.Listening) -> None:
        signal.signal(signal.SIGTERM, lambda *_: daemon.stop())
        address, code = f"{package.HOST}:{daemon.port}", daemon.code
        pair = "estoc pair" if folder == find_data_dir() else f'estoc pair --data-dir "{folder}"'
        typer.echo(BANNER.format(version=package.version(), address=address, folder=folder, code=code, pair=pair))

    logs.configure(as_json=log_json)
    running.run(folder, port, seed, record, ready)
