import os
import zlib
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.game import Game
from testkit.standin import launch

WORLDS = count()
expect.set_options(timeout=15_000)


# Not session-wide: sync Playwright holds this thread's event loop, which the asyncio tests need afterwards.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture(scope="package")
def shared_daemon(tmp_path_factory):
    with FixedPortDaemon(tmp_path_factory.mktemp("daemon"), "--seed", 1) as daemon:
        yield daemon


@pytest.fixture
def daemon(shared_daemon):
    """One process serves all the tests, each in a world of its own. A test may kill it."""
    if not shared_daemon.running:
        shared_daemon.start()
    yield shared_daemon
    shared_daemon.check_log()


@pytest.fixture
def lay(request, browser, daemon):
    """Lays a `Game` on a field, with nobody seated.

    A test that asks for `generation` runs in both versions of Foundry. The others are shared out between the two,
    unless ESTOC_FOUNDRY names one.
    """
    if "generation" in request.fixturenames:
        generation = request.getfixturevalue("generation")
    else:
        generation = int(os.environ.get("ESTOC_FOUNDRY") or 13 + zlib.crc32(request.node.name.encode()) % 2)

    def lay(field, daemon=daemon):
        field.id = f"world-{next(WORLDS)}"
        return stack.enter_context(Game(browser, field, daemon, generation))

    with ExitStack() as stack:
        yield lay


@pytest.fixture
def play(lay):
    """Opens a `Game` on a field, with its GM seated."""
    return lambda field, **options: lay(field).open(**options)
