"""The free stakes, when an entry that needs them comes first. They go in with it, or not at all."""

from dataclasses import replace
from datetime import date

from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import listed
from michigan_cli.ledger.claim_checks import check_staked
from michigan_cli.night.night import Night
from michigan_cli.notation.lines import Line, parse_line
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.notation.words import split_line


def ask_stakes(session: Session, line: Line, night: Night) -> e.Stake | None:
    """For a bare `stake` too. None if the line needs none asked for."""
    books = night.read().books
    needs_them = line.command.name in ("claim", "settle", "holds")
    if not (needs_them and books.hand.stakes_missing) or books.end or "hand" in line.options:
        return None
    if line.command.name == "holds" and any("=" in word for word in line.words):
        return None

    def read(text: str) -> e.Stake:
        request = read_request(parse_line(COMMANDS["stake"], split_line(text)), night.read(), date.today())
        night.try_out(request)
        assert isinstance(request, r.Enter) and isinstance(request.entries[0], e.Stake)
        return request.entries[0]

    try:
        check_staked(books.hand)
    except Refusal as unanswered:
        return session.ask(unanswered, stakes_question(night), read)
    return None


def stakes_question(night: Night) -> str:
    books = night.read().books
    whose = "the people's free stakes" if books.has_computers else "the free stakes"
    pots = listed(pot.label for pot in books.table.rules.card_pots)
    return f"Hand {books.hand.number}: {whose} on {pots}?"


def with_stakes(stake: e.Stake | None, request: r.Request) -> r.Request:
    if stake and isinstance(request, r.Enter):
        return replace(request, entries=(stake, *request.entries))
    return request
