"""The checks of `estoc doctor`. They change nothing, and are safe while the daemon runs."""

import http.client
import json
import os
import platform
import shutil
import socket
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from bridge.errors import Diagnosis, UserError
from bridge.house_rules.library import RulebookLoader
from bridge.install import foundry_data, package
from bridge.install.dependency_check import check_dependencies
from bridge.install.journal_check import check_journal
from bridge.storage import access, database, journal

LITTLE_ROOM = 50 * 2**20
INSTALLING = "start the Estoc program, or run `estoc install-module`"


def examine(folder: Path, port: int, foundry: Path | None) -> Iterator[Diagnosis]:
    system = f"Python {platform.python_version()}, SQLite {database.SQLITE_VERSION}, {platform.system()}"
    yield Diagnosis("ok", "Estoc", f"Version {package.version()} on {system}.")
    checks: dict[str, Callable[[], str]] = {
        "Port": lambda: check_port(port),
        "Data": lambda: check_folder(folder),
        "Journal": lambda: check_journal(folder / journal.FILE),
        "Pairing": lambda: check_pairing(folder / access.FILE),
        "Rules and tables": lambda: check_rulebook(folder),
        "Gear": lambda: check_dependencies(folder),
        "Module": lambda: check_module(foundry),
    }
    for subject, check in checks.items():
        try:
            yield Diagnosis("ok", subject, check())
        except Note as note:
            yield Diagnosis("note", subject, str(note))
        except (UserError, OSError) as error:
            yield Diagnosis("problem", subject, str(error))


def report(folder: Path, port: int, rulebook: object) -> Iterator[list[Diagnosis]]:
    """Yield the findings so far, as a background job does."""
    findings = []
    for each in examine(folder, port, None):
        findings.append(each)
        yield findings


class Note(Exception):
    """A finding that is worth knowing, but no fault."""


def check_port(port: int) -> str:
    try:
        socket.create_server((package.HOST, port)).close()
    except OSError as error:
        try:
            with closing(http.client.HTTPConnection(package.HOST, port, timeout=2)) as connection:
                connection.request("GET", "/module.json")
                manifest = json.loads(connection.getresponse().read(2**16))
            version = {manifest["id"]: manifest["version"]}[package.MODULE_ID]
        except (OSError, http.client.HTTPException, ValueError, KeyError, TypeError):
            raise package.port_error(port, error) from None
        if version != package.version():
            raise UserError(f"The daemon on port {port} is version {version}: stop it and start this one.") from None
        return f"The daemon is running on port {port}."
    return f"Port {port} is free: the daemon is not running."


def check_folder(folder: Path) -> str:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise UserError(f"Cannot write in {folder}: choose another folder with --data-dir.")
    free = shutil.disk_usage(nearest).free
    if free < LITTLE_ROOM:
        raise UserError(f"The disk of {folder} has only {free // 2**20} MiB left: free some space.")
    return f"{folder}{'' if nearest == folder else ' (not made yet)'}, with {free / 2**30:.1f} GiB free."


def check_pairing(file: Path) -> str:
    if browsers := database.count_rows(file, len(access.MIGRATIONS), "tokens"):
        return f"Browsers paired: {browsers}."
    raise Note("No browser is paired yet: start Estoc and enter its code in Foundry.")


def check_rulebook(folder: Path) -> str:
    library = RulebookLoader(folder)
    tables = library.checked().tables
    shelves = tables.attack, tables.critical, tables.fumble, tables.manoeuvre
    sources = [table.source for shelf in shelves for table in shelf.values()]
    rules = f"House rules from {library.file}" if library.overrides else "No house rules"
    return f"{rules}; {len(sources)} tables can be read, {sum(map(bool, sources))} of them imported."


def check_module(foundry: Path | None) -> str:
    modules = foundry_data.find_modules(foundry)
    if modules is None and foundry:
        raise UserError(f"{foundry} is not Foundry's user data: name the folder that holds Data.")
    if modules is None:
        raise Note("Foundry's user data was not found. Unless Foundry is hosted, run `estoc doctor --foundry DIR`.")
    version = foundry_data.installed_version(modules)
    if version is None:
        raise Note(f"It is not in {modules}: {INSTALLING}.")
    theirs, ours = package.series(version), package.series(package.version())
    if theirs != ours:
        remedy = "update Estoc" if theirs > ours else INSTALLING
        raise UserError(f"Version {version} in {modules} does not work with this daemon: {remedy}.")
    return f"Version {version} in {modules}."
