"""The daemon that most tests run on must not hide a bug behind its polite error."""

import pytest

from bridge.storage.journal import Journal
from testkit.client import Client, duel
from testkit.in_process import InProcessDaemon


@pytest.fixture
def client(tmp_path):
    with InProcessDaemon(tmp_path) as daemon:
        client = Client(daemon)
        client.connect()
        yield client


def test_an_internal_error_fails_the_test_with_its_traceback(client, monkeypatch):
    def broken(*_):
        raise RuntimeError("a bug, on purpose")

    duel(client)
    monkeypatch.setattr(Journal, "append", broken)
    with pytest.raises(AssertionError, match=r"(?s)Traceback.*RuntimeError: a bug, on purpose"):
        client.act("go_prone", "aude")


def test_waiting_on_a_silent_daemon_times_out(client):
    with pytest.raises(TimeoutError):
        client.hear(timeout=0)
