import re

import pytest

from tests.project.documents import PAGES, refreshed
from tests.support.nights import ROOT, night


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_the_program_prints(page):
    assert page.read_text(encoding="utf-8") == refreshed(page), "Run: python -m tests.project.documents"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    links = {
        page: {
            page.parent / link
            for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
        }
        for page in PAGES
    }
    assert [link for targets in links.values() for link in targets if not link.exists()] == []
    assert set(PAGES[1:]) <= links[PAGES[0]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_section_finds_its_heading(page):
    for file, section in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / (file or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert section in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_example_night_file_reads():
    page = (ROOT / "docs" / "storage.md").read_text(encoding="utf-8")
    assert len(night(page.split("```text\n")[1].split("```")[0]).state.settled) == 3


def test_every_file_that_the_architecture_page_names_is_there():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = [path.as_posix() for folder in ("michigan_cli", "tests") for path in (ROOT / folder).rglob("*")]
    named = re.findall(r"`([\w/]+\.(?:py|txt|html|js))`", page)
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in files)] == []
