"""Emulated phones in Chromium, over plain HTTP."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM
from tests.support.phones import LOOPBACK, PATIENCE

# A browser trusts the loopback address like HTTPS, which would hide what a real phone lacks.
HOSTNAME = "room.test"
_PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}


@contextmanager
def chromium():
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
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda line: "Content Security" in line.text and page.faults.append(line.text))
    page.goto(url)
    if name:
        page.get_by_role("button", name=name, exact=True).tap()
        page.wait_for_selector("#phone")
    return page
