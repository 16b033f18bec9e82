"""`table`"""

from michigan_cli.cli.session import Session
from michigan_cli.cli.table.loop import check_not_sitting, sit
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording.voice import Said


def run_table(session: Session, night: str | None) -> None:
    check_not_sitting(session)
    found = session.night(night) if night is not None or Shelf.of_nights().current() else None
    name = found.read().state.new.name if found else "No night yet"
    welcome = [Said(f"{name}. Type help for the commands, Tab to complete, quit to stop.", "instruction")]
    if found is None:
        welcome.append(Said("Start with the names, clockwise: new Alice Bob Carol"))
    sit(session, found, welcome)
