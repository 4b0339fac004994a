from contextlib import ExitStack

import pytest

from testkit.client import Client, duel
from testkit.in_process import InProcessDaemon
from testkit.process import Daemon


@pytest.fixture(scope="session")
def shared_daemon(tmp_path_factory):
    """A real process, for the tests that need its socket or its lock and do it no harm."""
    with Daemon(tmp_path_factory.mktemp("shared"), "--seed", 1) as daemon:
        yield daemon
    assert "Traceback" not in daemon.log, daemon.log


@pytest.fixture
def daemon(tmp_path):
    """A real process to stop, kill or damage."""
    with Daemon(tmp_path, "--seed", 1, fragile=True) as daemon:
        yield daemon


@pytest.fixture
def local_daemon(tmp_path_factory):
    """A daemon in this process, for every test that needs no socket."""
    with InProcessDaemon(tmp_path_factory.mktemp("local")) as daemon:
        yield daemon


@pytest.fixture
def sit():
    """Connects a `Client` to a daemon."""
    with ExitStack() as stack:

        def sit(daemon, world=None, **hello):
            table = Client(daemon, world, **hello)
            stack.callback(table.close)
            table.admission = table.connect()
            return table

        yield sit


@pytest.fixture
def table(local_daemon, sit):
    return sit(local_daemon)


@pytest.fixture
def fight(table):
    """A duel, with the NPC's numbers revealed."""
    table.settings["reveal"] = True
    return duel(table)
