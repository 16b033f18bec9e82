"""`delete` and `restore`"""

from michigan_cli.cli.commands.stored_nights import about_night, answer
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Show, UseNight
from michigan_cli.game.text import echo
from michigan_cli.night.club.deleting import NotInTheBin, delete, restore
from michigan_cli.notation.words import Words
from michigan_cli.reports.said import Said
from michigan_cli.store.bin import find_deleted
from michigan_cli.store.shelf import Shelf


def run_delete(session: Session, name: str | None, as_json: bool) -> None:
    shelf = Shelf.of_nights()

    def stored(text: str) -> str:
        if shelf.named(text) is None and find_deleted(text):
            raise Refusal(
                f"{echo(text)} is in the bin already.", "To bring it back.", about_night("restore", text)
            )
        if shelf.find(text) == (session.pinned and session.pinned.path):
            raise Refusal(
                f"This table is open on {echo(text)}.", "Use another night or leave the table first."
            )
        return text

    name = stored(name) if name else session.ask(Words(("delete", "friday")), "Delete which night?", stored)
    with session.storing():
        moved = delete(name, session.waiting)
    said = [
        Said(f"{moved.name} is in the bin. To bring it back.", suggestion=about_night("restore", moved.name))
    ]
    if moved.repaid:
        text = "The repayments stay, so whatever was repaid for it is now owed back. To see."
        said.append(Said(text, suggestion=Words(("owes",))))
    if moved.current:
        said.append(Said("No night is current now. To see the others.", suggestion=Show("nights")))
    answer(session, said, {"night": moved.name}, as_json)


def run_restore(session: Session, name: str | None, as_json: bool) -> None:
    name = name or session.ask(Words(("restore", "friday")), "Restore which night?", str)
    try:
        with session.storing():
            moved = restore(name, session.waiting)
    except NotInTheBin as refusal:
        raise Refusal(refusal.cause, refusal.hint, Words(("nights", "--deleted"))) from None
    taken = f" The name {moved.wanted} was taken." if moved.wanted else ""
    if moved.current:
        session.follow(moved.path)
        said = Said(f"{moved.name} is back, and is the current night.{taken}")
    else:
        said = Said(f"{moved.name} is back.{taken} To make it current.", suggestion=UseNight(moved.name))
    answer(session, [said], {"night": moved.name}, as_json)
