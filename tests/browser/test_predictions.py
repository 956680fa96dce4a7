"""A prediction asks before it tells, and hides nothing from those who cannot answer."""

import pytest
from playwright.sync_api import expect
from site_pages import MEAN_DIGIT

from tools.build import SITE
from tools.notebooks import chapters, page_of, read

ANSWER = "Fifteen points apart"


def is_shown(page, words=ANSWER):
    return page.get_by_text(words).evaluate("node => node.checkVisibility()")


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_every_prediction_holds_back_a_result(site, path):
    asked = sum(cell.source.count("**Predict first.**") for cell in read(path).cells)
    assert (SITE / page_of(path)).read_text(encoding="utf-8").count("data-predicted=") == asked


def test_a_guess_shows_the_result_and_is_remembered(visit):
    page = visit(MEAN_DIGIT)
    assert not is_shown(page)
    page.locator("[data-part=guess]").first.fill("<b>2 points")
    page.keyboard.press("Enter")
    assert is_shown(page) and not is_shown(page, "All three happen")
    page.click("[data-part=skip]")
    page.reload()
    assert is_shown(page) and is_shown(page, "All three happen")
    expect(page.locator(".wnn-guess")).to_have_text(["You guessed: <b>2 points"])


def test_asking_can_be_switched_off_and_on(visit, site):
    page = visit(MEAN_DIGIT)
    page.locator("[data-part=never]").last.click()
    assert is_shown(page)
    page.goto(site + "book/kernels/kernels.html")
    assert page.locator("[data-part=guess]").count() == 0
    page.goto(site + "book/progress.html")
    page.check("[data-part=asking]")
    page.go_back()
    page.reload()
    assert page.locator("[data-part=guess]").count() == 2


@pytest.mark.parametrize("way", ["no JavaScript", "print", "site search", "browser search"])
def test_nothing_is_hidden_from(visit, way):
    ending = {"site search": "?highlight=fifteen", "browser search": "#:~:text=Fifteen%20points"}
    page = visit(MEAN_DIGIT + ending.get(way, ""), java_script_enabled=way != "no JavaScript")
    page.emulate_media(media="print" if way == "print" else "screen")
    expect(page.locator("p", has_text=ANSWER)).to_be_visible()


def test_a_link_reaches_a_card_behind_a_prediction(visit):
    page = visit("book/generalization/images.html#claim-cnn-wins-through-prior")
    expect(page.locator("#claim-cnn-wins-through-prior")).to_be_in_viewport()
