import pytest

from tests.bridge.tables.command import Estoc


@pytest.fixture
def estoc(tmp_path):
    return Estoc(tmp_path)
