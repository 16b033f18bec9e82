"""What a player may ask of a night, for whom, and which request a player's short word is just now.

The host may enter anything. A player speaks from a seat, and never of another's cards.
"""

from collections.abc import Collection, Mapping, Sequence

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.computers import lead_for
from michigan_cli.night.seen import payers_in

# Who is who


def person_called(ledger: Ledger, name: str, player: PlayerId | None = None) -> PlayerId | None:
    """The person of that name. With `player`, that one if they had it before a renaming."""
    roster = ledger.state.roster
    if player is not None and roster.names.get(player, name) != name:
        renames = (one.entry for one in ledger.journal.records if isinstance(one.entry, e.Rename))
        if any(one.player == player and name in (one.old, one.name) for one in renames):
            return player
    found = roster.called(name)
    return None if found is None or roster.is_computer(found) else found


def has_hidden_cards(state: State, player: PlayerId) -> bool:
    took_the_widow = state.hand.by_cards and player == state.hand.taker
    return player in state.hand.cards or player in state.hands_so_far() or took_the_widow


def is_present(state: State, player: PlayerId) -> bool:
    """Whether they are at the table, or waiting for the next hand."""
    return player in (*state.table.seats, *state.table_for(state.hand.number + 1).seats)


def is_unplayed(ledger: Ledger) -> bool:
    return all(isinstance(one.entry, e.Carry) for one in ledger.journal.latest_first())


def speaks_for(state: State, player: PlayerId, phones: Collection[PlayerId]) -> list[PlayerId]:
    """Whom a phone answers for: its player, then clockwise those with no phone.

    A computer with cards needs nobody.
    """
    if player not in state.table.seats:
        return []
    others = [seat for seat in state.table.left_of(player)[:-1] if seat not in phones]
    return [player, *(state.roster.people(others) if current_turn(state) else others)]


# What a player may ask


def check_plays(state: State, player: PlayerId, this_hand: bool = False) -> None:
    if not (player in state.table.seats if this_hand else is_present(state, player)):
        raise Refusal("You are not at the table in this hand.", "Let one of its players tap that.")


def check_may_ask(ledger: Ledger, request: r.Request, player: PlayerId) -> None:
    """Refuses what is not this player's to ask.

    A player may answer for anyone, but not for their cards, and not for a computer that has cards.
    """
    state, roster = ledger.state, ledger.state.roster
    match request:
        case r.Enter((e.Join(seat),)) if seat == player:
            return
        case r.TakeBack(number) if 0 < number < ledger.journal.next_number:
            if ledger.journal.record(number).by == player:  # such as their own leaving
                return
    check_plays(state, player)
    match request:
        case r.Enter((e.Holds(seat) | e.Lead(seat),)) if seat != player:
            # Even a refusal would tell something about those cards.
            raise Refusal(f"Only {roster.name(seat)} knows those cards.", "Let them tap it.")
        case _ if current_turn(state) is None:
            return
        case r.Enter((e.Stake(_, staker),)) if staker is None or roster.is_computer(staker):
            raise Refusal("Computers stake for themselves.", "Tap a person's stake.")
        case r.CloseAuction() | r.Enter((e.Keep(),)) if state.hand.offered:
            raise Refusal("The bidding is not over.", "Let everyone bid or pass.")


def acts_for(state: State, request: r.Request, player: PlayerId) -> list[PlayerId]:
    """The others whose own word or choice a player's request is."""
    whose = [state.table.widow_owner] if isinstance(request, r.CloseAuction) else []
    for entry in r.entries_in(request):
        match entry:
            case e.Left(seat) | e.Bid(seat) | e.Leave(seat) | e.Join(seat) | e.Stake(_, int(seat)):
                whose.append(seat)
            case e.Bet(amounts):
                whose += [seat for seat, _ in amounts]
            case e.Keep() | e.Swap() | e.Offer():
                whose.append(state.table.widow_owner)
            case e.Claim(_, winners) if player not in winners:
                whose += winners
            case e.Settle(played=True):  # after which no card can be put right
                whose += [] if state.new.program_deals else state.roster.people(state.table.seats)
            case _:
                whose += payers_in(entry)
    if isinstance(request, r.Fix):
        whose += [seat for seat, _ in request.left]
    return [seat for seat in dict.fromkeys(whose) if seat != player]


# The request for a short word


def claiming(state: State, number: int, pot: Pot, players: Sequence[PlayerId], shares: bool) -> r.Single:
    """The request by which these take a pot in that hand.

    Sharers, and holders of the same run, join its winners.
    """
    hand = state.hand_numbered(number)
    winners = hand.claims.get(pot, ())
    joins = shares or hand.table.rules.holders_share(pot)
    if winners and (not joins or set(players) <= set(winners)):
        cause = f"{state.roster.listed(winners)} already took {pot.label} in hand {number}."
        raise Refusal(cause, "If that is wrong, tap the pot again.")
    claim = e.Claim(pot, tuple(dict.fromkeys((*winners, *players))))
    is_new = number == state.hand.number and not winners
    return r.enter(claim) if is_new else r.put_in(claim, number)


def leaving(state: State, player: PlayerId) -> r.Request:
    """The request to leave. A hand that waits for the leaver's real cards is thrown in first."""
    turn = current_turn(state)
    if turn and turn.what == "holds" and player in turn.seats and not state.new.program_deals:
        return _after_a_misdeal(state, r.enter(e.Leave(player), when="now"))
    return r.enter(e.Leave(player))


def ending(ledger: Ledger) -> r.Request:
    """The request to end the night. An open hand, which may be only a stray tap, is thrown in first."""
    return _after_a_misdeal(ledger.state, r.enter(e.End()))


def _after_a_misdeal(state: State, request: r.Enter) -> r.Request:
    return r.Several((r.enter(e.Misdeal()), request)) if state.hand.open else request


def joining(ledger: Ledger, name: str, after: PlayerId | None) -> e.Join:
    roster = ledger.state.roster
    if (known := roster.called(name)) is None:
        return e.Join(ledger.fresh_id, name, after=after)
    return e.Join(known, roster.name(known), after=after)


def fine_to_all(state: State, payer: PlayerId, chips: int) -> r.Enter:
    return r.Enter(tuple(e.Penalty(payer, seat, chips) for seat in state.table.seats if seat != payer))


def also_to_count(state: State, number: int, counts: Mapping[PlayerId, int]) -> PlayerId | None:
    """Who was out in that hand, if these new counts have another go out and give none for them."""
    hand = state.hand_numbered(number)
    another_is_out = any(not cards and seat != hand.out for seat, cards in counts.items())
    return hand.out if another_is_out and hand.out not in counts and hand.table.rules.per_card else None


def has_nobody_out(state: State, number: int, counts: Mapping[PlayerId, int]) -> bool:
    """Whether these new counts give cards to whoever was out in that hand, and name nobody else."""
    hand = state.hand_numbered(number)
    return hand.out in counts and 0 not in counts.values() and hand.table.rules.blocked != "no-winner"


def stand_in_move(state: State, players: Collection[PlayerId]) -> tuple[PlayerId, r.Request] | None:
    """The next step of one whose cards a computer plays out. It neither swaps nor bids."""
    turn = current_turn(state)
    player = next((seat for seat in turn.seats if seat in players), None) if turn else None
    if turn is None or player is None or turn.what not in ("widow", "bids", "lead"):
        return None
    if turn.what == "lead":
        return player, r.enter(lead_for(state, player))
    return player, r.enter(e.Keep() if turn.what == "widow" else e.Bid(player, 0))
