"""Real headless Chromium, for the pages that aucref writes.

Import the fixture, and mark the test `needs("chromium", "playwright")`:

    from browser import open_page  # noqa: F401
"""

import shutil

import pytest

# Without these, Chromium tries to reach its makers at every start.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture
def open_page():
    """`open_page(path)` gives a Playwright page. A script error or any fetch fails the test."""
    from playwright.sync_api import sync_playwright

    problems = []

    def open_page(path, *, width=1000, height=900):
        def only_this_file(route):
            if route.request.url == path.as_uri():
                route.continue_()
            else:
                problems.append(f"fetched {route.request.url}")
                route.abort()

        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        page.route("**/*", only_this_file)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(path.as_uri())
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield open_page
        browser.close()
    assert not problems
