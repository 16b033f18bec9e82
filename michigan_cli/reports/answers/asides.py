"""Answers to the entries between and beside hands: seats, rules, loans, counts and the night's end."""

from collections.abc import Iterator

from michigan_cli.club.debts import NightList
from michigan_cli.game import entries as e
from michigan_cli.game.pots import Pot
from michigan_cli.game.text import counted, glued, listed, pairs, signed
from michigan_cli.ledger.booking import Transfer
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.payments import fewest_payments
from michigan_cli.ledger.position import Position
from michigan_cli.reports import story
from michigan_cli.reports.answers import chips
from michigan_cli.reports.answers.chips import NO_CHIPS
from michigan_cli.reports.answers.hands import has_left
from michigan_cli.reports.summary import summarize
from michigan_cli.wording.said import Said


def table_entry(books: Books, record: e.Record, before: Position) -> Iterator[Said]:
    name, table = books.roster.name, books.table_for(books.hand.number + record.waits)
    match entry := record.entry:
        case e.Join():
            text = f"{name(entry.player)} sits down after {name(table.left_of(entry.player)[-2])}"
            bought = books.accounts.bought[entry.player] - before.bought.get(entry.player, 0)
            from_box = bought and not books.roster.is_computer(entry.player)
            yield Said(text + (f", with {bought} from the box." if from_box else "."))
        case e.Leave() if record.waits:
            yield Said(f"{name(entry.player)} will have left.")
        case e.Leave():
            yield from has_left(books, entry.player)
        case e.Reseat():
            yield Said(
                f"{name(entry.player)} changes chairs. Counts now go {books.roster.listed(table.seats)}."
            )
        case e.Dealer():
            yield Said(f"The deal goes to {name(entry.player)}.")
        case e.SetRules():
            yield Said(f"Play with {listed(f'{key}={value}' for key, value in entry.settings)} from here on.")
    if record.waits:
        yield Said(f"That waits until hand {books.hand.number} is settled.")


def aside(books: Books, record: e.Record, before: Position) -> Iterator[Said]:
    name = books.roster.name
    booked = (booking.transfers for event, booking in books.booked() if event.record.number == record.number)
    transfers = next(booked, [])
    match entry := record.entry:
        case e.Penalty() | e.Fine():
            yield Said(f"{chips.payment(books, transfers[0])} It counts in the result.")
        case e.Lend():
            yield Said(f"{chips.payment(books, transfers[0])} A loan changes no result.")
        case e.Rebuy():
            way = f"takes {entry.chips} from" if entry.chips > 0 else f"puts {-entry.chips} in"
            yield Said(
                f"{name(entry.player)} {way} the box, and now has {books.real_stacks()[entry.player]}."
            )
        case e.Rename():
            yield Said(f"{entry.old} is now {entry.name}. {NO_CHIPS}")
        case e.SetFacts():
            yield from map(Said, _facts(books, entry))
        case e.Adjust():
            yield Said(f"The books change by {_changes(books, transfers)}. {NO_CHIPS}")
        case e.Count():
            changes = (
                f"The books change by {_changes(books, transfers)}." if transfers else "The books agree."
            )
            yield Said(f"The count stands. {changes} {NO_CHIPS}")
            yield Said(f"Scores: {chips.scores_text(books)}.")
        case e.End():
            yield from _ending(books, transfers, before)


def _changes(books: Books, transfers: list[Transfer]) -> str:
    return pairs(
        (payee.label if isinstance(payee, Pot) else books.roster.name(payee), signed(change))
        for _, _, payee, change in transfers
        if payee is not None
    )


def _facts(books: Books, facts: e.SetFacts) -> Iterator[str]:
    if facts.name is not None:
        yield f"The night is called {facts.name}."
    if facts.date is not None:
        yield f"The night's date is {facts.date}."
    if facts.chips is not None:
        stacks = books.real_stacks()
        now = pairs((books.roster.name(seat), stacks[seat]) for seat in books.table.seats)
        yield f"The starting stack is {counted(facts.chips, 'chip')}. Stacks now: {now}."
    if facts.chip_value is not None:
        yield f"A chip is worth {facts.chip_value.shown(1)}."
    if facts.program_deals is not None:
        yield "The program deals from here on." if facts.program_deals else "The table deals from here on."


def _ending(books: Books, awards: list[Transfer], before: Position) -> Iterator[Said]:
    summary = summarize(books, NightList([], [], {}))
    yield Said("The night is over.")
    if before.antes_down and not books.new.program_deals:
        yield Said(f"Hand {before.hand} was not played: everyone takes its antes back.")
    for _, pot, _, _ in awards:
        assert isinstance(pot, Pot)
        yield Said(chips.takes_pot(books, pot, chips.shares_of(pot, awards)))
    yield from map(Said, story.pots_left(summary))
    final = "Final, with those shares" if summary.leftover else "Final"
    yield Said(f"{final}: {pairs((player.name, signed(player.final)) for player in summary.standings)}.")
    yield from map(Said, story.computers_share(summary))
    loans = {player: -chips for player, chips in books.accounts.borrowed.items() if isinstance(player, int)}
    for payer, payee, lent in fewest_payments(loans):
        payer_name, payee_name = books.roster.name(payer), books.roster.name(payee)
        yield Said(
            f"A loan is still open: {payer_name} gives {payee_name} {glued(counted(lent, 'chip'))} back."
        )
