"""The night's page, the season's and the rule sheet in Chromium: on a phone with large type, and on paper.

With MICHIGAN_PICTURES set to a folder, a picture of each is left there to look at.
"""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from michigan_cli.game.rules import PRESETS
from tests.support.nights import FAMILY, NAMES, ONE_HAND, random_night
from tests.support.phone_browser import BROKEN_WORDS, chromium, needs_a_browser

pytestmark = [pytest.mark.slow, needs_a_browser]

LONG = (
    *("W" * 40, "Mary Ann Featherstonehaugh", "Bartholomew Featherstone", "Wilhelmina Vandersteen"),
    *("Christopher Montgomery-Cholmondeley III", "Maximiliana Oluwaseun Adebayo-Williams", "李明" * 20),
    *("Grandmother Elizabeth", "Christina"),
)
# Each is a window's width, and the text size in percent. A phone that zooms has half the width.
SCREENS = ((360, 100), (360, 200), (180, 100), (768, 200), (1280, 100))
PAPER = 703  # pixels across A4, within the margins
CUT_OFF = """() => {
  const shown = [...document.querySelectorAll("body *")].filter((one) => one.checkVisibility());
  const outside = (box, frame) => box.left < frame.left - 1 || box.right > frame.right + 1
    || box.top < frame.top - 2 || box.bottom > frame.bottom + 2;
  const spills = (one) => {
    const range = new Range();
    range.selectNodeContents(one);
    return one.textContent.trim() && outside(range.getBoundingClientRect(), one.getBoundingClientRect());
  };
  const html = document.documentElement;
  return [
    ...(html.scrollWidth > html.clientWidth ? ["the page"] : []),
    ...shown.filter((one) => !one.closest("svg") && one.clientWidth && one.scrollWidth > one.clientWidth + 1),
    ...shown.filter((one) => one.matches("td, th") && spills(one)),
    ...shown.filter((one) => one.matches("svg text")
      && outside(one.getBoundingClientRect(), one.closest("svg").getBoundingClientRect())),
  ].map((one) => (one.outerHTML || one).slice(0, 150));
}"""
# Of each piece of text, as it is drawn.
HEIGHTS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), heights = [];
  while (texts.nextNode()) {
    const box = texts.currentNode.parentElement, scale = box.getScreenCTM ? box.getScreenCTM().a : 1;
    if (texts.currentNode.data.trim() && box.getClientRects().length) {
      heights.push(parseFloat(getComputedStyle(box).fontSize) * scale);
    }
  }
  return heights;
}"""
HIDDEN_CELLS = """() =>
  [...document.querySelectorAll(".scroll td:not(:empty)")].filter((one) => !one.checkVisibility()).length"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def opened(browser, file, width, percent=100):
    page = browser.new_page(viewport={"width": width, "height": 740})
    page.goto(Path(file).resolve().as_uri())
    page.evaluate("size => document.documentElement.style.fontSize = size", f"{percent}%" * (percent != 100))
    return page


def check_on_screens(browser, file, names):
    smallest = {}
    for width, percent in SCREENS:
        page = opened(browser, file, width, percent)
        if folder := os.environ.get("MICHIGAN_PICTURES"):
            page.screenshot(path=Path(folder) / f"{len(names)}-{file}-{width}-{percent}.png", full_page=True)
        assert page.evaluate(CUT_OFF) == [], (file, width, percent)
        assert page.evaluate(HIDDEN_CELLS) == 0
        assert all(name in page.inner_text("body") for name in names)
        smallest[width, percent] = min(page.evaluate(HEIGHTS))
        for scheme in ("light", "dark") if (width, percent) in ((360, 200), (1280, 100)) else ():
            page.emulate_media(color_scheme=scheme)
            faults = Axe().run(page).response["violations"]
            assert [one["id"] for one in faults if one["impact"] in ("serious", "critical")] == []
        page.close()
    assert smallest[360, 200] >= 1.8 * smallest[360, 100] >= 1.8 * 11


def on_paper(browser, file, names):
    page = opened(browser, file, PAPER)
    page.emulate_media(media="print")
    assert page.evaluate(CUT_OFF) == [], file
    assert all(name in page.inner_text("body") for name in names)
    return page


@pytest.mark.parametrize("names", [LONG, NAMES[:5]], ids=["nine long", "five"])
def test_the_night_and_the_season(michigan, browser, names):
    for week, (value, rules) in enumerate(
        (("$12.50", ""), ("€0.50", ""), ("$0.25", FAMILY[1]), ("$125", ""))
    ):
        text = random_night(week, len(names), 12, rules, names).text.replace("0.25", value)
        text = text.replace("2026-01-09", f"2026-01-1{week}") + f'penalty "{names[1]}" all 3\n'
        Path(f"week {week} at Grandmother's.txt").write_text(text + "end\n", encoding="utf-8")
    michigan.type(
        f'import *.txt\nreport -o night.html\nseason -o season.html\nseason --player "{names[1]}" -o own.html'
    )
    for file, shown in (("night.html", names), ("season.html", names), ("own.html", names[1:2])):
        check_on_screens(browser, file, shown)
        paper = on_paper(browser, file, shown)
        assert [
            word for word in paper.evaluate(BROKEN_WORDS, "table") if word.islower() or word.istitle()
        ] == []
        paper.close()


def test_an_ordinary_season_is_still_a_table_on_a_phone(michigan, browser):
    michigan.type(f"{ONE_HAND}end\nseason -o season.html")
    assert opened(browser, "season.html", 360).locator("#standings thead").is_visible()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rule_sheet(michigan, browser, preset):
    for names in (LONG, ("Wilhelmina", "W" * 10, *NAMES[:7])):
        michigan(["new", *names, "--rules", preset])
        michigan(f"rules -o {preset}.html")
        page = on_paper(browser, f"{preset}.html", names)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
        page.close()
        if names is LONG:
            check_on_screens(browser, f"{preset}.html", names)
