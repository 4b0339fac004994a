import socket
import time

import pytest

from bridge.daemon import logs
from bridge.install import foundry_data, package
from bridge.launcher.choices import LauncherChoices, save_choices
from bridge.launcher.launcher import Launcher


@pytest.fixture(autouse=True)
def usual(tmp_path, monkeypatch):
    """Foundry's usual folder, which does not exist yet."""
    monkeypatch.setattr(foundry_data, "usual_places", lambda: [tmp_path / "FoundryVTT"])
    return tmp_path / "FoundryVTT"


@pytest.fixture
def free_port():
    def free_port():
        with socket.create_server((package.HOST, 0)) as free:
            return free.getsockname()[1]

    return free_port


@pytest.fixture
def data(tmp_path, free_port):
    """A data folder whose launcher will take a free port."""
    (folder := tmp_path / "données/launcher").mkdir(parents=True)
    save_choices(folder, LauncherChoices(free_port()))
    return folder.parent


@pytest.fixture
def until():
    """Answers second starts, as the window does, until something is so."""

    def until(launcher, condition=None):
        deadline = time.monotonic() + 60
        while not (condition() if condition else launcher.pairing or launcher.failure):
            assert time.monotonic() < deadline
            time.sleep(0.01)
            launcher.was_called()

    return until


@pytest.fixture
def launch(data, until, monkeypatch):
    """Starts a launcher, and waits until its daemon listens or has failed."""
    monkeypatch.setattr(logs, "configure", lambda stream: stream.close())  # they are the whole process's
    launchers = []

    def launch(folder=data):
        launchers.append(launcher := Launcher(folder))
        assert launcher.start()
        until(launcher)
        return launcher

    yield launch
    for launcher in launchers:
        launcher.close()
