import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, Lab, chromium, find_chromium, serve

expect.set_options(timeout=PATIENCE)

NO_BROWSER = (
    "The browser tests need Chromium or Chrome. Install one (on Debian: apt-get install "
    "chromium), or set CHROMIUM to its path."
)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with serve(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture(scope="module")
def browser(server):
    """Not for the session: Playwright holds an event loop, which other tests must not find."""
    with chromium() as running:
        yield running


@pytest.fixture
def new_lab(browser, server):
    """Opens pages with Playwright's options. A failure shown in a widget fails the test."""
    labs = []
    server.forget_games()

    def open_page(**options):
        labs.append(Lab(browser, server, **options))
        return labs[-1]

    yield open_page
    failures = [t for lab in labs for t in lab.page.locator(".pw-failure").all_text_contents()]
    for lab in labs:
        lab.close()
    assert not failures


@pytest.fixture
def lab(new_lab):
    return new_lab()


@pytest.fixture(scope="module")
def open_notebook(browser, server):
    lab = Lab(browser, server, has_touch=True).start(*[""] * 12)
    yield lab
    lab.close()


@pytest.fixture
def desk(open_notebook):
    """One long notebook for a whole module, since opening a page takes longer than most tests."""
    open_notebook.server.forget_games()
    yield open_notebook
    errors, open_notebook.errors[:] = open_notebook.errors[:], []
    assert not open_notebook.page.locator(".pw-failure").all_text_contents()
    assert not errors
