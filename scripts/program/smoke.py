"""Try a built program as a GM would, with no Python on the path: python -m scripts.program.smoke [DIST]

It unpacks the archive in a folder with accents and spaces, outside the checkout. It needs a screen.
"""

import json
import shutil
from collections.abc import Callable
from contextlib import closing

from bridge.install import package
from bridge.scenario import BATTLE
from bridge.storage.backup import shelve
from scripts.program.unpacked import UnpackedProgram, unpacked, wait_for
from testkit.client import SWORDSMAN, Client, done
from testkit.setup_window import SetupWindow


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


def double_click(program: UnpackedProgram) -> None:
    (program.foundry / "Data").mkdir(parents=True)
    with program.double_clicked() as process:
        assert package.is_copied_to(program.foundry / "Data/modules/estoc")
        assert program.double_click().wait(30) == 0
        assert process.poll() is None
        fight(program).close()


def import_and_restore_from_setup(program: UnpackedProgram) -> None:
    """Each is a job in a process of its own. Windows can restore only if the daemon has closed every file."""
    program.run("tables", "export", "broadsword", "glaive.xlsx")
    with program.double_clicked(), closing(Client(program)) as table:
        table.connect()
        backup = shelve(program.data)
        setup = SetupWindow(table, program.data)
        setup.send({"glaive.xlsx": (program.home / "glaive.xlsx").read_bytes()})
        before = program.run("tables", "list", "--imported")
        setup.shown("1 table to import")
        done(setup.use("import"))
        setup.shown("1 table imported")
        assert program.run("tables", "list", "--imported") != before
        done(setup.ask({"type": "restore", "name": backup.name}))
        wait_for(lambda: "restored" in program.log)
        assert program.run("tables", "list", "--imported") == before
        assert table.connect()["type"] == "welcome"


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


TRIALS: tuple[Callable[[UnpackedProgram], None], ...] = (
    version_and_errors,
    play_in_both_languages,
    simulate_on_two_workers,
    import_spreadsheets,
    install_the_module,
    play_through_a_kill,
    double_click,
    import_and_restore_from_setup,
)

if __name__ == "__main__":
    with unpacked(__doc__) as program:
        for trial in TRIALS:
            trial(program)
            print(f"{trial.__name__}: ok", flush=True)
