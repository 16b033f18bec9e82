"""`status`"""

from michigan_cli.cli.session import Session
from michigan_cli.game.entries import Settle
from michigan_cli.game.requests import Begin, Show
from michigan_cli.reports.data import status_data


def run_status(session: Session, night: str | None, as_json: bool) -> None:
    ledger = session.night(night).read()
    if as_json:
        session.print_json(status_data(ledger.books))
        return
    # A script that asks for JSON need not load the drawing.
    from michigan_cli.cli.drawing.status import draw_status
    from michigan_cli.reports.answers.coming import waiting_for
    from michigan_cli.wording.said import Said

    draw_status(session.out, ledger)
    if ledger.books.end:
        session.say("See the final results and who pays whom.", suggestion=Show("report"))
    elif not session.at_table:
        way_on = Said("Claim each pot as it is won, then end the hand.", "quiet", Begin(Settle))
        session.tell(list(waiting_for(ledger.books)) or [way_on])
