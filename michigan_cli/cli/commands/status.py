"""`status`"""

from michigan_cli.cli.session import Session
from michigan_cli.game.entries import Settle
from michigan_cli.game.requests import Begin, Show
from michigan_cli.night.phase import phase_of
from michigan_cli.reports.data import status_data
from michigan_cli.wording.answers import waiting
from michigan_cli.wording.voice import Voice


def run_status(session: Session, night: str | None, as_json: bool) -> None:
    ledger = session.night(night).read()
    if as_json:
        session.print_json(status_data(ledger.state))
        return
    # A script that asks for JSON need not load the drawing.
    from michigan_cli.cli.drawing.status import draw_status
    from michigan_cli.wording.voice import Said

    draw_status(session.out, ledger)
    if ledger.state.end:
        session.say("See the final results and who pays whom.", suggestion=Show("report"))
    elif not session.at_table:
        way_on = Said("Claim each pot as it is won, then end the hand.", "tip", Begin(Settle))
        session.tell(list(waiting(phase_of(ledger), Voice(ledger.state.cast))) or [way_on])
