"""The free stakes, when an entry that needs them comes first. They go in with it, or not at all."""

from dataclasses import replace
from datetime import date

from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Roster
from michigan_cli.game.text import listed
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_staked
from michigan_cli.night.night import Night
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.vocabulary import COMMANDS, Line, parse_line
from michigan_cli.notation.words import split_line


def needs_stakes(line: Line, hand: Hand) -> bool:
    match line.command.name:
        case "settle":
            return bool(hand.stakes_missing)
        case "claim":
            # A skipped hand is settled first.
            return bool(hand.stakes_missing) and not hand.skipped
        case "holds":
            return bool(hand.stakes_missing) and not any("=" in word for word in line.words)
    return False


def ask_stakes(session: Session, line: Line, night: Night, hand: Hand) -> e.Stake | None:
    def read(text: str) -> e.Stake:
        stake = parse_line(COMMANDS["stake"], split_line(text))
        if (number := line.option("hand")) is not None:
            stake = stake.plus(hand=number)
        request = read_request(stake, night.read(), date.today())
        night.try_out(request)
        assert isinstance(request, r.Enter) and isinstance(request.entries[0], e.Stake)
        return request.entries[0]

    try:
        check_staked(hand)
    except Refusal as unanswered:
        if hand.skipped:
            unanswered.suggestion = r.Begin(e.Stake, hand=hand.number)
        return session.ask(unanswered, stakes_question(hand, night.read().state.roster), read)
    return None


def stakes_question(hand: Hand, roster: Roster) -> str:
    rules, people = hand.table.rules, roster.people(hand.table.seats)
    whose = "the people's free stakes" if roster.computers(hand.table.seats) else "the free stakes"
    pots = listed(pot.label for pot in rules.card_pots)
    return f"Hand {hand.number}: {whose} on {pots}, {rules.free_stake * len(people)} in all?"


def with_stakes(stake: e.Stake | None, request: r.Request) -> r.Request:
    if stake and isinstance(request, r.Enter):
        return replace(request, entries=(stake, *request.entries))
    return request
