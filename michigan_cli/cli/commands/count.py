"""`count`"""

from collections.abc import Callable
from datetime import date
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.text import choose, fold, listed, pairs, read_whole, signed
from michigan_cli.ledger.audit import Explanation, explanations
from michigan_cli.ledger.checks import Differences, check_may_count, differences, uncounted
from michigan_cli.ledger.state import State
from michigan_cli.night.night import Night
from michigan_cli.notation.read_request import read_count, read_stack, scene_for
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.writing import Spelling
from michigan_cli.wording.answers import guess_in_words

_STOP = "skip"


def run_count(session: Session, typed: Line, night: Night) -> Line | None:
    """Compares the count with the state. If it is to be accepted, returns the line that enters it."""
    ledger = night.read()
    state, accept = ledger.state, "accept" in typed.options
    check_may_count(state)
    line = typed if typed.words else _ask_figures(session, typed, state)
    if accept:
        return line
    count = read_count(line, scene_for(line, ledger, date.today()))
    compared = differences(state, count)
    off = {account: chips for account, chips in compared.items() if chips}
    guesses = explanations(ledger, count) if off else []
    obstacle = _obstacle(night, count) if off else None
    if "json" in line.options:
        session.print_json(_data(session, state, count, off, guesses, obstacle))
    elif off:
        _tell(session, state, off, guesses)
    else:
        session.say(f"The count is right for {listed(_label(state, account) for account in compared)}.")
    if not off:
        return None
    offered = not (typed.words or obstacle or "json" in line.options)
    if offered and _wants_to_accept(session, line):
        return line.plus(accept="")
    raise _refusal(state, count, off, guesses, obstacle)


def _label(state: State, account: PlayerId | Pot) -> str:
    return account.label if isinstance(account, Pot) else state.roster.name(account)


def _ask_figures(session: Session, line: Line, state: State) -> Line:
    """Every stack, then the pots. With --accept no stack may be skipped."""

    def unless_skipped(read: Callable[[str], int], text: str) -> int | None:
        return None if fold(text) == _STOP else read(text)

    accept, spelling = "accept" in line.options, Spelling(state.roster.names)
    for seat in state.roster.people(state.table.seats):
        name, read = state.roster.name(seat), read_stack if accept else partial(unless_skipped, read_stack)
        question = f"{name}'s stack (it should be {state.real_stacks()[seat]})?"
        chips = session.ask(line, question, read, None if accept else _STOP)
        line = line if chips is None else line.plus([f"{name}={chips}"])
    if not line.words:
        raise line.misuse("No stack was counted.")
    for pot in state.table.rules.pots if not state.end else ():
        read = partial(unless_skipped, partial(read_whole, what="A pot", most=MAX_CHIPS**2))
        question = f"{pot.label} before the ante (it should be {state.pots()[pot]})?"
        chips = session.ask(line, question, read, _STOP)
        line = line if chips is None else line.plus([f"{spelling.pot_among_players(pot)}={chips}"])
    return line


def _obstacle(night: Night, count: r.AcceptCount) -> Refusal | None:
    """Why this count cannot be accepted, if it cannot."""
    try:
        night.try_out(count)
    except Refusal as refusal:
        return refusal
    return None


def _wants_to_accept(session: Session, line: Line) -> bool:
    answers = ("yes", "y", "no", "n")
    question = "Accept these figures, and carry on from them?"
    return session.ask(line, question, lambda text: choose(text, answers, "an answer")[0] == "y", "no")


def _adjustment(off: Differences) -> r.Enter | None:
    stacks = tuple((who, chips) for who, chips in off.items() if not isinstance(who, Pot))
    pots = tuple((pot, chips) for pot, chips in off.items() if isinstance(pot, Pot))
    return None if sum(off.values()) else r.enter(e.Adjust(stacks, pots=pots))


def _data(
    session: Session,
    state: State,
    count: r.AcceptCount,
    off: Differences,
    guesses: list[Explanation],
    obstacle: Refusal | None,
) -> dict[str, object]:
    data: dict[str, object] = {
        "differences": {
            state.roster.name(who): chips for who, chips in off.items() if not isinstance(who, Pot)
        },
        "pots": {pot.key: chips for pot, chips in off.items() if isinstance(pot, Pot)},
        "explanations": [
            {
                "text": guess_in_words(guess.mistakes, state.cast),
                "command": " && ".join(map(session.command, guess.requests)),
            }
            for guess in guesses
        ],
    }
    if off and not obstacle:
        data["accept"] = session.command(count)
    return data


def _tell(session: Session, state: State, off: Differences, guesses: list[Explanation]) -> None:
    figures = pairs((_label(state, account), signed(chips)) for account, chips in off.items())
    session.say(f"Counted, less what it should be: {figures}.", "bold")
    if guesses:
        session.say("Ask the table before you type a fix. The likeliest guess comes first.")
    for number, guess in enumerate(guesses, 1):
        session.out.say(f"Guess {number}: {guess_in_words(guess.mistakes, state.cast)}")
        for request in guess.requests:
            session.out.write(f"  {session.command(request)}", "bold")


def _refusal(
    state: State, count: r.AcceptCount, off: Differences, guesses: list[Explanation], obstacle: Refusal | None
) -> Refusal:
    cause = (
        "The count differs from what was entered." if guesses else "No likely slip explains the difference."
    )
    start = "If no guess is right" if guesses else "If the count is right"
    if not obstacle:
        return Refusal(cause, f"{start}, carry on from it.", count)
    if not uncounted(state, count):
        return Refusal(f"{cause} {obstacle.cause}", obstacle.hint, obstacle.suggestion)
    if not guesses and (adjustment := _adjustment(off)):
        return Refusal(cause, f"{start}, enter the difference.", adjustment)
    return Refusal(cause, f"{start}, count every stack and pot.", r.Begin(e.Count))
