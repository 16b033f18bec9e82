"""Make docs/phone.png and docs/board.png again, from a real room: python -m tests.project.room_pictures"""

import base64
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from michigan_cli.night.night import set_dealing
from tests.support.command_line import Michigan
from tests.support.nights import NAMES, ROOT
from tests.support.phone_browser import HOSTNAME, TELEVISION, chromium, count, in_step, open_phone, tap
from tests.support.phones import current_night, room_in_a_thread

EARLIER = "new Alice Bob Carol Dan Eve --chip-value $0.25\nsettle 1 0 1 1 1\nend\npaid --all\n" * 2
REAL_CARDS = """new Alice Bob Carol Dan Eve --chips 100 --chip-value $0.25 --name friday
claim qd alice
settle 2 0 3 1 4
claim js dan
settle 1 2 0 2 3
auction eve 3
claim kc bob"""
NO_PACK = "new Alice Bob --computers 2 --level steady --seed 3 --name saturday"
PHONE = {"viewport": {"width": 360, "height": 720}}


def real_cards(browser, michigan):
    michigan.type(EARLIER + REAL_CARDS)
    with room_in_a_thread(hostname=HOSTNAME) as room:
        phones = [open_phone(browser, room.url, name, **PHONE) for name in NAMES[:5]]
        board = open_phone(browser, f"{room.url}board", **TELEVISION, device_scale_factor=0.5)
        for phone, cards in zip(phones[1:], (0, 3, 1, 4), strict=True):
            count(phone, cards)
        tap(phones[0], "OK")
        in_step(*phones, board)
        counting, table = phones[0].screenshot(), board.screenshot()
        count(phones[0], 2)
        michigan("end")
        tap(phones[2], "See who pays whom")
        return counting, phones[2].screenshot(), table


def no_pack(browser, michigan):
    michigan(NO_PACK)
    set_dealing(current_night(), True)
    with room_in_a_thread(hostname=HOSTNAME, new_code=True) as room:
        phones = [
            open_phone(browser, room.url, name, color_scheme="dark", **PHONE) for name in ("Alice", "Bob")
        ]
        tap(phones[0], "Deal hand 1")
        tap(phones[0], "Leave it")
        while True:
            in_step(*phones)
            leader = next(phone for phone in phones if phone.locator(".legal").count())
            if leader.locator(".play").count() > 3 and leader.locator(".legal").count() > 1:
                return leader.screenshot()
            tap(leader, leader.locator(".legal").last)


def side_by_side(browser, *pictures):
    page = browser.new_page(
        viewport={"width": 380 * len(pictures) - 20, "height": PHONE["viewport"]["height"]}
    )
    images = "".join(
        f'<img style="border-radius: 14px" src="data:image/png;base64,{base64.b64encode(picture).decode()}">'
        for picture in pictures
    )
    page.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{images}')
    return page.screenshot(omit_background=True)


if __name__ == "__main__":
    with TemporaryDirectory() as home, patch.dict(os.environ, MICHIGAN_HOME=home), chromium() as browser:
        michigan = Michigan(Path(home))
        *phones, board = real_cards(browser, michigan)
        (ROOT / "docs" / "board.png").write_bytes(board)
        (ROOT / "docs" / "phone.png").write_bytes(side_by_side(browser, *phones, no_pack(browser, michigan)))
