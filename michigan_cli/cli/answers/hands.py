"""Answers to the entries of a hand."""

from collections.abc import Iterator
from itertools import groupby

from michigan_cli.cli.answers import chips
from michigan_cli.cli.answers.chips import NO_CHIPS
from michigan_cli.cli.said import Said
from michigan_cli.engine.play import Run
from michigan_cli.game import entries as e
from michigan_cli.game.amounts import worth
from michigan_cli.game.cards import label
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand import Hand
from michigan_cli.notation.words import shell_quote
from michigan_cli.reports.canvas import pairs


def hand_entry(books: Books, record: e.Record) -> Iterator[Said]:
    hand, name = books.hand_numbered(record.hand), books.roster.name
    match entry := record.entry:
        case e.Claim():
            yield Said(chips.takes_pot(books, entry.player, entry.card, hand.pots_with_ante()[entry.card]))
        case e.Holds() if not record.automatic:
            yield Said(f"{name(entry.player)}'s {counted(entry.cards.bit_count(), 'card')} are in.")
        case e.Lead() if hand.play:
            leads = [other.number for other in hand.records if isinstance(other.entry, e.Lead)]
            yield from run_called(books, hand, hand.play.runs[leads.index(record.number)])
        case e.Settle():
            yield from _settled(books, hand)
        case e.Keep() | e.Swap() | e.Sale():
            yield from _widow(books, hand, entry)


def _widow(books: Books, hand: Hand, entry: e.WidowEntry) -> Iterator[Said]:
    name, dealer, real = books.roster.name, hand.table.dealer, not books.new.program_deals
    if isinstance(entry, e.Sale):
        payment = chips.pays(books, entry.player, dealer, entry.chips)
        yield Said(f"{name(entry.player)} buys the widow for {entry.chips}. {payment}")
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
    blocked = len(run.passed) == len(seats)
    yield Said(
        run_text(books, hand, run) + (": out!" if last_run and not blocked else ": stop."), is_run=True
    )
    for seat, card in run.plays:
        if card in hand.carried:
            yield Said(chips.takes_pot(books, seats[seat], card, hand.pots_with_ante()[card]), "bold")
    if blocked:
        yield Said("Nobody can change suit" + ("." if last_run else ", so any suit may be led."))
    elif run.passed:
        passed = books.roster.listed(seats[seat] for seat in run.passed)
        yield Said(f"{passed} cannot change suit, so the lead passes.")


def _settled(books: Books, hand: Hand) -> Iterator[Said]:
    name, price = books.roster.name, hand.table.rules.per_card
    if hand.out is None:
        yield Said("Nobody went out, so nobody pays for cards.")
    elif not price:
        yield Said(f"{name(hand.out)} went out. Nothing is paid for cards.")
    else:
        yield Said(f"{name(hand.out)} went out and wins {price * sum(hand.left.values())}.")
        if hand.by_cards and not books.new.program_deals:
            yield Said(f"Cards left: {pairs((name(seat), cards) for seat, cards in hand.left.items())}.")
        yield from (Said(payment, "bold") for payment in chips.card_payments(books, hand))
    for seat in books.table.chairs:
        if (seat in books.table.seats) != (seat in hand.table.seats):
            yield Said(f"{name(seat)} now sits down." if seat in books.table.seats else has_left(books, seat))
    yield Said(f"Scores: {chips.scores_text(books)}.")
    if len(set(books.deals().values())) == 1 and not books.new.program_deals:
        yield Said("Deals are even: a fair time to stop.")


def has_left(books: Books, player: PlayerId) -> str:
    name = books.roster.name(player)
    if books.roster.is_computer(player):
        return f"{name} leaves. Its result stays with the bank."
    due = books.closed_nets[player] + books.paid[player]
    amount = worth(abs(due), books.new.chip_value)
    if not due:
        return f"{name} leaves, and is even."
    owes, who = ("is owed", f"WHO {shell_quote(name)}") if due > 0 else ("owes", f"{shell_quote(name)} WHOM")
    return f"{name} leaves, and {owes} {amount}. If that is paid now, type: michigan paid {who} {abs(due)}"
