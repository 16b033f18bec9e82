"""Whether an entry is possible in a hand. No message here names a card that a seat holds."""

from collections.abc import Iterable

from michigan_cli.game import entries as e
from michigan_cli.game.cards import SUIT_WORDS, SUITS, code, label
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.table import Table, largest_hand
from michigan_cli.game.text import counted, listed
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.turns import Turn, turn_in
from michigan_cli.notation.words import shell_quote


def check_seated(players: Iterable[PlayerId], table: Table, roster: Roster) -> None:
    for player in players:
        if player not in table.seats:
            hint = f"Type {roster.listed(table.seats, 'or')}."
            if player in roster.names:
                hint = f"To deal them in, type: michigan join {shell_quote(roster.name(player))} --now"
            raise Refusal(f"{roster.name(player)} is not at the table.", hint)


def check_hand_entry(hand: Hand, roster: Roster, entry: e.HandEntry) -> None:
    match entry:
        case e.Claim():
            _check_claim(hand, roster, entry)
        case e.Settle() if hand.by_cards or entry.played:
            _check_turn(hand, roster, "settle")
        case e.Settle():
            _check_counts(hand, roster, entry)
        case e.Holds():
            _check_holds(hand, roster, entry)
        case e.Lead():
            _check_lead(hand, roster, entry)
        case _:
            check_widow(hand, roster, entry)


def out_of_turn(turn: Turn | None, roster: Roster) -> Refusal:
    """Says what the hand is waiting for."""
    if turn is None:
        return Refusal("This hand is not played card by card.", "To start one, type: michigan holds NAME")
    who = roster.listed(turn.seats)
    first = shell_quote(roster.name(turn.seats[0])) if turn.seats else ""
    if turn.seats and roster.is_computer(turn.seats[0]):
        return Refusal(
            f"The hand is waiting for the {'cards' if turn.what == 'holds' else 'lead'} of {who}.",
            "A night file must spell these out. To let the computers move, type: michigan lead",
        )
    cause, hint = {
        "holds": (f"The hand is waiting for the cards of {who}.", f"Type: michigan holds {first}"),
        "widow": (f"{who} must decide on the widow first.", "Type michigan keep, swap or auction."),
        "bids": ("The widow is up for sale first.", f"Type keep to pass, or: michigan auction {first}=3"),
        "lead": (f"It is {who}'s lead.", "Type: michigan lead SUIT"),
        "settle": ("The hand is over.", "Type: michigan settle"),
    }[turn.what]
    return Refusal(cause, hint)


def _check_turn(hand: Hand, roster: Roster, what: str) -> Turn:
    turn = turn_in(hand, roster)
    if turn is None or turn.what != what:
        raise out_of_turn(turn, roster)
    return turn


def check_widow(hand: Hand, roster: Roster, entry: e.WidowEntry) -> None:
    table = hand.table
    dealer = roster.name(table.dealer)
    if table.rules.widow == "dead" and not isinstance(entry, e.Keep):
        raise Refusal(
            "The widow is dead by the house rules: nobody may take it.",
            "To allow it, type: michigan set widow=auction --now",
        )
    if hand.widow is not None:
        done = "left unsold" if hand.taker is None else f"taken by {roster.name(hand.taker)}"
        number = next(record.number for record in hand.records if record.entry is hand.widow)
        fix = f"type: michigan undo {number}" if hand.by_cards else f"add --hand {hand.number}."
        raise Refusal(f"The widow of hand {hand.number} was already {done}.", f"To change that, {fix}")
    if isinstance(entry, e.Sale):
        check_seated([entry.player], table, roster)
        if entry.player == table.dealer:
            raise Refusal(f"{dealer} deals, and the dealer cannot buy the widow.", "Type: michigan swap")
    if hand.play and hand.play.runs:
        raise Refusal(
            "The widow cannot change hands after the first lead.", "To go back, type: michigan undo"
        )
    undealt = [seat for seat in roster.people(table.seats) if seat not in hand.cards]
    if hand.by_cards and roster.computers(table.seats) and undealt:
        raise out_of_turn(Turn("holds", undealt), roster)


def _check_claim(hand: Hand, roster: Roster, entry: e.Claim) -> None:
    if hand.by_cards:
        raise Refusal(
            "This hand is played card by card, so boodles are booked as they are played.",
            out_of_turn(turn_in(hand, roster), roster).hint,
        )
    if entry.card not in hand.carried:
        raise Refusal(
            f"{label(entry.card)} is not a boodle.", f"Type {listed(map(code, hand.carried), 'or')}."
        )
    check_seated([entry.player], hand.table, roster)
    if entry.card in hand.claims:
        again = f"michigan claim {code(entry.card)} {shell_quote(roster.name(entry.player))}"
        raise Refusal(
            f"{roster.name(hand.claims[entry.card])} already took {label(entry.card)} in hand {hand.number}.",
            f"If that hand is over, settle it first. To correct it, type: {again} --hand {hand.number}",
        )
    check_cards_fit(hand, roster, entry.player, 0, more_boodles=1)


def check_cards_fit(hand: Hand, roster: Roster, player: PlayerId, left: int, more_boodles: int = 0) -> None:
    boodles = hand.boodles_won(player) + more_boodles
    most = largest_hand(len(hand.table.seats))
    if left + boodles > most:
        raise Refusal(
            f"{roster.name(player)} cannot have {_cards_and_boodles(left, boodles)}: "
            f"the largest hand at {len(hand.table.seats)} seats is {most}.",
            "Count again, and check the claims with: michigan history",
        )


def _cards_and_boodles(left: int, boodles: int) -> str:
    parts = [f"{counted(left, 'card')} left"] * bool(left) + [f"{counted(boodles, 'boodle')} played"] * bool(
        boodles
    )
    return listed(parts)


def _check_counts(hand: Hand, roster: Roster, entry: e.Settle) -> None:
    table, counts = hand.table, dict(entry.left)
    if entry.out is None and table.rules.blocked != "no-winner":
        raise Refusal(
            "By the house rules a blocked hand is led on until someone goes out.",
            "To allow no winner, type: michigan set blocked=no-winner --now",
        )
    check_seated(counts if entry.out is None else [entry.out, *counts], table, roster)
    missing = [seat for seat in table.seats if seat not in counts and seat != entry.out]
    if missing and entry.out is not None and table.rules.per_card:
        raise Refusal(
            f"There is no count for {roster.listed(missing)}.",
            f"Add the cards left, like {shell_quote(roster.name(missing[0]))}=3.",
        )
    for player in table.seats:
        check_cards_fit(hand, roster, player, counts.get(player, 0))


def count_doubts(hand: Hand, roster: Roster) -> list[str]:
    """Counts of a settled hand that only an uneven deal or an untyped swap could explain."""
    doubts = []
    for player in hand.table.seats:
        left, boodles = hand.left.get(player, 0), hand.boodles_won(player)
        if left + boodles > hand.size(player):
            doubts.append(
                f"{roster.name(player)} has {_cards_and_boodles(left, boodles)} in hand {hand.number}, "
                f"but should have held only {hand.size(player)}. Did they take the widow?"
            )
    return doubts


def _check_holds(hand: Hand, roster: Roster, entry: e.Holds) -> None:
    table, name = hand.table, roster.name(entry.player)
    check_seated([entry.player], table, roster)
    if not hand.by_cards and (hand.claims or (hand.widow and roster.computers(table.seats))):
        raise Refusal(
            f"Hand {hand.number} has {'claims' if hand.claims else 'a widow entry'} already, "
            "so it cannot now be played card by card.",
            "Settle it with counts, or start it again with: michigan misdeal",
        )
    again = f"Check the cards, then type: michigan holds {shell_quote(name)}"
    if entry.player in hand.cards:
        raise Refusal(f"{name}'s cards are already in.", again)
    if entry.cards.bit_count() != hand.size(entry.player):
        held = "the widow has" if entry.player == hand.taker else f"{name} is dealt"
        raise Refusal(
            f"That is {counted(entry.cards.bit_count(), 'card')}, but {held} {hand.size(entry.player)}.",
            again,
        )
    if entry.cards & (sum(hand.cards.values()) | hand.put_down):
        raise Refusal(
            "One of those cards was already named in another hand.",
            f"Whoever mistyped can type their hand again: michigan holds {shell_quote(name)}",
        )


def _check_lead(hand: Hand, roster: Roster, entry: e.Lead) -> None:
    turn = _check_turn(hand, roster, "lead")
    if entry.player != turn.seats[0]:
        raise out_of_turn(turn, roster)
    assert hand.play is not None
    if entry.card.bit_count() != 1 or not entry.card & hand.play.legal:
        suits = [word for word, suit in zip(SUIT_WORDS, SUITS, strict=True) if suit & hand.play.allowed]
        which = "any one suit" if len(suits) == len(SUITS) else listed(suits, "or")
        raise Refusal(
            f"That is not a legal lead. It must be a card that {roster.name(entry.player)} holds, "
            f"and their lowest of {which}.",
            "Type another suit's letter. If a hand was mistyped, type: michigan holds NAME",
        )
