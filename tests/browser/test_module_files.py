"""The module's manifest, strings and icons agree with its code and with the daemon."""

import json
import re
import tomllib

from rules_core.state.fighter import CONDITIONS
from testkit.browser.game import MODULE

MANIFEST = json.loads((MODULE / "module.json").read_text(encoding="utf-8"))
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in MODULE.rglob("*.mjs"))


def flatten(tree, prefix=""):
    for key, value in tree.items():
        yield from flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def strings(path):
    return dict(flatten(json.loads((MODULE / path).read_text(encoding="utf-8"))["ESTOC"]))


def test_every_language_has_every_string_with_the_same_placeholders():
    def shape(path):
        return {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in strings(path).items() if text.strip()}

    assert [language["lang"] for language in MANIFEST["languages"]] == ["en", "fr"]
    for language in MANIFEST["languages"]:
        assert shape(language["path"]) == shape("lang/en.json")


def test_the_strings_are_those_that_the_code_uses():
    states = re.search(r"@typedef \{(.+)\} State", SOURCE)[1]
    shown = {*re.findall(r"\w+", states), "ready", "noGM", "noDaemon"} - {"writing", "standby"}
    used = {
        *re.findall(r'"(?:ESTOC\.)?((?:[A-Z][a-z]+)+\.[\w.]+)"', SOURCE),
        *(f"Settings.{key}.{part}" for key in re.findall(r'shown\("(\w+)"\)', SOURCE) for part in ("Name", "Hint")),
        *(f"State.{state}" for state in shown),
    }
    assert used - {"Roll.fromTerms"} == strings("lang/en.json").keys()


def test_every_condition_that_may_be_shown_has_an_icon():
    assert {path.stem for path in (MODULE / "icons").iterdir()} == set(CONDITIONS) - {"hidden"}


def test_the_module_has_the_version_of_the_package():
    project = tomllib.loads((MODULE.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert MANIFEST["version"] == project["version"]
