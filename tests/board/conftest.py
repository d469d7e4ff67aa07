import os

import pytest
from driver import Board, launch_chromium, served
from playwright.sync_api import Error, sync_playwright


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error:
            if os.environ.get("GRIDWALK_REQUIRE_BROWSER"):
                raise
            pytest.skip("Chromium is not installed, so the board's page was not tested")
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def address():
    with served() as url:
        yield url


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or on any request that leaves the machine."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on(
        "request",
        lambda asked: (
            "127.0.0.1:" in asked.url or asked.url.startswith("data:") or faults.append(asked)
        ),
    )
    yield page
    context.close()
    assert not faults


@pytest.fixture
def board(page, address):
    return Board(page, address)
