"""Try a built program as a GM would, with no Python on the path: python -m scripts.program.smoke [DIST]

It unpacks the archive in a folder with accents and spaces, outside the checkout. It needs a screen.
"""

import argparse
import json
import re
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.install import package
from bridge.scenario import BATTLE
from scripts.program.unpacked import UnpackedProgram, wait_for
from testkit.client import SWORDSMAN, Client, done

MOST_MEMORY = 100  # MB


def version_and_errors(program: UnpackedProgram) -> None:
    assert program.run("--version").strip() == f"Estoc {package.version()}"
    assert "simulate" in program.run("--help")
    assert "nowhere.toml" in program.run("play", "nowhere.toml", status=1)
    assert "--nonsense" in program.run("play", "--nonsense", status=2)


def play_in_both_languages(program: UnpackedProgram) -> None:
    assert "Round 1" in program.run("play")
    assert "Attaque" in program.run("play", "--lang", "fr").title()


def simulate_on_two_workers(program: UnpackedProgram) -> None:
    scenario = shutil.copy(BATTLE, program.home / "mêlée.toml")
    alone, shared = (
        json.loads(program.run("simulate", scenario, "--fights", 60, "--workers", workers, "--json"))
        for workers in (1, 2)
    )
    assert shared == alone
    assert shared["fights"] == 60


def import_spreadsheets(program: UnpackedProgram) -> None:
    for suffix in ("xlsx", "ods", "csv"):
        program.run("tables", "export", "broadsword", f"épée.{suffix}")
        program.run("tables", "import", f"épée.{suffix}", "--name", f"from_{suffix}")
        assert f"from_{suffix}" in program.run("tables", "list", "--imported")
    (program.home / "troupe.csv").write_bytes("Nom;Points de coup\nBérengère de Châlons;80\n".encode("cp1252"))
    program.run("roster", "import", "troupe.csv")
    assert "Bérengère de Châlons" in program.run("roster", "export")


def install_the_module(program: UnpackedProgram) -> None:
    (foundry := program.home / "Données de Foundry").mkdir()
    for _ in range(2):
        program.run("install-module", foundry)
    assert package.is_copied_to(foundry / "Data/modules/estoc")


def play_through_a_kill(program: UnpackedProgram) -> None:
    with program.serving():
        table = fight(program)
        assert "The daemon is running" in program.run("doctor", "--port", program.port)
        assert "is in use" in program.run("serve", "--port", program.port, "--data-dir", "other", status=1)
        assert "already using" in program.run("serve", "--port", 0, status=1)
        program.run("backup", "sauvegardé.zip")
        table.do("go_prone", "aude")
    with program.serving():
        assert table.connect()["type"] == "welcome"
        done(table.ask("undo"))
        table.close()
    program.run("restore", "sauvegardé.zip")
    assert "Journal: Sound" in program.run("doctor", "--port", program.port)
    with program.serving():
        assert table.connect()["type"] == "mismatch"  # the world has gone on since the backup
        table.close()


def double_click(program: UnpackedProgram) -> str:
    (program.foundry / "Data").mkdir(parents=True)
    started = time.monotonic()
    with program.double_clicked() as process:
        figures = f"ready in {time.monotonic() - started:.1f} s"
        assert package.is_copied_to(program.foundry / "Data/modules/estoc")
        assert program.double_click().wait(30) == 0
        assert process.poll() is None
        fight(program).close()
        if sys.platform == "linux":
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
            assert peak < MOST_MEMORY, peak
            figures += f", {peak:.0f} MB at most"
    log = (program.data / "launcher/estoc.log").read_text(encoding="utf-8")
    assert "world connected" in log
    assert "Traceback" not in log, log
    return figures


def fight(program: UnpackedProgram) -> Client:
    """Pair, attack, and wait for a forecast from a background job."""
    table = Client(program)
    assert table.connect()["type"] == "welcome"
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | {"skills": {"long_blades": [30, 300]}})
    table.enlist("wulf", 0, 1.5, 180, "danes", {"hits": 5})
    done(table.ask("simulate", envelope={"values": {"joins.aude": True, "joins.wulf": True}}))
    table.do("attack", "aude", "wulf")
    assert table.cards
    wait_for(lambda: "median of 1 round" in str(table.view("simulation")))
    return table


TRIALS: tuple[Callable[[UnpackedProgram], str | None], ...] = (
    version_and_errors,
    play_in_both_languages,
    simulate_on_two_workers,
    import_spreadsheets,
    install_the_module,
    play_through_a_kill,
    double_click,
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", nargs="?", type=Path, default=Path("dist"), help="where the build put its archive")
    (archive,) = parser.parse_args().dist.glob(f"Estoc-{package.version()}-*")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        program = UnpackedProgram(archive, Path(scratch, "Jeux de rôle à Noël"))
        for trial in TRIALS:
            print(f"{trial.__name__}: {trial(program) or 'ok'}", flush=True)
