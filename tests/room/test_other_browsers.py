"""A hand in Firefox and in WebKit, over plain HTTP. .ci/run installs both, and their drivers."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from glob import glob

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.phone_browser import HOSTNAME
from tests.support.phones import LOOPBACK, PATIENCE

pytestmark = pytest.mark.slow


def installed(*programs):
    found = [shutil.which(name) or next(iter(glob(name)), None) for name in programs]
    if not all(found) and not os.environ.get("MICHIGAN_REQUIRE_BROWSER"):
        pytest.skip(f"it needs {', '.join(programs)}")
    assert all(found), programs
    return found


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location, driver = installed("firefox-esr", "geckodriver")
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", LOOPBACK)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    options.binary_location, driver, xvfb, resolver = installed(
        "/usr/lib/*/webkit2gtk-4.*/MiniBrowser", "WebKitWebDriver", "Xvfb", "/usr/lib/*/libnss_wrapper.so"
    )
    options.add_argument("--automation")
    (folder / "hosts").write_text(f"{LOOPBACK} {HOSTNAME} localhost\n", encoding="utf-8")
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1100x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")} | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "LD_PRELOAD": resolver,
            "NSS_WRAPPER_HOSTS": str(folder / "hosts"),
        }
        yield stack.enter_context(webdriver.WebKitGTK(options, WebKitService(driver, env=env)))


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_one_phone_plays_a_hand_and_puts_it_right(room_of, michigan, tmp_path, launch):
    room = room_of("new Alice Bob Carol", hostname=HOSTNAME)
    with launch(tmp_path) as browser:
        moved = ElementClickInterceptedException, StaleElementReferenceException
        wait = WebDriverWait(browser, PATIENCE, 0.05, moved).until

        def shows(text):
            wait(
                lambda _: text in browser.find_element(By.TAG_NAME, "body").get_property("innerText"),
                f"No {text}",
            )

        def tap(label, then):
            named = f'normalize-space()="{label}" or starts-with(@aria-label, "{label},")'
            within = "//dialog[@open]" if browser.find_elements(By.CSS_SELECTOR, "dialog[open]") else "//main"
            path = f"//fieldset[not(@disabled)]{within}//*[self::button or self::summary][{named}]"
            wait(lambda _: not browser.find_element(By.XPATH, f"{path}[not(@aria-disabled)]").click(), label)
            shows(then)

        browser.set_window_size(500, 1000)
        browser.get(room.url)
        assert not browser.execute_script("return isSecureContext")
        tap("Alice", "Hand 1")
        tap("Swap", "You took the widow")
        tap("Claim queen of diamonds", "Who takes")
        tap("Carol", "Carol takes 4")
        tap("2", "Alice has 2 cards left")
        tap("Out", "Bob is out")
        browser.refresh()
        tap("3", "You pay 2 chips to Bob")
        tap("Wrong count?", "Cards left for")
        tap("4", "You pay 4 chips to Bob")
        tap("More", "Fix a hand")
        tap("Rules", "Look it up")
        tap("Close", "On to hand 2")
        tap("On to hand 2", "Bob deals")
        michigan("penalty alice bob 1")
        shows("you hand Bob 1")
    assert michigan.nets() == [-8 - 4 - 1, -4 + 7 + 1, -4 + 4 - 3]
