"""Emulated phones in Chromium, over plain HTTP."""

import os
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM
from tests.support.phones import LOOPBACK, PATIENCE, wait_until

needs_a_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("MICHIGAN_REQUIRE_BROWSER"),
    reason="the room's browser tests need chromium on the PATH",
)

# A browser trusts the loopback address like HTTPS, which would hide what a real phone lacks.
HOSTNAME = "room.test"
_PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((part) => {
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
    const range = new Range();
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    if (range.getClientRects().length > 1) broken.push(word[0]);
  }
  return broken;
})"""


@contextmanager
def chromium():
    assert CHROMIUM, "There is no chromium on the PATH."
    rules = f"--host-resolver-rules=MAP {HOSTNAME} {LOOPBACK}, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[rules, "--no-proxy-server"])
        try:
            yield browser
        finally:
            browser.close()


def open_phone(browser, url, name=None, **options):
    """`page.faults` collects the script's errors, and whatever the page's policy had to block."""
    context = browser.new_context(**(_PHONE | {"reduced_motion": "reduce"} | options))
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.faults, page.taps = [], 0
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda line: "Content Security" in line.text and page.faults.append(line.text))
    page.goto(url)
    if name:
        tap(page, name)
        page.wait_for_selector("#phone")
    return page


def button(page, name):
    """By its label, as a screen reader has it. While a sheet is open, only that can be tapped."""
    sheet = page.locator("dialog[open]")
    return (
        (sheet if sheet.count() else page).get_by_role("button", name=name, exact=isinstance(name, str)).first
    )


def tap(page, target):
    """The page ignores a button that has only just appeared or moved, so this waits as a person would."""
    in_step(page)
    target = target if hasattr(target, "tap") else button(page, target)
    target.and_(page.locator(":not([aria-disabled])")).tap()
    page.taps += 1
    in_step(page)


def count(page, cards):
    tap(page, page.locator(".pad:visible").last.get_by_text(str(cards or "Out"), exact=True))


def pot(name):
    return re.compile(f"^Claim {name},")


def in_step(*pages):
    """Until every tap is answered, and all the pages have drawn the same view."""
    drawn = "!table.disabled && !sending.size && !fetching && !goingBack && !drawingIsDue && newest.version"

    def agree():
        versions = {page.evaluate(drawn) for page in pages}
        return len(versions) == 1 and all(versions)

    wait_until(agree)
