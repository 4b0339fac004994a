from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.game import Game
from tests.standin import launch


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


@pytest.fixture
def play(browser, generation, tmp_path_factory):
    """Opens a `Game` on a field, once for each version of Foundry."""
    with ExitStack() as stack:
        yield lambda field, **options: stack.enter_context(
            Game(browser, field, tmp_path_factory.mktemp("game"), generation=generation, **options)
        )
