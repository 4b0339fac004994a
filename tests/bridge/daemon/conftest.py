from contextlib import ExitStack

import pytest

from testkit.client import Table, duel
from testkit.process import Daemon


@pytest.fixture(scope="session")
def shared_daemon(tmp_path_factory):
    """For the tests that need only a world of their own."""
    with Daemon(tmp_path_factory.mktemp("shared"), "--seed", 1) as daemon:
        yield daemon
    assert "Traceback" not in daemon.log, daemon.log


@pytest.fixture
def daemon(tmp_path):
    """One to stop, kill or damage."""
    with Daemon(tmp_path, "--seed", 1, fragile=True) as daemon:
        yield daemon


@pytest.fixture
def sit():
    """Connects a `Table` to a daemon."""
    with ExitStack() as stack:

        def sit(daemon, world=None, **hello):
            table = Table(daemon, world, **hello)
            stack.callback(table.close)
            table.admission = table.connect()
            return table

        yield sit


@pytest.fixture
def table(sit, shared_daemon):
    return sit(shared_daemon)


@pytest.fixture
def fight(table):
    """A duel, with the NPC's numbers revealed."""
    table.settings["reveal"] = True
    return duel(table)
