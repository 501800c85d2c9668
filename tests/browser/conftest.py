import shutil

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def violations():
    """Fails the test if any of its pages broke the content security policy."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_phone(browser, violations):
    """Each call gives a page with cookies of its own."""

    def note(message):
        if "Content Security Policy" in message.text:
            violations.append(message.text)

    def new(**options):
        context = browser.new_context(viewport=PHONE, **options)
        context.on("console", note)
        return context.new_page()

    return new
