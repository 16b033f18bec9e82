"""Whether an entry is possible in a hand. No message here names a card that a player holds."""

from collections.abc import Iterable, Mapping

from michigan_cli.game import entries as e
from michigan_cli.game.cards import suit_names
from michigan_cli.game.describe import cards_in_words
from michigan_cli.game.effects import TooManyCards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import KITTY, POKER, Pot, pot_noun
from michigan_cli.game.requests import Begin, Fix, Show, Strike, enter, put_in
from michigan_cli.game.table import Table
from michigan_cli.game.text import counted, listed
from michigan_cli.ledger.auction import check_bid, check_may_bid
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.turns import Stage, Turn, is_guided, out_of_turn, turn_in

_SUITS = 4

_SETTLE_FIRST = "If that hand is over, settle it first."


def check_hand_entry(hand: Hand, roster: Roster, entry: e.HandEntry) -> None:
    match entry:
        case e.Claim():
            check_claim(hand, roster, entry)
        case e.Settle() if hand.by_cards or entry.played:
            _check_turn(hand, roster, "settle")
        case e.Settle():
            check_counts(hand, roster, entry)
        case e.Holds():
            _check_holds(hand, roster, entry)
        case e.Lead():
            _check_lead(hand, roster, entry)
        case e.Stake():
            check_stake(hand, roster, entry)
        case e.Bet():
            check_bet(hand, roster, entry)
        case e.Left():
            check_left(hand, roster, entry)
        case e.Skip():
            _check_skip(hand)
        case e.Offer() | e.Bid():
            _check_bidding(hand, roster, entry)
        case _:
            _check_widow(hand, roster, entry)


def check_seated(players: Iterable[PlayerId], table: Table, roster: Roster) -> None:
    for player in players:
        if player not in table.seats:
            hint = f"Name {roster.listed(table.seats, 'or')}."
            raise Refusal(f"{roster.name(player)} is not at the table.", hint)


def check_is_pot(pot: Pot, pots: tuple[Pot, ...], noun: str = "") -> None:
    if pot not in pots:
        hint = f"Name {listed((each.code for each in pots), 'or')}."
        raise Refusal(f"{pot.label} is not a {noun or pot_noun(pots)}.", hint)


def _check_skip(hand: Hand) -> None:
    if hand.under_way:
        raise Refusal(
            f"Hand {hand.number} has entries, so it cannot be skipped.",
            "Settle it, or put the untyped hand in before it.",
            put_in(e.Skip(), hand.number),
        )


# Stakes and bets


def check_staked(hand: Hand) -> None:
    if hand.stakes_missing:
        raise Refusal(
            f"The free stakes of hand {hand.number} are not all in.",
            "First give the chips staked on each card pot.",
            Begin(e.Stake),
        )


def check_stake(hand: Hand, roster: Roster, stake: e.Stake) -> None:
    rules, total = hand.table.rules, sum(chips for _, chips in stake.pots)
    if not rules.free_stake:
        raise Refusal(
            "There are no free stakes by the house rules.", "See the rules in force.", Show("rules")
        )
    for pot, _ in stake.pots:
        check_is_pot(pot, rules.card_pots, "card pot")
    placed = {earlier.player for earlier in hand.stakes}
    if placed & {None, stake.player} or not hand.stakes_missing:
        cause = f"The free stakes of hand {hand.number} are already in."
        if hand.by_cards:
            raise Refusal(cause, "To change them, start the hand again.", enter(e.Misdeal()))
        raise Refusal(cause, "To change them, correct it.", Begin(e.Stake, hand=hand.number))
    if stake.player is not None:
        check_seated([stake.player], hand.table, roster)
    due = hand.stakes_missing if stake.player is None else rules.free_stake
    if total != due:
        whose = "the people's" if hand.stakes and stake.player is None else "the"
        pots = listed(pot.label for pot in rules.card_pots)
        raise Refusal(
            f"That is {counted(total, 'chip')}, but {whose} free stakes must add up to {due}.",
            f"Count the chips newly on {pots}.",
        )


def check_bet(hand: Hand, roster: Roster, bet: e.Bet) -> None:
    if POKER not in hand.table.rules.pots:
        raise Refusal("There is no poker pot to bet into.", "See the pots in the rules.", Show("rules"))
    if roster.computers(hand.table.seats) and turn_in(hand, roster):
        raise Refusal("With a computer seated, the poker is a showdown without bets.", "Go on with the hand.")
    check_seated((player for player, _ in bet.amounts), hand.table, roster)
    if not any(chips for _, chips in bet.amounts):
        raise Refusal("Every bet is 0.", "Where nobody bets, there is nothing to enter.")


# The widow


def _check_widow_is_open(hand: Hand, roster: Roster, entry: e.WidowEntry | e.Offer | e.Bid) -> None:
    table = hand.table
    if table.rules.widow == "dead" and not isinstance(entry, e.Keep):
        raise Refusal(
            "The widow is dead by the house rules: nobody may take it.",
            "To allow it, change that rule.",
            enter(e.SetRules((("widow", "auction"),)), when="now"),
        )
    if hand.widow is not None:
        done = "left unsold" if hand.taker is None else f"taken by {roster.name(hand.taker)}"
        cause = f"The widow of hand {hand.number} was already {done}."
        if hand.by_cards or not isinstance(entry, e.WidowEntry):
            number = next(record.number for record in hand.records if record.entry is hand.widow)
            raise Refusal(cause, "To change that, take it back.", Strike(number))
        if entry == hand.widow:
            raise Refusal(cause, _SETTLE_FIRST, Begin(e.Settle))
        raise Refusal(cause, "To change that, correct the hand.", Fix(hand.number, widow=entry))
    if hand.play and hand.play.runs:
        raise Refusal("The widow cannot change hands after the first lead.", "Go back a step.", Strike())
    undealt = any(seat not in hand.cards for seat in roster.people(table.seats))
    if hand.by_cards and is_guided(hand, roster) and (undealt or hand.stakes_missing):
        raise out_of_turn(hand, roster)


def _check_widow(hand: Hand, roster: Roster, entry: e.WidowEntry) -> None:
    _check_widow_is_open(hand, roster, entry)
    if isinstance(entry, e.Sale):
        check_seated([entry.player], hand.table, roster)
        check_may_bid(hand, roster, entry.player)
    if isinstance(entry, e.Swap) and hand.offered:
        raise Refusal(
            "The widow is up for sale, and its owner may swap it or sell it, never both.",
            "Finish the auction.",
            Begin(e.Sale),
        )


def _check_bidding(hand: Hand, roster: Roster, entry: e.Offer | e.Bid) -> None:
    _check_widow_is_open(hand, roster, entry)
    if isinstance(entry, e.Offer) and hand.offered:
        raise Refusal("The widow is already up for sale.", "Bid, or pass.")
    too_soon = not hand.by_cards or (isinstance(entry, e.Bid) and not hand.offered)
    if too_soon and is_guided(hand, roster) and turn_in(hand, roster):
        raise out_of_turn(hand, roster)
    if isinstance(entry, e.Bid):
        check_seated([entry.player], hand.table, roster)
        check_bid(hand, roster, entry)


# Claims


def check_claim(hand: Hand, roster: Roster, claim: e.Claim) -> None:
    rules, pot = hand.table.rules, claim.pot
    if hand.by_cards:
        way = out_of_turn(hand, roster)
        cause = f"This hand is played card by card, so the program awards the pots. {way.cause}"
        raise Refusal(cause, way.hint, way.suggestion)
    check_is_pot(pot, rules.pots)
    if pot == KITTY:
        raise Refusal("The kitty is never claimed.", "It goes to whoever is out.", Begin(e.Settle))
    check_seated(claim.players, hand.table, roster)
    _check_sharing(hand, claim)
    check_staked(hand)
    if pot in hand.claims:
        cause = f"{roster.listed(hand.claims[pot])} already took {pot.label} in hand {hand.number}."
        if set(hand.claims[pot]) == set(claim.players):
            raise Refusal(cause, _SETTLE_FIRST, Begin(e.Settle))
        # A set goes with its cards, so whoever loses one of them loses the set too.
        sets = [
            e.Claim(one, ())
            for one in hand.claims
            if one.kind == "set" and one != pot and one.mask & pot.mask
        ]
        raise Refusal(cause, f"{_SETTLE_FIRST} Or correct the claim.", Fix(hand.number, (claim, *sets)))
    for other, players in hand.claims.items():
        if other.mask & pot.mask and players != claim.players:
            raise Refusal(
                f"{roster.listed(players)} took {other.label}, and a set and its cards go to one player.",
                "If that claim was wrong, undo it by its number.",
                Show("history"),
            )
    for player in claim.players:
        check_cards_fit(hand, roster, player, hand.counts.get(player, 0), pot)


def _check_sharing(hand: Hand, claim: e.Claim) -> None:
    pot, players = claim.pot, claim.players
    if len(set(players)) < len(players) or not players:
        raise Refusal(f"Each winner of {pot.label} must be named once.", "Name each of them once.")
    if players[1:] and not hand.table.rules.may_share(pot):
        why = "the first run completed takes it" if pot.ranks else "only one player can have its cards"
        raise Refusal(f"{pot.label} cannot be shared: {why}.", "Name one player.")
    if pot.ranks and len(players) > _SUITS:
        raise Refusal(
            f"At most {_SUITS} players can hold {pot.label}.", "Name those who hold it in one suit."
        )


# Cards left


def cards_claimed(hand: Hand, player: PlayerId, more: Pot | None = None) -> int:
    """The fewest cards that would account for the player's card pots."""
    pots = [pot for pot, players in hand.claims.items() if player in players] + ([more] if more else [])
    sure = 0
    for pot in pots:
        sure |= pot.mask
    with_runs = (min((sure | way).bit_count() for way in pot.ways) for pot in pots if pot.ranks)
    return max([sure.bit_count(), *with_runs])


def excess(
    hand: Hand, player: PlayerId, left: int, most: int, more: Pot | None = None
) -> TooManyCards | None:
    """The doubt, if the player would have had more cards than that.

    Held cards may still be among those left.
    """
    claimed, holding = cards_claimed(hand, player, more), hand.table.rules.won_by == "holding"
    if (max(left, claimed) if holding else left + claimed) <= most:
        return None
    return TooManyCards(hand.number, player, left, 0 if holding and claimed <= most else claimed, most)


def check_cards_fit(hand: Hand, roster: Roster, player: PlayerId, left: int, more: Pot | None = None) -> None:
    seats, most = len(hand.table.seats), hand.table.largest_hand
    if too_many := excess(hand, player, left, most, more):
        raise Refusal(
            f"{roster.name(player)} cannot have {cards_in_words(too_many, hand.table.rules)}: "
            f"the largest hand at {seats} seats is {most}.",
            "Count again, and check the claims.",
            Show("history"),
        )


def _check_may_be_out(hand: Hand, roster: Roster, out: PlayerId | None) -> None:
    rules = hand.table.rules
    if out is None and rules.blocked != "no-winner":
        raise Refusal(
            "By the house rules a blocked hand is led on until someone goes out.",
            "Say who went out, or allow a hand with no winner.",
            enter(e.SetRules((("blocked", "no-winner"),)), when="now"),
        )
    if out is not None and rules.poker == "after" and out in hand.claims.get(POKER, ()):
        raise Refusal(
            f"{roster.name(out)} went out, and so had no cards left for the poker pot.",
            "Check who went out, and who won the poker.",
            Show("history"),
        )


def who_is_out(
    counts: Mapping[PlayerId, int], roster: Roster, hint: str = "Give the other's cards left too."
) -> PlayerId | None:
    """The player with no cards left, if there is one. It refuses a second, with that hint."""
    out = [seat for seat, count in counts.items() if not count]
    if out[1:]:
        cause = f"Only one player goes out, not {roster.listed(out)}."
        raise Refusal(cause, hint)
    return out[0] if out else None


def check_left(hand: Hand, roster: Roster, entry: e.Left) -> None:
    if hand.by_cards:
        raise Refusal("This hand is played card by card, so the counts are known.", "Go on with the play.")
    check_seated([entry.player], hand.table, roster)
    check_staked(hand)
    check_cards_fit(hand, roster, entry.player, entry.count)
    counts = hand.counts | {entry.player: entry.count}
    if (out := who_is_out(counts, roster)) is not None:
        _check_may_be_out(hand, roster, out)
    elif len(counts) == len(hand.table.seats) and hand.table.rules.blocked != "no-winner":
        raise Refusal("Then nobody would be out.", "Whoever went out must say so first.")


def check_counts(hand: Hand, roster: Roster, entry: e.Settle) -> None:
    table, counts = hand.table, dict(entry.left)
    _check_may_be_out(hand, roster, entry.out)
    check_seated(counts if entry.out is None else [entry.out, *counts], table, roster)
    check_staked(hand)
    missing = [seat for seat in table.seats if seat not in counts and seat != entry.out]
    if missing and entry.out is not None and table.rules.per_card:
        raise Refusal(f"There is no count for {roster.listed(missing)}.", "Give each player's cards left.")
    for player in table.seats:
        check_cards_fit(hand, roster, player, counts.get(player, 0))


def check_leader_played(hand: Hand, roster: Roster, counts: Mapping[PlayerId, int]) -> None:
    """Refuses counts that leave the first leader a whole hand.

    Whoever led first cannot still hold the largest hand that anyone could have had.
    """
    table, poker = hand.table, hand.claims.get(POKER, ())
    in_turn = table.left_of(table.dealer)
    by_rule = {"left": in_turn, "dealer": [table.dealer], "poker": [who for who in in_turn if who in poker]}
    most = table.largest_hand
    for leader in by_rule.get(table.rules.first_lead, [])[:1]:
        if counts.get(leader, 0) >= most:
            raise Refusal(
                f"{roster.name(leader)} led first, and so cannot still hold all {most} cards.",
                "Count again, and check who dealt.",
                Show("status"),
            )


# Card by card


def _check_turn(hand: Hand, roster: Roster, what: Stage) -> Turn:
    turn = turn_in(hand, roster)
    if turn is None or turn.what != what:
        raise out_of_turn(hand, roster)
    return turn


def _check_holds(hand: Hand, roster: Roster, entry: e.Holds) -> None:
    table, name = hand.table, roster.name(entry.player)
    check_seated([entry.player], table, roster)
    begun = hand.claims or hand.counts or (hand.under_way and roster.computers(table.seats))
    if begun and not hand.by_cards:
        raise Refusal(
            f"Hand {hand.number} has {'claims' if hand.claims else 'other entries'} already, "
            "so it cannot now be played card by card.",
            "Settle it with counts, or start it again.",
            enter(e.Misdeal()),
        )
    again = Begin(e.Holds, entry.player)
    if entry.player in hand.cards:
        raise Refusal(f"{name}'s cards are already in.", "To change them, give the hand again.", again)
    if entry.cards.bit_count() != hand.size(entry.player):
        held = "the widow has" if entry.player == hand.taker else f"{name} is dealt"
        raise Refusal(
            f"That is {counted(entry.cards.bit_count(), 'card')}, but {held} {hand.size(entry.player)}.",
            "Check the cards, then give the hand again.",
            again,
        )
    if entry.cards & table.rules.missing:
        raise Refusal(
            "One of those cards is not in this table's pack.",
            "If it was dealt, take it out and deal again. Otherwise give the hand again.",
            again,
        )
    if entry.cards & (sum(hand.cards.values()) | hand.put_down):
        raise Refusal(
            "One of those cards was already named in another hand.",
            "Whoever made the slip can give their hand again.",
            again,
            untyped="Check yours. If it is right, the others check theirs, with I tapped a wrong card.",
        )


def _check_lead(hand: Hand, roster: Roster, entry: e.Lead) -> None:
    turn = _check_turn(hand, roster, "lead")
    if entry.player != turn.seats[0]:
        raise out_of_turn(hand, roster)
    assert hand.play is not None
    if entry.card.bit_count() != 1 or not entry.card & hand.play.legal:
        suits = suit_names(hand.play.allowed)
        every = "all" if hand.play.lowest else "any one suit"
        some = f"all their {listed(suits)}" if hand.play.lowest else listed(suits, "or")
        cause = (
            f"That is not a legal lead. It must be a card that {roster.name(entry.player)} holds, "
            f"and their lowest of {every if len(suits) == _SUITS else some}."
        )
        if hand.table.program_deals:
            raise Refusal(cause, "Lead another card.")
        hint = "Lead another suit. If a hand was mistyped, give it again."
        raise Refusal(cause, hint, Begin(e.Holds, entry.player))
