"""What the window shows, as words and buttons."""

from typing import Literal, NamedTuple

from bridge.errors import UserError
from bridge.install import package
from bridge.launcher.launcher import Launcher
from bridge.storage.database import Damaged
from bridge.storage.lock import FolderInUse
from bridge.text import Speaker
from bridge.text.controls import printable

Tone = Literal["good", "waiting", "bad"]
LauncherButton = Literal[
    "copy", "new_code", "choose_foundry", "save_zip", "downgrade", "update_module", "retry", "choose_port", "repair"
]


class LauncherSection(NamedTuple):
    """A part of the window. `value` is what its Copy button copies, which is shown large if it is a code."""

    title: str
    text: str
    tone: Tone | None = None
    buttons: tuple[LauncherButton, ...] = ()
    value: str = ""
    is_code: bool = False


def sections(launcher: Launcher, speaker: Speaker) -> list[LauncherSection]:
    parts = [connection(launcher, speaker), pairing(launcher, speaker), module(launcher, speaker)]
    if launcher.repairs:
        parts.append(LauncherSection(speaker.say("launcher.repaired"), " ".join(launcher.repairs), "waiting"))
    if launcher.other_version:
        text = speaker.say("launcher.other_version_advice", version=package.version(), other=launcher.other_version)
        parts.append(LauncherSection(speaker.say("launcher.other_version"), text, "waiting"))
    return [part for part in parts if part]


def connection(launcher: Launcher, speaker: Speaker) -> LauncherSection:
    if error := launcher.failure:
        text, buttons = failure(error, launcher, speaker)
        return LauncherSection(speaker.say("launcher.not_running"), text, "bad", ("retry", *buttons))
    if launcher.port is None:
        return LauncherSection(speaker.say("launcher.starting"), "", "waiting")
    if worlds := launcher.worlds:
        title = speaker.say("launcher.connected", worlds=printable(", ".join(worlds)))
        if all(worlds.values()):
            return LauncherSection(title, speaker.say("launcher.keep_open"), "good")
        return LauncherSection(title, speaker.say("launcher.mismatch"), "waiting")
    paired = (code := launcher.pairing) and code.paired
    text = speaker.say("launcher.open_world") if paired else speaker.say("launcher.first_steps")
    if launcher.port == package.PORT:
        return LauncherSection(speaker.say("launcher.waiting"), text, "waiting")
    text += " " + speaker.say("launcher.other_port", port=str(launcher.port))
    return LauncherSection(speaker.say("launcher.waiting"), text, "waiting", ("choose_port",))


def failure(error: Exception, launcher: Launcher, speaker: Speaker) -> tuple[str, tuple[LauncherButton, ...]]:
    """Return why the daemon is not running, and the buttons that may put it right."""
    match error:
        case package.PortUnavailable():
            return speaker.say("launcher.port_taken", port=str(launcher.choices.port)), ("choose_port",)
        case FolderInUse() | TimeoutError():
            return speaker.say("launcher.in_use", folder=launcher.data), ()
        case Damaged(repairable=True):
            return speaker.say("launcher.damaged", folder=launcher.data), ("repair",)
        case _ if launcher.daemon is None:
            cause = error if isinstance(error, OSError) else error.__cause__ or error.__context__
            return speaker.say("launcher.unwritable", folder=launcher.data, why=getattr(cause, "strerror", error)), ()
        case UserError():
            return str(error), ()
    return speaker.say("launcher.bug", problem=repr(error)), ()


def pairing(launcher: Launcher, speaker: Speaker) -> LauncherSection | None:
    if (latest := launcher.pairing) is None:
        return None
    title = speaker.say("launcher.code")
    if latest.problem:
        return LauncherSection(title, latest.problem, "bad")
    if latest.code:
        text = speaker.say("launcher.code_advice")
        return LauncherSection(title, text, None, ("copy", "new_code"), latest.code, is_code=True)
    return LauncherSection(title, speaker.say("launcher.code_spent"), None, ("new_code",))


def module(launcher: Launcher, speaker: Speaker) -> LauncherSection | None:
    if (update := launcher.module) is None:
        return None
    title = speaker.say("launcher.module")
    text = speaker.say(f"module_update.{update.state}", version=package.version(), **update._asdict())
    elsewhere: tuple[LauncherButton, ...] = "choose_foundry", "save_zip"
    match update.state:
        case "current":
            return LauncherSection(title, text, "good", elsewhere)
        case "installed" | "updated":
            return LauncherSection(title, text, "good" if launcher.worlds else "waiting", elsewhere)
        case "newer":
            return LauncherSection(title, text, "waiting", ("downgrade", "choose_foundry"))
        case "failed":
            return LauncherSection(title, text, "bad", ("update_module", "choose_foundry"))
    if launcher.port is None:
        return LauncherSection(title, text, "waiting", elsewhere)
    text += " " + speaker.say("launcher.manifest")
    url = f"http://{package.HOST}:{launcher.port}/module.json"
    return LauncherSection(title, text, "waiting", ("copy", *elsewhere), url)
