"""Shared by the tests in a real browser."""

import contextlib

from playwright.sync_api import expect

from rsquared_book import runtime

RUNTIME = "the browser's runtime: run `rsquared-book runtime`, then build"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Starting Python takes seconds, and far longer on a busy machine.
PATIENCE = 180_000


def has_python(site):
    return (site / "assets/runtime/manifest.json").exists()


@contextlib.contextmanager
def lasting_page(browser, site_url, address):
    """A page for several tests, so that Python starts once. It may only read from the site."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    errors, requests = [], []
    context.on("weberror", lambda error: errors.append(error.error.message))
    context.on("request", lambda request: requests.append((request.method, request.url)))
    page = context.new_page()
    page.goto(site_url + address)
    yield page
    context.close()
    assert not errors
    for method, url in requests:
        assert method == "GET" and url.startswith(site_url) and "?" not in url


@contextlib.contextmanager
def from_file(browser, path):
    """Not `open_page`: Material's search raises an error here, except in the offline build."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(path.as_uri())
        yield page


def finished(panel):
    """Wait for the work in this panel to end, and return its status line."""
    expect(panel.get_by_role("progressbar")).to_be_hidden(timeout=PATIENCE)
    return panel.get_by_role("status").inner_text()


def add_axe(page, needs):
    needs(runtime.AXE.is_cached, "axe-core: run `rsquared-book runtime`")
    page.add_script_tag(path=runtime.AXE.path("axe.min.js"))


def assert_accessible(page, selector, needs):
    """In both themes, and without sideways scrolling on a phone."""
    add_axe(page, needs)
    page.add_style_tag(content="* { transition: none !important }")
    desktop = page.viewport_size
    page.set_viewport_size({"width": 375, "height": 700})
    for scheme in ("slate", "default"):
        page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        found = page.evaluate("([s, runOnly]) => axe.run(s, { runOnly })", [selector, WCAG])
        assert [(v["id"], v["nodes"][0]["html"]) for v in found["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.set_viewport_size(desktop)
