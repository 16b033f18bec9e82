"""Answers to the entries between and beside hands: seats, rules, loans, and the night's end."""

from collections.abc import Iterator

from michigan_cli.cli.answers import chips
from michigan_cli.cli.answers.chips import NO_CHIPS
from michigan_cli.cli.answers.hands import has_left
from michigan_cli.cli.said import Said
from michigan_cli.game import entries as e
from michigan_cli.game.amounts import worth
from michigan_cli.game.text import listed, signed
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.position import Position
from michigan_cli.reports.canvas import glued, pairs
from michigan_cli.reports.story import amount, leftovers
from michigan_cli.reports.summary import payments_due, summarize


def table_entry(books: Books, record: e.Record, before: Position) -> Iterator[Said]:
    name, waits = books.roster.name, record.hand > books.hand.number
    match entry := record.entry:
        case e.Join():
            table = books.table_for(record.hand)
            text = f"{name(entry.player)} sits down after {name(table.left_of(entry.player)[-2])}"
            bought = books.bought[entry.player] - before.bought.get(entry.player, 0)
            from_box = bought and not books.roster.is_computer(entry.player)
            yield Said(text + (f", with {bought} from the box." if from_box else "."))
        case e.Leave():
            yield Said(f"{name(entry.player)} will have left." if waits else has_left(books, entry.player))
        case e.Dealer():
            yield Said(f"The deal goes to {name(entry.player)}.")
        case e.SetRules():
            yield Said(f"Play with {listed(f'{key}={value}' for key, value in entry.settings)} from here on.")
    if waits:
        now = " To make it hold for that hand too, undo it and add --now." * books.hand.open
        yield Said(f"That waits until hand {books.hand.number} is settled.{now}")


def aside(books: Books, entry: e.Entry) -> Iterator[Said]:
    name = books.roster.name
    match entry:
        case e.Penalty():
            yield Said(f"{chips.pays(books, entry.payer, entry.payee, entry.chips)} It counts in the result.")
        case e.Lend():
            yield Said(
                f"{chips.pays(books, entry.payer, entry.payee, entry.chips)} A loan changes no result."
            )
        case e.Rebuy():
            stack = books.stacks()[entry.player]
            yield Said(f"{name(entry.player)} takes {entry.chips} from the box, and now has {stack}.")
        case e.Rename():
            yield Said(f"{entry.old} is now {entry.name}. {NO_CHIPS}")
        case e.Adjust():
            changes = pairs((name(player), signed(change)) for player, change in entry.changes)
            yield Said(f"The books change by {changes}. {NO_CHIPS}")
        case e.Paid():
            debt = worth(entry.chips, books.new.chip_value)
            yield Said(f"{name(entry.payer)} has paid {name(entry.payee)} in money for {debt}. {NO_CHIPS}")
            due = [glued(f"{payer} pays {payee} {owed}") for payer, payee, owed in payments_due(books)]
            yield Said(f"Due as things stand: {', '.join(due) or 'nothing'}.")
        case e.End():
            yield from _ending(books, entry)


def _ending(books: Books, entry: e.End) -> Iterator[Said]:
    summary = summarize(books)
    yield Said("The night is over.")
    for card, player in entry.awards:
        yield Said(chips.takes_pot(books, player, card, books.hand.carried[card]))
    yield from map(Said, leftovers(summary))
    yield Said(f"Final: {pairs((player.name, signed(player.final)) for player in summary.standings)}.")
    for payer, payee, owed in summary.payments:
        yield Said(f"{payer} pays {payee} {glued(amount(summary, owed))}", "bold")
    yield Said("For the whole story, type: michigan report")
