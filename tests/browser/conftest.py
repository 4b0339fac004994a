import pytest
from playwright.sync_api import sync_playwright

from tests.standin import launch


# Not session-wide: sync Playwright holds this thread's event loop, which the asyncio tests need afterwards.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()
