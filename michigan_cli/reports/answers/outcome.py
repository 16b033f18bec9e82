"""The whole answer to one request."""

from collections.abc import Iterator

from michigan_cli.game import entries as e
from michigan_cli.game.cards import sorted_hand
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import Show
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.position import Outcome
from michigan_cli.reports.answers.asides import aside, table_entry
from michigan_cli.reports.answers.changes import both_cases, real_moves, rewritten
from michigan_cli.reports.answers.chips import NO_CHIPS, pots_text
from michigan_cli.reports.answers.coming import coming_hand, real_deal
from michigan_cli.reports.answers.hands import hand_entry, paid_late
from michigan_cli.wording.said import Said

_COMMON_WORDS = ("The ", "Nobody ", "Play ", "Your ", "Into ", "Skipped", "A chip ")


def answer(outcome: Outcome, viewer: PlayerId | None = None) -> list[Said]:
    """With a viewer it may name that person's own cards, and is for their eyes alone."""
    ledger, change, before = outcome.ledger, outcome.change, outcome.before
    books = ledger.books
    if not change.added and not change.struck and not change.restored:
        return [Said(f"Hand {books.hand.number} has not opened, so there is nothing to strike. Deal again.")]
    if not change.added or any(record.correction for record in change.added):
        return list(rewritten(outcome))
    said, first = list(_entered(outcome, viewer)), change.added[0]
    if said and not isinstance(first.entry, e.SetFacts):
        said[0] = said[0]._replace(text=_with_hand(said[0].text, ledger.hand_of(first), books))
    reseated = any(isinstance(record.entry, e.TableEntry) and not record.waits for record in change.added)
    if (reseated or before.hand != books.hand.number) and not (books.hand.open or books.new.program_deals):
        said += coming_hand(books, ledger.antes_are_down())
    return said


def _with_hand(text: str, hand: int, books: Books) -> str:
    if text.startswith(_COMMON_WORDS) and not text.startswith(tuple(books.roster.names.values())):
        text = text[0].lower() + text[1:]
    return f"After {counted(len(books.settled), 'hand')}: {text}" if books.end else f"Hand {hand}: {text}"


def _entered(outcome: Outcome, viewer: PlayerId | None) -> Iterator[Said]:
    ledger, change, before = outcome.ledger, outcome.change, outcome.before
    books, hand = ledger.books, ledger.books.hand_numbered(before.hand)
    if (
        isinstance(retyped := change.added[0].entry, e.Holds)
        and change.added[0].place != change.added[0].number
    ):
        yield from _hand_retyped(outcome, retyped)
        return
    for record in (record for record in change.added if ledger.journal.stands(record.number)):
        entry = record.entry
        if isinstance(entry, e.HandEntry):
            # Play may start, and even end, before the viewer is asked anything.
            plays_on = isinstance(change.added[-1].entry, e.Lead | e.Settle)
            if isinstance(entry, e.Holds) and record.automatic and entry.player == viewer and plays_on:
                yield Said(f"Your cards: {', '.join(sorted_hand(entry.cards))}")
            yield from hand_entry(books, hand, record)
            if isinstance(entry, e.Bet):
                yield from paid_late(books, hand, before.transfers)
            if (
                isinstance(entry, e.Stake)
                and not (record.automatic or hand.stakes_missing)
                and hand is books.hand
            ):
                yield Said(f"Pots: {pots_text(books.pots_with_ante(hand))}.")
        elif isinstance(entry, e.TableEntry):
            yield from table_entry(books, record, before)
            if before.antes_down and not record.waits and not books.new.program_deals:
                yield from _antes_put_right(outcome)
        elif isinstance(entry, e.Misdeal):
            yield from _misdeal(outcome)
        else:
            yield from aside(books, record, before)


def _antes_put_right(outcome: Outcome) -> Iterator[Said]:
    books, moves = outcome.ledger.books, real_moves(outcome, after_the_box=True)
    lead_in = "Unless it is done already" if books.hand.open else "The antes are on the table, so"
    yield Said(f"{lead_in}: {moves}." if moves else NO_CHIPS)
    if books.hand.open:
        yield Said(f"Pots: {pots_text(books.pots())}.")


def _hand_retyped(outcome: Outcome, entry: e.Holds) -> Iterator[Said]:
    books = outcome.ledger.books
    yield Said(f"{books.roster.name(entry.player)}'s cards are replaced.")
    was, now = outcome.before.plays, books.hand_numbered(outcome.before.hand).plays
    same = next((place for place, play in enumerate(was) if now[place : place + 1] != [play]), len(was))
    if same < len(was):
        yield Said(f"Play goes back: take up the last {counted(len(was) - same, 'card')} played.", "strong")
    # The computers may have led afresh. Their runs are called, and the chips reckoned once for all of it.
    hand = books.hand_numbered(outcome.before.hand)
    for record in outcome.change.added:
        if isinstance(record.entry, e.Lead):
            yield from (said for said in hand_entry(books, hand, record) if said.run)
    if was != now or outcome.before.transfers != books.transfers_of(hand):
        yield from both_cases(outcome)
        yield Said("See the plays that stand.", suggestion=Show("status"))


def _misdeal(outcome: Outcome) -> Iterator[Said]:
    books = outcome.ledger.books
    yield Said(
        f"The hand is struck. {books.roster.name(books.table.dealer)} deals again; nobody antes twice."
    )
    if not books.new.program_deals:
        moves = real_moves(outcome)
        yield Said(f"Put the chips back: {moves}." if moves else NO_CHIPS)
        if books.has_computers:
            yield Said(real_deal(books))
    if books.table.rules.free_stake:
        yield Said("The free stakes are placed afresh.")
    if books.deferred:
        yield Said(
            "A change of seats or rules that was waiting for this hand still waits until it is settled."
        )
