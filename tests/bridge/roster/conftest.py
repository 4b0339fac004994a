import pytest

from tests.bridge.tables.command import Estoc


@pytest.fixture
def estoc(tmp_path, capsys):
    return Estoc(tmp_path, capsys)
