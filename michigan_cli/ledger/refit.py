"""Fitting a hand that is typed again into a card-by-card hand under way."""

from michigan_cli.game import entries as e
from michigan_cli.game.cards import each
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Roster
from michigan_cli.game.requests import Begin, FixCards
from michigan_cli.ledger.drafts import Draft
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_hand_entry


def hand_put_right(hand: Hand, roster: Roster, fix: FixCards) -> e.Holds:
    name, again = roster.name(fix.player), Begin(e.Holds, fix.player)
    if fix.player not in hand.cards or roster.is_computer(fix.player):
        raise Refusal(f"No hand has been typed for {name}.", "Give the whole hand.", again)
    held = hand.cards[fix.player]
    if fix.wrong & ~held or fix.right & held & ~fix.wrong:
        cause = f"The mistyped card must be in {name}'s hand as typed, and the right one not yet."
        raise Refusal(cause, "Check the two cards, or give the whole hand again.", again)
    return e.Holds(fix.player, held & ~fix.wrong | fix.right)


def draft_holds(hand: Hand, roster: Roster, entry: e.Holds, from_file: bool) -> list[Draft]:
    if roster.is_computer(entry.player) and not from_file:
        raise Refusal("The program deals the computers' cards.", "Give only the people's hands.")
    dealt = [(record, record.entry) for record in hand.records if isinstance(record.entry, e.Holds)]
    computers = [(record, holds) for record, holds in dealt if roster.is_computer(holds.player)]
    if roster.is_computer(entry.player):
        computers = []
    if entry.player in hand.cards:
        old = [record for record, holds in dealt if holds.player == entry.player][-1]
        return _fix(hand, roster, old, entry, computers)
    # The real cards come first: the computers', which nobody has seen, are dealt afresh around them.
    clash = entry.player == hand.taker and any(holds.cards & entry.cards for _, holds in computers)
    redeal = clash or not from_file
    return [Draft(entry, tuple(record.number for record, _ in computers if redeal))]


def _fix(
    hand: Hand, roster: Roster, old: e.Record, entry: e.Holds, computers: list[tuple[e.Record, e.Holds]]
) -> list[Draft]:
    """A computer that was dealt a card now claimed gets the mistyped card in its place."""
    was = hand.cards[entry.player]
    trades = list(zip(each(entry.cards & ~was), each(was & ~entry.cards), strict=False))
    replaced = {old: entry}
    for record, holds in computers:
        # Every computer's hand is entered again, or the history would show which one had the card.
        change = sum(freed - claimed for claimed, freed in trades if holds.cards & claimed)
        replaced[record] = e.Holds(holds.player, holds.cards + change)
    fallen = _leads_that_fall(hand, roster, replaced)
    return [
        Draft(
            holds,
            (record.number, *(fallen if record is old else ())),
            record.number,
            automatic=record is not old,
        )
        for record, holds in replaced.items()
    ]


def _leads_that_fall(hand: Hand, roster: Roster, replaced: dict[e.Record, e.Holds]) -> list[int]:
    trial = hand.restarted()
    for position, record in enumerate(hand.records):
        entry = replaced.get(record, record.entry)
        assert isinstance(entry, e.HandEntry)
        try:
            check_hand_entry(trial, roster, entry)
        except Refusal:
            if not isinstance(entry, e.Lead):
                raise
            return [later.number for later in hand.records[position:] if isinstance(later.entry, e.Lead)]
        trial.apply(record._replace(entry=entry))
    return []
