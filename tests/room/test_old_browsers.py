"""What the project says of old browsers is what its page needs."""

import re

from tests.support.nights import ROOT


def test_the_boards_oldest_browser_reads_its_colours():
    """Grids came with Chromium 57, and colours like #0008 with 62."""
    style = (ROOT / "michigan_cli" / "room" / "static" / "room.css").read_text(encoding="utf-8")
    manual = (ROOT / "docs" / "room.md").read_text(encoding="utf-8")
    needed = 62 if re.search(r"#([0-9a-f]{4}|[0-9a-f]{8})\b", style) else 57
    assert int(re.search(r"board for Chromium (\d+)", manual)[1]) >= needed
