import functools
import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest
from hypothesis import settings

from support.book import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SUB_PATH = "/book/"
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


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
    """The book, served on loopback under a sub-path as GitHub Pages would serve it."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            inside = path.startswith(SUB_PATH)
            return super().translate_path(path[len(SUB_PATH) - 1 :]) if inside else ""

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=site)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser(needs):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)  # Other tests share the cores.

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    needs(path, "a browser: put `chromium` on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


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
