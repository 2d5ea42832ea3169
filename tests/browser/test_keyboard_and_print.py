"""The frame around the pages, by keyboard on a phone's screen, and a chapter sent to a printer."""

import re

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_the_drawer_opens_closes_and_leads_to_another_part_of_the_book(open_page):
    page = open_page("", viewport=PHONE)
    menu, nav = page.get_by_role("button", name="Contents"), page.locator(".book-nav")
    expect(nav).to_be_hidden()
    tab_to(page, menu)
    page.keyboard.press("Space")
    expect(menu).to_have_attribute("aria-expanded", "true")
    expect(nav.get_by_role("link", name="Start here")).to_be_focused()
    page.keyboard.press("Escape")
    expect(nav).to_be_hidden()
    expect(menu).to_be_focused()

    page.keyboard.press("Enter")
    tab_to(page, link := nav.get_by_role("link", name="Troubleshooting"))
    expect(link).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/troubleshooting/$"))


def test_the_theme_and_search_are_worked_by_keyboard(open_page):
    page = open_page("", viewport=PHONE)
    tab_to(page, page.get_by_role("radio").first)
    expect(page.locator(".md-header__option label:visible")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")

    tab_to(page, page.get_by_role("textbox", name="Search"))
    page.keyboard.type("anscombe")
    expect(page.locator(".md-search-result__link").first).to_be_visible(timeout=30_000)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/what-r2-hides/"))


def test_arrow_keys_scroll_wide_code_and_a_stray_letter_does_nothing(open_page):
    page = open_page("authoring/", viewport=PHONE)
    code = page.locator("code[tabindex]").first
    for key in ["n", "s", "ArrowRight"]:
        code.press(key)
    page.wait_for_function("code => code.scrollLeft > 0", arg=code.element_handle())
    expect(page).to_have_url(re.compile("/authoring/$"))
    expect(page.locator("#__search")).not_to_be_checked()


def test_a_chapter_prints_open_and_light_and_is_left_as_it_was(open_page):
    page = open_page("worked-problems/", color_scheme="dark")
    page.locator(".md-content summary").first.click()
    folds = "[...document.querySelectorAll('details:not(.figure-source)')].map(fold => fold.open)"
    before = page.evaluate(folds)
    page.evaluate(f"addEventListener('beforeprint', () => {{ window.printed = {folds} }})")
    page.pdf()
    assert set(before) == {True, False} and set(page.evaluate("printed")) == {True}
    assert page.evaluate(folds) == before

    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".md-content h1")).to_have_css("color", "rgba(0, 0, 0, 0.87)")
    expect(page.locator(".md-content p a:not([download])").first).to_have_css(
        "color", "rgb(0, 103, 165)"
    )
