import html
import json
import os
import re
from pathlib import Path

import pytest

from tests.support.browser import CHROMIUM, open_page
from tests.support.nights import ODD_NAMES, random_night

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM and not os.environ.get("MICHIGAN_REQUIRE_BROWSER"),
        reason="the browser test needs chromium on the PATH",
    ),
]

# A headless window cannot be as narrow as a phone, so the page is laid out in frames of each width.
MEASURE = """
<iframe width="375" srcdoc="{page}"></iframe><iframe width="1280" srcdoc="{page}"></iframe><pre></pre>
<script>
onload = () => document.querySelector("pre").textContent = JSON.stringify([...Array(2).keys()].map(n => {{
  const all = selector => [...frames[n].document.querySelectorAll(selector)];
  return {{
    width: frames[n].innerWidth,
    overflow: Math.max(...all("html, section, .scroll").map(box => box.scrollWidth - box.clientWidth)),
    standings: all("#standings tbody tr").map(row => [...row.cells].map(cell => cell.innerText)),
    payments: all("#payments li .n").map(cell => parseInt(cell.innerText.replace(",", ""))),
    lines: all(".chart polyline").filter(line => line.getBoundingClientRect().width > 200).length,
    hands: all("#hands tbody tr").length,
  }};
}}));
</script>
"""


@pytest.mark.parametrize(("seats", "hands"), [(2, 3), (9, 3), (2, 200), (9, 200)])
def test_the_page_shows_the_totals_and_does_not_overflow(michigan, seats, hands):
    made = random_night(1, seats, hands, names=("W" * 40, *ODD_NAMES))
    Path("night.txt").write_text(made.text, encoding="utf-8")
    data, page = michigan.json("report night.txt"), michigan("report night.txt --format html").out
    frames = Path("frames.html")
    frames.write_text('<meta charset="utf-8">' + MEASURE.format(page=html.escape(page)), encoding="utf-8")
    seen = json.loads(html.unescape(re.search("<pre>(.*?)</pre>", open_page(frames, "--dump-dom"))[1]))
    standings = sorted(data["players"], key=lambda player: player["rank"])
    assert [view["width"] for view in seen] == [375, 1280]
    for view in seen:
        assert view["overflow"] == 0
        shown = [(row[1], int(row[2])) for row in view["standings"]]
        assert shown == [(player["name"], player["final"]) for player in standings]
        assert view["payments"] == [payment["chips"] for payment in data["payments"]]
        assert (view["lines"], view["hands"]) == (seats, hands)
