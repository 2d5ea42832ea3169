import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from support.book import ROOT
from support.viewing import CHROMIUM, chromium, hosted

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test this built site instead of building one")


@pytest.fixture(scope="session")
def needs():
    """`needs(found, what)` skips a test when `what` is missing, and fails it in CI."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The folder of the built book."""
    if built := request.config.getoption("--site"):
        return built.resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "-q", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser(needs):
    needs(CHROMIUM, "a browser: put `chromium` on PATH, or its path in CHROMIUM")
    expect.set_options(timeout=20_000)  # Other tests share the cores.
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser, site_url):
    """`open_page("anova/", **context_options)`. A script error fails the test."""
    contexts, errors = [], []

    def open_(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(urljoin(site_url, address))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not errors
