import html
import re
from functools import cache
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from playwright.sync_api import expect
from site_pages import (
    LAB_PAGES,
    MEAN_DIGIT,
    PAGES,
    scrolls_sideways,
    serious_accessibility_faults,
    settle,
    unfold,
)

from tools.build import SITE
from tools.notebooks import chapters, read, records

PROSE = """() => {
    const article = document.querySelector('article').cloneNode(true);
    article.querySelectorAll('pre, code, textarea, mjx-container, .sig').forEach(n => n.remove());
    return article.textContent;
}"""


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', (SITE / path).read_text(encoding="utf-8")))


@pytest.mark.parametrize("path", [*PAGES, "search.html"])
def test_page_on_a_phone(visit, site, path):
    page = visit(path, width=320, has_touch=True)
    page.evaluate("window.MathJax?.startup?.promise")
    unfold(page)
    assert not page.missing
    assert not [url for url in page.requested if "/_static/python/" in url]
    assert not scrolls_sideways(page)
    assert page.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
    if page.locator("article").count():
        assert not re.findall(
            r".{0,20}(?:\$|\*\*|\\[a-z(\[]|\]\(|```).{0,20}", page.evaluate(PROSE)
        )

    for link in page.eval_on_selector_all("a[href]", "all => all.map(a => a.getAttribute('href'))"):
        url, fragment = urldefrag(urljoin(site + path, link))
        if not link.startswith(("http://", "https://")):
            target = url.removeprefix(site)
            assert (SITE / target).is_file(), link
            assert not fragment or unquote(fragment).split("&")[0] in anchors(target), link

    page.locator("button.primary-toggle:visible").tap()
    expect(page.locator(".bd-docs-nav a").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    if page.locator(".bd-sidebar-secondary .nav-link").count():
        page.locator("button.secondary-toggle:visible").tap()
        expect(page.locator(".bd-sidebar-secondary .nav-link").first).to_be_in_viewport()


@pytest.mark.parametrize("path", PAGES)
def test_accessible_with_solutions_open_and_the_lab_running(visit, live_site, path):
    if path in LAB_PAGES.values():  # opened by the teaching plan's link, which must be valid
        plan = (SITE / "book/teaching.html").read_text(encoding="utf-8")
        preset = re.search(f'{path.removeprefix("book/")}(#lab[^"]+)', plan)[1]
        page = visit(path + html.unescape(preset))
        settle(page)
    else:
        page = visit(path)
    page.evaluate("window.MathJax?.startup?.promise")
    unfold(page)
    assert serious_accessibility_faults(page) == []


def test_search_finds_a_chapter(visit):
    page = visit("search.html?q=impostors")
    expect(page.locator("#search-results a", has_text="pixel similarity").first).to_be_visible()


def test_the_top_address_leads_to_the_front_page(visit):
    expect(visit("").locator("article h1")).to_contain_text("Why Neural Networks?")


def test_the_download_is_the_notebook(visit):
    page = visit(MEAN_DIGIT)
    with page.expect_download() as download:
        page.click("text=Download notebook")
    assert read(download.value.path()) == read(
        next(p for p in chapters() if p.stem == "mean-digit")
    )


def test_the_claims_page_lists_every_saved_verdict(visit):
    shown = visit("book/claims.html").locator(".wnn-entry p:first-child").all_inner_texts()
    saved = [claim for path in chapters() for claim in records(read(path), "claim")]
    assert shown == [f"“{claim['statement']}” {claim['verdict']}" for claim in saved]
