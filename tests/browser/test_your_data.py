"""The page for a reader's own data, in a real browser."""

import os
import shlex
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

import rsquared
from rsquared.cli import main
from support.book import ROOT
from support.in_browser import (
    PATIENCE,
    RUNTIME,
    assert_accessible,
    finished,
    from_file,
    has_python,
    lasting_page,
)

FIVE_POINTS = "x\ty\r\n1\t11\r\n2\t13\r\n3\t12\r\n4\t15\r\n5\t14\r\n"
MESSY = (
    "Résumé\r\n\r\nprix;âge;région;poids\r\n1.234,5 €;1;nord;1\r\n1.300,0 €;2;sud;2\r\n"
    "1.290,5 €;#N/A;sud;1\r\n1.410,0 €;4;nord;3\r\n1.570,5 €;5;sud;1\r\n1.550,0 €;6;nord;2\r\n"
).encode("cp1252")
BUILD_THIS_PAGE_ALONE = """
import sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
build(load_config(site_dir=sys.argv[1], exclude_docs="/*.md\\n/*.ipynb\\n!/your-data.md"))
"""


@pytest.fixture(scope="module")
def page(browser, site, site_url, needs):
    needs(has_python(site), RUNTIME)
    with lasting_page(browser, site_url, "your-data/") as page:
        yield page


def report(page):
    expect(page.locator(".own-stale")).to_have_count(0, timeout=PATIENCE)
    return page.get_by_role("region", name="Report")


def r2(page):
    return report(page).locator("dd").first.inner_text()


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Your table").press("ControlOrMeta+V")
    return report(page)


def drop(page, data, name="table.csv"):
    make = """([bytes, name]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }"""
    transfer = page.evaluate_handle(make, [list(data), name])
    page.dispatch_event("h1", "drop", {"dataTransfer": transfer})
    return report(page)


def test_the_worked_example_is_there_before_python_is_asked_for(open_page):
    page = open_page("your-data/")
    expect(report(page)).to_contain_text("Uncentred R²")
    expect(report(page).get_by_role("img")).to_have_count(2)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert not [name for name in loaded if "runtime/" in name or "python/worker" in name]


def test_loading_shows_progress_and_can_be_stopped(page):
    form = page.locator(".own-data form")
    page.get_by_role("button", name="mtcars").click()
    page.wait_for_function("document.querySelector('.own-data progress').value > 0")
    page.get_by_role("button", name="Stop").click()
    assert finished(form) == "Stopped."
    expect(page.locator(".own-report")).to_be_empty()
    page.get_by_role("button", name="Explain").click()
    assert r2(page) == "0.8376"


def test_the_browser_makes_the_same_report_as_the_build(page, open_page):
    built = open_page("your-data/", java_script_enabled=False).locator(".own-report")
    page.get_by_role("button", name="No intercept").click()
    assert report(page).inner_html() == built.inner_html()
    for link in report(page).get_by_role("link").all():
        assert page.request.get(link.evaluate("link => link.href")).ok
    page.get_by_label("Include an intercept").check()
    assert r2(page) == "0.6400"


@pytest.mark.parametrize(
    ("name", "match"),
    [("mtcars", "Adjusted R²"), ("Biased forecasts", "orrelation"), ("Exponential", "log")],
)
def test_each_example_explains_its_number(page, name, match):
    page.get_by_role("button", name=name).click()
    expect(report(page).locator(".report-explanation strong").first).to_contain_text(match)


def test_pasted_cells_replace_the_example_and_its_choices(page):
    page.get_by_role("button", name="No intercept").click()
    paste(page, FIVE_POINTS)
    assert r2(page) == "0.6400"
    expect(page.get_by_label("The number you saw")).to_have_value("")
    page.get_by_label("The number you saw").fill("-9,57")
    expect(report(page).locator(".report-explanation")).to_contain_text("through the origin")
    page.get_by_label("The number you saw").fill("")


def test_editing_a_cell_keeps_the_choices(page):
    paste(page, "a,b\n1,3\n2,2\n3,5\n")
    page.get_by_label("Score predictions").check()
    page.get_by_label("Your table").fill("a,b\n1,3\n2,2\n3,1\n")
    assert r2(page) == "-3.0000"


def test_a_messy_file_gives_the_report_of_the_command_shown(page, tmp_path, monkeypatch, capsys):
    drop(page, MESSY, "mes données.csv")
    page.get_by_label("Weights").select_option("poids")
    page.get_by_role("checkbox", name="région").check()
    expect(page.get_by_role("checkbox", name="poids")).to_be_hidden()
    shown = report(page)
    expect(shown).to_contain_text("Fit of prix on âge and région, weighted by poids")
    expect(shown).to_contain_text("5 rows used, 1 dropped")

    monkeypatch.chdir(tmp_path)
    (tmp_path / "mes données.csv").write_bytes(MESSY)
    assert main(shlex.split(shown.locator("samp").inner_text())[1:]) == 0
    printed = "".join(capsys.readouterr().out.split())
    parts = shown.locator("h3, h3 + p, dl > div, tr").all_text_contents()
    assert len(parts) > 12
    assert [part for part in parts if "".join(part.split()) not in printed] == []


def test_a_long_paste_is_used_whole_and_its_outlier_is_drawn(page):
    x, noise = np.random.RandomState(0).normal(size=(2, 50_000)).round(4)
    y = x + noise
    y[1234] = 40
    text = "x\ty\n" + "".join(f"{a}\t{b}\n" for a, b in zip(x, y, strict=True))
    shown = paste(page, text)
    expect(shown).to_contain_text("All 50,000 rows are shown")
    assert r2(page) == f"{np.corrcoef(x, y)[0, 1] ** 2:.4f}"
    # The browser's numpy has 32-bit integers, and must still read and fit as this one does.
    native = rsquared.fit(rsquared.read_table(text), "y")
    cells = [cell for grid in native.tables for row in grid.rows for cell in row[1:]]
    assert shown.locator("td").all_text_contents() == cells
    assert len(page.get_by_label("Your table").input_value()) < len(text) / 10
    marks, frame = (
        shown.locator(s).first.bounding_box() for s in (".plot-observed", ".plot-frame")
    )
    assert marks["height"] > 0.8 * frame["height"]


def test_names_and_cells_stay_text(page, needs):
    name, level = "<img src=x onerror=alert(1)>'&amp;", "<script>alert(1)</script>" * 2
    rows = "".join(f"{i}\t{i * i % 7}\t{level if i % 2 else '<b>'}\n" for i in range(9))
    drop(page, f"{name}\t</select><i>\t<u>\n{rows}".encode(), "<s>.csv")
    page.get_by_role("checkbox", name="<u>").check()
    for text in (f"Fit of {name} on </select><i> and <u>", level, "<s>.csv"):
        expect(report(page)).to_contain_text(text)
    assert page.locator(".own-data :is(img, script, b, i, u, s)").count() == 0
    assert_accessible(page, ".own-data", needs)


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04 a workbook", b"x,y\n1,2\n2,<b>\n3,5\n4,4\n5,7\n", b""],
    ids=["workbook", "stray word", "empty"],
)
def test_a_bad_file_gets_the_commands_message_and_no_report(page, data, tmp_path):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(rsquared.DataError) as error:
        rsquared.fit(rsquared.read_file(tmp_path / "bad"), "y")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files(tmp_path / "bad")
    expect(page.get_by_role("alert")).to_have_text(str(error.value), timeout=PATIENCE)
    expect(page.locator(".own-report")).to_be_empty()


def test_only_the_last_of_several_quick_changes_is_shown(page):
    page.evaluate("document.querySelectorAll('[data-example]').forEach((button) => button.click())")
    assert r2(page) == "0.7173"
    page.get_by_role("button", name="Clear").last.click()
    expect(page.locator(".own-report")).to_be_empty()
    expect(page.get_by_label("Your table")).to_be_focused()


@pytest.mark.parametrize("missing", ["manifest.json", "*.wasm"])
def test_a_failed_download_is_reported(open_page, site, needs, missing):
    needs(has_python(site), RUNTIME)
    page = open_page("your-data/")
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    page.get_by_role("button", name="Explain").click()
    assert "could not be loaded" in finished(page.locator(".own-data form"))


def assert_unavailable(page, remedy):
    expect(page.locator(".own-unavailable")).to_contain_text(remedy)
    expect(page.get_by_role("button", name="Explain")).to_be_disabled()
    expect(report(page)).to_contain_text("rsquared fit data.csv")


def test_from_a_file_the_page_says_why_it_cannot_run(browser, site, needs):
    needs(has_python(site), RUNTIME)
    with from_file(browser, site / "your-data/index.html") as page:
        assert_unavailable(page, "opened from a file")


def test_without_the_runtime_the_page_passes_the_gate_and_says_how_to_get_it(open_page, tmp_path):
    environment = {**os.environ, "RSQUARED_BOOK_CACHE": str(tmp_path / "empty")}
    command = [sys.executable, "-c", BUILD_THIS_PAGE_ALONE, tmp_path / "site"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    assert not has_python(tmp_path / "site")
    page = open_page("your-data/")
    page.route(page.url, lambda route: route.fulfill(path=tmp_path / "site/your-data/index.html"))
    page.reload()
    assert_unavailable(page, "rsquared-book runtime")
