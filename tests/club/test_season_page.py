"""The season's page in a real browser, as a phone shows it."""

import os
from pathlib import Path

import pytest

from tests.club.weeks import season
from tests.support.browser import CHROMIUM
from tests.support.nights import ODD_NAMES, random_night

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("MICHIGAN_REQUIRE_BROWSER"),
    reason="the browser test needs chromium on the PATH",
)

NAMES = ("W" * 40, *ODD_NAMES[:7])
VALUES = ("$0.25", "$12.50", "$1", "€0.50", '"20 kr"')
MEASURE = """() => {
  const all = selector => [...document.querySelectorAll(selector)];
  return {
    overflow: Math.max(...all("html, section, .scroll").map(box => box.scrollWidth - box.clientWidth)),
    width: innerWidth,
    standings: all("#standings tbody tr").map(row => [1, 2].map(cell => row.cells[cell].innerText)),
    lines: all(".chart polyline").filter(line => line.getBoundingClientRect().width > 200).length,
    nights: all("#nights tbody tr").length,
    markup: all("main b, main i").length,
  };
}"""


def seen(browser, file, width):
    page = browser.new_page(viewport={"width": width, "height": 740}, is_mobile=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path(file).resolve().as_uri())
    assert len(requests) == 1
    return page.evaluate(MEASURE)


@pytest.mark.slow
def test_it_shows_the_figures_and_fits_a_phone(michigan):
    from tests.support.phone_browser import chromium

    for week, value in enumerate(VALUES):
        text = random_night(week, 8, 4, names=NAMES).text
        Path(f"{week}.txt").write_text(text.replace("0.25", f'{value} --name "<i>{week}"'), encoding="utf-8")
    michigan.type("import *.txt\nseason -o all.html\nseason --player W -o one.html")
    standings = list(zip(season(michigan, "name"), season(michigan, "money"), strict=True))
    own = [row for row in standings if row[0] == NAMES[0]]
    with chromium() as browser:
        for file, width, rows in (
            ("all.html", 360, standings),
            ("all.html", 1280, standings),
            ("one.html", 360, own),
        ):
            view = seen(browser, file, width)
            shown = [(name, money.replace("$", "").lstrip("+")) for name, money in view.pop("standings")]
            assert shown == rows
            assert view == {"overflow": 0, "width": width, "lines": len(rows), "nights": 5, "markup": 0}
