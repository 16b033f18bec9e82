import asyncio
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from michigan_cli.night.night import set_dealing
from tests.support.phone_browser import chromium, open_phone
from tests.support.phones import current_night, room_in_a_thread


@pytest.fixture(autouse=True)
def quick_to_close(monkeypatch):
    """uvicorn sleeps a tenth of a second twice on closing, which would be most of a test's time."""
    hurried = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)})
    monkeypatch.setattr("uvicorn.server.asyncio", hurried)


@pytest.fixture
def room_of(michigan):
    """Types the lines at the command line, then opens the room. It closes the one before."""
    with ExitStack() as stack:

        def open_it(lines="new Alice Bob Carol", deal=False, **where):
            stack.close()
            if lines:
                michigan.type(lines)
            if deal:
                set_dealing(current_night(), True)
            return stack.enter_context(room_in_a_thread(**where))

        yield open_it


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page_at(browser):
    """Opens emulated phones. No script may fail on any of them."""
    pages = []

    def open_it(url, name=None, **options):
        pages.append(open_phone(browser, url, name, **options))
        return pages[-1]

    yield open_it
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []
