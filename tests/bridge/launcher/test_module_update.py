"""The module that a start puts in Foundry, and the one that a release offers."""

import json
import zipfile

import pytest

from bridge.install import package
from bridge.launcher.module_update import update_module
from scripts.program.release import write_module


@pytest.fixture
def module(usual):
    (usual / "Data").mkdir(parents=True)
    assert update_module(None).state == "installed"
    return usual / "Data/modules/estoc"


def set_version(module, version):
    (module / "module.json").write_text(json.dumps({"id": "estoc", "version": version, "manifest": "elsewhere"}))


def version_of(module):
    return json.loads((module / "module.json").read_bytes())["version"]


def test_the_same_module_is_left_alone_even_if_foundry_downloaded_it(module):
    set_version(module, package.version())
    assert update_module(None).state == "current"
    assert "elsewhere" in (module / "module.json").read_text()


def test_an_older_module_is_replaced_whole(module):
    set_version(module, "0.1.0")
    (module / "gone.mjs").touch()
    assert update_module(None)[:3] == ("updated", module.parent, "0.1.0")
    assert version_of(module) == package.version()
    assert not (module / "gone.mjs").exists()


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_text("half")])
def test_a_spoilt_module_is_mended(module, spoil):
    spoil(module / "estoc.mjs")
    assert update_module(None).state == "updated"
    assert (module / "estoc.mjs").read_bytes() == (package.MODULE_FOLDER / "estoc.mjs").read_bytes()


@pytest.mark.parametrize("newer", ["10.0.0", f"{package.version()}.1"])
def test_a_newer_module_is_replaced_only_on_request(module, newer):
    set_version(module, newer)
    assert (update_module(None).state, version_of(module)) == ("newer", newer)
    assert (update_module(None, downgrade=True).state, version_of(module)) == ("updated", package.version())


def test_nothing_is_written_where_there_is_no_foundry(tmp_path):
    (tmp_path / "letter.txt").touch()
    assert [update_module(each).state for each in (None, tmp_path)] == ["no_foundry", "not_foundry"]
    assert [each.name for each in tmp_path.iterdir()] == ["letter.txt"]


def test_a_folder_that_cannot_be_written_is_named(usual):
    (usual / "Data").mkdir(parents=True)
    (usual / "Data/modules").touch()
    update = update_module(None)
    assert update.state == "failed"
    assert "modules" in update.problem


def test_a_release_is_downloaded_from_its_tag_and_updated_from_the_latest(tmp_path):
    tag = f"v{package.version()}"
    write_module("https://example.org/estoc", tag, tmp_path)
    manifest = json.loads((tmp_path / "module.json").read_bytes())
    assert manifest["download"] == f"https://example.org/estoc/releases/download/{tag}/estoc.zip"
    assert manifest["manifest"] == "https://example.org/estoc/releases/latest/download/module.json"
    with zipfile.ZipFile(tmp_path / "estoc.zip") as archive:
        assert json.loads(archive.read("module.json")) == manifest
    with pytest.raises(SystemExit, match="The tag is v9"):
        write_module("https://example.org/estoc", "v9", tmp_path)
