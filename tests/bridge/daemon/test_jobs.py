"""Background jobs, in real processes."""

import ctypes
import operator
import os
import socket
import subprocess
import sys
from queue import Queue
from unittest.mock import Mock

import pytest

from bridge.daemon import job_worker
from bridge.daemon.jobs import BackgroundJobs
from bridge.play.context import Job
from testkit.client import SWORDSMAN, done
from testkit.process import Daemon

PATIENCE = 60

# Jobs are pickled by name, so they live in a module that the worker can import.
JOBS = """
import os, socket, time

def niceness(rulebook):
    return os.nice(0)

def crash(rulebook):
    os._exit(3)

def echo(rulebook, port):
    with socket.create_connection(("127.0.0.1", port)) as line:
        return line.recv(100)

def count_then_wait(rulebook, port):
    yield from range(1, 1001)
    with socket.create_connection(("127.0.0.1", port)) as line:
        yield line.recv(100)

def count_for_ever(rulebook, port):
    with socket.create_connection(("127.0.0.1", port)) as line:
        try:
            while True:
                yield time.monotonic()
                time.sleep(0.01)
        finally:
            line.sendall(b"tidied")

def give_up(rulebook):
    yield "half"
    raise ValueError
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    (tmp_path / "invented_jobs.py").write_text(JOBS)
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("invented_jobs")
    del sys.modules["invented_jobs"]


@pytest.fixture
def ended():
    return Queue()


@pytest.fixture
def jobs(tmp_path, ended):
    jobs = BackgroundJobs(tmp_path, ended.put)
    yield jobs
    jobs.close()


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        yield server


def accepted(listener):
    line, _ = listener.accept()
    line.settimeout(PATIENCE)
    return line


def test_a_job_runs_with_the_gms_rulebook_and_announces_its_end(tmp_path, jobs, ended):
    (tmp_path / "house-rules.toml").write_text('[presets.giant]\nname = "Giant"\nhits = 333\n')
    jobs.start("key", operator.attrgetter("presets"))
    assert (jobs.of("key"), jobs.of("other")) == (Job(), None)
    ended.get(timeout=PATIENCE)
    assert jobs.of("key").result["giant"].hits == 333


def test_a_job_that_raises_or_crashes_has_failed(jobs, ended, work):
    jobs.start("raises", getattr, "nothing")
    jobs.start("crashes", work.crash)
    ended.get(timeout=PATIENCE)
    ended.get(timeout=PATIENCE)
    assert jobs.of("raises").state == jobs.of("crashes").state == "failed"


def test_a_generators_latest_result_comes_without_a_report_for_each(jobs, ended, work, listener):
    jobs.start("key", work.count_then_wait, listener.getsockname()[1])
    with accepted(listener) as line:
        news = []
        while jobs.of("key").result != 1000:
            news.append(ended.get(timeout=PATIENCE))
        assert (jobs.of("key").state, len(news) < 10) == ("running", True)
        line.sendall(b"last")
        while jobs.of("key").running:
            assert ended.get(timeout=PATIENCE) == "key"
    assert (jobs.of("key").state, jobs.of("key").result) == ("done", b"last")


def test_a_stopped_job_keeps_its_result_and_tidies_up(jobs, ended, work, listener):
    jobs.start("key", work.count_for_ever, listener.getsockname()[1])
    with accepted(listener) as line:
        ended.get(timeout=PATIENCE)
        jobs.stop("key")
        kept = jobs.of("key")
        assert (line.recv(100), line.recv(1)) == (b"tidied", b"")
    assert (kept.state, type(kept.result), jobs.of("key")) == ("stopped", float, kept)


def test_a_generator_that_raises_has_failed(jobs, ended, work):
    jobs.start("key", work.give_up)
    while jobs.of("key").running:
        ended.get(timeout=PATIENCE)
    assert jobs.of("key").state == "failed"


def test_a_new_job_stops_only_the_last_of_its_key(jobs, ended, work, listener):
    lines = []
    for key in ("one world", "another", "one world"):
        jobs.start(key, work.echo, listener.getsockname()[1])
        lines.append(accepted(listener))
    with lines[0] as replaced, lines[1] as other, lines[2] as latest:
        assert replaced.recv(1) == b""
        other.sendall(b"danes")
        ended.get(timeout=PATIENCE)
        assert (jobs.of("another").result, jobs.of("one world").state) == (b"danes", "running")
        jobs.close()
        assert latest.recv(1) == b""
    assert ended.empty()


@pytest.mark.skipif(os.name == "nt", reason="A killed process resets its connections there")
def test_a_job_dies_with_a_killed_daemon(tmp_path, work, listener):
    program = (
        "import sys, pathlib; sys.path.append(sys.argv[1]); import invented_jobs;"
        "from bridge.daemon.jobs import BackgroundJobs; jobs = BackgroundJobs(pathlib.Path(sys.argv[1]));"
        "jobs.start('key', invented_jobs.echo, int(sys.argv[2])); input()"
    )
    command = [sys.executable, "-c", program, tmp_path, str(listener.getsockname()[1])]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as daemon, accepted(listener) as line:
        daemon.kill()
        assert line.recv(1) == b""


@pytest.mark.skipif(os.name == "nt", reason="It has priority classes instead")
def test_a_job_has_a_lower_priority(jobs, ended, work):
    jobs.start("key", work.niceness)
    ended.get(timeout=PATIENCE)
    assert jobs.of("key").result == min(os.nice(0) + 10, 19)


def test_on_windows_it_asks_for_the_class_below_normal(monkeypatch):
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    monkeypatch.setattr(job_worker, "sys", Mock(platform="win32"))
    job_worker.lower_priority()
    assert ctypes.windll.kernel32.SetPriorityClass.call_args.args[1] == 0x4000


def test_a_real_daemon_tells_the_gm_of_a_simulations_figures_and_stops_during_another(tmp_path, sit):
    with Daemon(tmp_path) as daemon:
        table = sit(daemon)
        table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | {"skills": {"long_blades": [30, 300]}})
        table.enlist("wulf", 0, 1.5, 180, "danes", {"hits": 5})
        both = {"values": {"joins.aude": True, "joins.wulf": True}}
        done(table.ask("simulate", envelope=both))
        assert table.hear(timeout=PATIENCE)["type"] == "show"
        assert "median of 1 round" in str(table.view("simulation"))
        done(table.ask("simulate", envelope=both))
        assert daemon.stop() == 0
    assert "Traceback" not in daemon.log
