"""Which requests a player may send from a phone, and for which seats. The host may send any."""

from collections.abc import Collection

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import current_turn
from michigan_cli.ledger.undoing import records_to_take_back
from michigan_cli.night.night import Night, check_still_asked

ASK_THE_HOST = "Ask the host, who can correct anything."


def speaks_for(state: State, player: PlayerId, phones: Collection[PlayerId]) -> list[PlayerId]:
    """The player's own seat, then clockwise those with no phone. A computer with cards speaks for itself."""
    table = state.table
    if player not in table.seats:
        return []
    others = [seat for seat in table.left_of(player)[:-1] if seat not in phones]
    return [player, *(state.roster.people(others) if current_turn(state) else others)]


def check_may_send(state: State, request: r.Request, player: PlayerId, phones: Collection[PlayerId]) -> None:
    roster, turn, own = state.roster, current_turn(state), speaks_for(state, player, phones)
    if not own:
        raise Refusal(f"{roster.name(player)} is not at the table in this hand.", "The host can seat you.")

    def check_speaks_for(*seats: PlayerId) -> None:
        if not set(seats) & set(own):
            raise Refusal(f"That is for {roster.listed(seats, 'or')} to say.", "Let them tap it.")

    match request:
        case r.Advance() | r.Enter((e.End(()) | e.Settle(played=True),), None):
            return
        case r.Enter((e.Holds(seat) | e.Lead(seat),), None) if turn:
            # Even a refusal would tell something about another seat's cards.
            if seat != player:
                raise Refusal(f"Only {roster.name(seat)} knows those cards.", "Let them tap it.")
        case r.Enter((e.Left(seat) | e.Bid(seat),), None):
            check_speaks_for(seat)
        case r.Enter((e.Stake(_, staker),), None) if staker is not None:
            check_speaks_for(staker)
        case r.Enter((e.Bet(amounts),), None):
            for seat, _ in amounts:
                check_speaks_for(seat)
        case r.Enter((e.Claim(_, winners),), None):
            # One winner names them all, since a pot is claimed once.
            check_speaks_for(*winners or own)
        case r.Enter((e.Keep() | e.Swap() | e.Offer(),), None) if not state.hand.offered:
            check_speaks_for(state.table.dealer)
        case r.CloseAuction() if state.hand.offered and not turn:
            check_speaks_for(state.table.dealer)
        case _:
            raise Refusal("A phone cannot enter that now.", ASK_THE_HOST)


def last_tap(ledger: Ledger, player: PlayerId) -> list[e.Record]:
    """What the player would take back. Cards that were seen cannot be made unseen."""
    state, records = ledger.state, records_to_take_back(ledger, player)
    for record in records:
        entry = record.entry
        dealt = isinstance(entry, e.Holds) and record.automatic and not state.roster.is_computer(entry.player)
        if dealt or (isinstance(entry, e.Settle) and entry.played):
            raise Refusal("That tap showed cards, so it cannot be taken back here.", ASK_THE_HOST)
    return records


def send(
    night: Night, request: r.Request, question: str, sender: Sender, phones: Collection[PlayerId]
) -> Outcome:
    """A repeat gets its first outcome, whatever has happened since."""
    assert sender.by is not None
    with night.locked() as ledger:
        if sender.token not in ledger.journal.tokens:
            check_still_asked(ledger, question)
            check_may_send(ledger.state, request, sender.by, phones)
        return night.submit(request, question, sender, settle_itself=True)


def take_back(night: Night, number: int, sender: Sender) -> Outcome:
    """`number` is the entry that the player was shown, so that two taps do not take back two things."""
    assert sender.by is not None
    with night.locked() as ledger:
        if sender.token not in ledger.journal.tokens and last_tap(ledger, sender.by)[0].number != number:
            raise Stale("That is no longer your last tap, so nothing was taken back.", "Look again.")
        return night.submit(r.TakeBack(), None, sender)
