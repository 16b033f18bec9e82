"""Answers to the entries of a hand."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from michigan_cli.engine.play import Run, Win
from michigan_cli.game import entries as e
from michigan_cli.game.cards import each, label
from michigan_cli.game.money import worth
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.requests import Begin, enter
from michigan_cli.game.text import counted, glued, pairs
from michigan_cli.ledger.booking import Transfer, widow_payment
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.describe import in_words
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.position import moves_of
from michigan_cli.reports.answers import chips
from michigan_cli.reports.answers.chips import NO_CHIPS
from michigan_cli.wording.said import Said


def hand_entry(books: Books, hand: Hand, record: e.Record) -> Iterator[Said]:
    name = books.roster.name
    if isinstance(record.entry, e.Lead):
        yield from _showdown(books, hand, record)
    match entry := record.entry:
        case e.Claim():
            yield from _claimed(books, hand, record, entry)
        case e.Holds() if not record.automatic:
            yield Said(f"{name(entry.player)}'s {counted(entry.cards.bit_count(), 'card')} are in.")
        case e.Lead() if hand.play:
            leads = [other.number for other in hand.records if isinstance(other.entry, e.Lead)]
            yield from run_called(books, hand, hand.play.runs[leads.index(record.number)])
        case e.Settle():
            yield from _settled(books, hand)
        case e.Skip():
            yield from skipped(books, hand.number)
        case e.Keep() | e.Swap() | e.Sale():
            yield from _widow(books, hand, entry)
        case e.Offer():
            yield Said(f"{name(hand.table.dealer)} sells the widow.")
        case e.Bid() | e.Left():
            yield Said(f"{in_words(entry, name)}.")
        case e.Stake():
            yield _staked(books, entry)
        case e.Bet():
            yield Said(f"Into the poker pot: {pairs((name(seat), bet) for seat, bet in entry.amounts)}.")
    if not isinstance(entry, e.Lead):
        yield from _showdown(books, hand, record)


def _takes(books: Books, hand: Hand, pot: Pot) -> str:
    shares = chips.shares_of(pot, books.transfers_of(hand))
    odd = books.pots_with_ante(hand)[pot] - sum(shares.values())
    return chips.takes_pot(books, pot, shares) + (
        f" The odd {odd} stay{'s' if odd == 1 else ''}." if odd else ""
    )


def _claimed(books: Books, hand: Hand, record: e.Record, claim: e.Claim) -> Iterator[Said]:
    earlier = hand.restarted(records=hand.records[: hand.records.index(record)]).claims
    yield from (Said(_takes(books, hand, pot)) for pot in hand.pots_of(claim) if pot not in earlier)
    held = sum(
        pot.mask for pot, players in hand.claims.items() if players == claim.players and pot.kind == "card"
    )
    for pot in hand.table.rules.pots if hand is books.hand and record is hand.records[-1] else ():
        if pot.mask & claim.pot.mask and not pot.mask & ~held and pot not in hand.claims:
            text = f"{books.roster.listed(claim.players)} now has all of {pot.label}, and may claim it too."
            yield Said(text, suggestion=enter(e.Claim(pot, claim.players)))


def _staked(books: Books, stake: e.Stake) -> Said:
    if stake.player is None:
        return Said(f"The free stakes are in: {chips.pots_text(dict(stake.pots))}.")
    text = f"{in_words(stake, books.roster.name)}."
    from_bank = books.roster.is_computer(stake.player) and not books.new.program_deals
    return Said(text.removesuffix(".") + ", from the bank.", "strong") if from_bank else Said(text)


def _showdown(books: Books, hand: Hand, record: e.Record) -> Iterator[Said]:
    if hand.play and hand.shown_by == record.number:
        yield from _wins(books, hand, hand.play.opening, shown=True)


def _wins(books: Books, hand: Hand, wins: Sequence[Win], shown: bool = False) -> Iterator[Said]:
    for win in wins:
        text = _takes(books, hand, win.pot)
        if shown and (win.pot == POKER or win.pot.ranks):
            text += f" Shown: {glued(' '.join(map(label, each(win.cards))))}."
        yield Said(text, "strong")


def _widow(books: Books, hand: Hand, entry: e.WidowEntry) -> Iterator[Said]:
    name, dealer, real = books.roster.name, hand.table.dealer, not books.new.program_deals
    if isinstance(entry, e.Sale):
        yield Said(f"{in_words(entry, name)}. {chips.payment(books, widow_payment(hand.table, entry))}")
    else:
        what = (
            f"{name(dealer)} swaps for the widow." if isinstance(entry, e.Swap) else "Nobody takes the widow."
        )
        yield Said(f"{what} {NO_CHIPS}" if real else what)
    if real and hand.by_cards and hand.taker is not None:
        if books.roster.is_computer(hand.taker):
            yield Said("Leave the real widow face down.")
        else:
            yield Said(f"{name(hand.taker)} puts their hand away unseen, and picks up the real widow.")


def run_text(books: Books, hand: Hand, run: Run) -> str:
    (leader, led), *followers = (
        (books.roster.name(hand.table.seats[seat]), " ".join(label(card) for _, card in plays))
        for seat, plays in groupby(run.plays, key=lambda play: play[0])
    )
    return pairs([(f"{leader} leads", led), *followers])


def run_called(books: Books, hand: Hand, run: Run) -> Iterator[Said]:
    assert hand.play is not None
    seats, last_run = hand.table.seats, hand.play.over and run is hand.play.runs[-1]
    blocked, rules = len(run.passed) == len(seats), hand.table.rules
    ending = ": out!" if last_run and not blocked else ": stop."
    yield Said(
        run_text(books, hand, run) + ending, run=tuple((seats[seat], card) for seat, card in run.plays)
    )
    yield from _wins(books, hand, run.wins)
    change = "change colour" if rules.restart == "change-colour" else "change suit"
    if blocked:
        yield Said(f"Nobody can {change}" + ("." if last_run else ", so any suit may be led."))
    elif run.passed:
        yield Said(
            f"{books.roster.listed(seats[seat] for seat in run.passed)} cannot {change}, so the lead passes."
        )
    fines = [Transfer("fine", seats[seat], KITTY, rules.pass_fine) for seat in run.fined]
    if moves := moves_of(books, fines):
        yield Said(f"For passing, {chips.moves_text(moves, books.roster.names)}.", "strong")
    if last_run:
        yield from _wins(books, hand, hand.play.closing, shown=True)


def _settled(books: Books, hand: Hand) -> Iterator[Said]:
    name, transfers = books.roster.name, books.transfers_of(hand)
    won = sum(transfer.chips for transfer in transfers if transfer.kind == "cards")
    if hand.out is None:
        yield Said("Nobody went out, so nobody pays for cards.")
    elif not won:
        yield Said(f"{name(hand.out)} went out. Nothing is paid for cards.")
    else:
        yield Said(f"{name(hand.out)} went out and wins {won}.")
        if hand.by_cards and not books.new.program_deals:
            yield Said(f"Cards left: {pairs((name(seat), cards) for seat, cards in hand.left.items())}.")
        yield from (Said(payment, "strong") for payment in chips.card_payments(books, transfers))
    if KITTY in hand.winners():
        yield Said(_takes(books, hand, KITTY), "strong")
    yield from _comings_and_goings(books, hand)
    yield Said(f"Scores: {chips.scores_text(books)}.")
    if len(set(books.deals().values())) == 1 and not books.new.program_deals:
        yield Said("Deals are even: a fair time to stop.")


def skipped(books: Books, number: int) -> Iterator[Said]:
    hand = books.hand_numbered(number)
    yield Said(
        f"Skipped, with {books.roster.name(hand.table.dealer)} dealing. The books move no chip for it."
    )
    yield Said("If anyone remembers how it went, fill it in.", suggestion=Begin(e.Settle, hand=number))
    if books.new.chips is not None and not books.hand.open:
        yield Said("Or carry on from the real stacks and pots.", suggestion=Begin(e.Count))
    if number == len(books.settled):
        yield from _comings_and_goings(books, hand)


def _comings_and_goings(books: Books, hand: Hand) -> Iterator[Said]:
    for seat in books.table.chairs:
        if seat in books.table.seats and seat not in hand.table.seats:
            yield Said(f"{books.roster.name(seat)} now sits down.")
        elif seat in hand.table.seats and seat not in books.table.seats:
            yield from has_left(books, seat)


def has_left(books: Books, player: PlayerId) -> Iterator[Said]:
    if books.roster.is_computer(player):
        yield Said(f"{books.roster.name(player)} leaves. Its result stays with the bank.")
    else:
        result = books.accounts.results[player]
        state = (
            f"{worth(abs(result), books.new.chip_value)} {'up' if result > 0 else 'down'}"
            if result
            else "even"
        )
        yield Said(f"{books.roster.name(player)} leaves, {state}.")


def paid_late(books: Books, hand: Hand, before: Sequence[Transfer]) -> Iterator[Said]:
    """Chips that went on a pot after it was won in this hand, and belong to its winners."""
    for pot in hand.winners():
        was, now = chips.shares_of(pot, before), chips.shares_of(pot, books.transfers_of(hand))
        more = {player: now[player] - was[player] for player in was if player in now}
        if any(more.values()):
            yield Said(chips.takes_pot(books, pot, more, more=True), "strong")
