"""Make the README's picture again, from the real report: python -m tests.project.picture"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from michigan_cli import main
from tests.support.browser import CHROMIUM, open_page
from tests.support.nights import ROOT

if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The picture needs chromium on the PATH.")
    with TemporaryDirectory() as folder:
        page = Path(folder) / "friday.html"
        if code := main(["report", str(ROOT / "sample_sessions" / "friday.txt"), "-o", str(page)]):
            sys.exit(code)
        open_page(page, "--window-size=920,880", f"--screenshot={ROOT / 'docs' / 'report.png'}")
