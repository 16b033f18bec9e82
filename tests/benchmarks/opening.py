"""The keys and taps that begin the next night. Each is really pressed, and the night is checked."""

import io
import os
from contextlib import contextmanager, redirect_stdout
from itertools import count
from unittest.mock import patch

from michigan_cli import main
from tests.benchmarks.processes import print_heading, print_row
from tests.support.nights import NAMES
from tests.support.phone_browser import HOSTNAME, chromium, open_phone, tap
from tests.support.phones import current_night, room_process
from tests.support.terminal import ENTER, Terminal

LAST_TIME, NEWCOMER = NAMES[:8], "Kate"
TABLES = {"same": LAST_TIME, "absence": LAST_TIME[:-1], "newcomer": (*LAST_TIME, NEWCOMER)}
_homes = count()


@contextmanager
def _after_a_night(folder, table):
    with patch.dict(os.environ, MICHIGAN_HOME=str(folder / f"opening-{next(_homes)}")):
        with redirect_stdout(io.StringIO()):
            for line in (["new", *LAST_TIME, "--chip-value", "0.10"], ["settle", "01234123"], ["end"]):
                assert main(line) == 0
        yield
        state = current_night().read().state
        assert state.new.people == TABLES[table] and not state.settled


def _keys(folder, table):
    """After the command, and besides the name."""
    keys = {"same": ENTER, "absence": f"{len(LAST_TIME)}{ENTER}", "newcomer": f"{NEWCOMER}{ENTER}{ENTER}"}[
        table
    ]
    with _after_a_night(folder, table), Terminal("new --again") as terminal:
        terminal.shows("Who is here")
        terminal.press(keys)
        assert terminal.exit_code() == 0
    return len(keys.replace(NEWCOMER, ""))


def _taps(folder, browser, table):
    """From the screen of a night that has just ended, which needs one more than a week later."""
    with _after_a_night(folder, table), room_process("--hostname", HOSTNAME) as room:
        phone = open_phone(browser, room.url, LAST_TIME[0])
        phone.taps = 0
        tap(phone, "Begin the next night")
        if table == "absence":
            tap(phone, phone.get_by_role("checkbox", name=LAST_TIME[-1], exact=True))
        elif table == "newcomer":
            tap(phone, phone.get_by_role("textbox", name="Someone new"))
            phone.keyboard.type(NEWCOMER)
        tap(phone, "Begin the night")
        phone.context.close()
    return phone.taps


def measure(folder):
    print_heading()
    with chromium() as browser:
        for what, pressed, most_more in (
            ("keys", {table: _keys(folder, table) for table in TABLES}, 3),
            ("taps", {table: _taps(folder, browser, table) for table in TABLES}, 2),
        ):
            same = pressed.pop("same")
            print_row(f"{what} to begin the same table as last time", str(same), "at most 2", same <= 2)
            for table, presses in pressed.items():
                more = presses - same
                print_row(
                    f"{what} more for each {table}", str(more), f"at most {most_more}", more <= most_more
                )
