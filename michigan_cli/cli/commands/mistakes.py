"""`fix` and `count`: putting a hand right, and checking the real chips against the entries."""

from functools import partial
from typing import NamedTuple

from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import WhichHand
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.pots import Pot
from michigan_cli.game.text import choose, fold, read_whole
from michigan_cli.night.asking import HandInQuestion, request_of
from michigan_cli.night.counting import Comparison, Figures, compare, to_count
from michigan_cli.night.fixing import HandForm, hand_form
from michigan_cli.night.night import Night
from michigan_cli.night.seen import Seen
from michigan_cli.night.views import SeatView
from michigan_cli.notation.read_request import read_count, read_stack
from michigan_cli.notation.vocabulary import COMMANDS, Line
from michigan_cli.notation.words import split_line
from michigan_cli.notation.writing import Spelling
from michigan_cli.reports.data import status_data
from michigan_cli.wording import table as words
from michigan_cli.wording.fixing import card_lines, how_to_fix
from michigan_cli.wording.voice import Voice

_SKIP = "skip"


class Chosen(NamedTuple):
    """What was chosen in the form, and the night as the form showed it."""

    request: r.Request
    seen: Seen


def ask_fix(session: Session, line: Line, night: Night) -> Line | Chosen | None:
    """What is to be entered. None where the hand was only looked at."""
    fix = request_of(night, line)
    assert isinstance(fix, r.Fix)
    if not fix.is_empty:
        try:
            night.try_out(fix)
        except WhichHand as unsure:
            question = f"{unsure.cause} Which hand?"
            hand = session.choose(unsure, question, list(map(str, unsure.hands)))
            return line._replace(words=[hand, *line.words])
        return line
    form, voice = hand_form(night.read(), fix.hand), Voice(night.view().cast)
    if session.can_draw_a_form and "json" not in line.options:
        return _from_the_form(session, night, form)
    said = [*card_lines(form.card, voice), *how_to_fix(form.card, voice)]
    session.answer(said, status_data(night.read().state), "json" in line.options)
    return None


def _from_the_form(session: Session, night: Night, form: HandForm) -> Line | Chosen | None:
    from michigan_cli.cli.form import FormScreen

    screen = FormScreen(session, night, form)
    if (chosen := screen.run()) is None:
        session.say("Nothing was changed.")
        return None
    if isinstance(chosen, HandForm):
        return Chosen(chosen.fix, chosen.seen)
    if isinstance(chosen.request, r.Begin):
        return Line(COMMANDS["count" if chosen.request.kind is e.Count else "adjust"], [], {})
    assert isinstance(chosen.request, r.Enter | r.Fix)
    return Chosen(chosen.request, screen.form.seen)


def run_count(session: Session, typed: Line, night: Night) -> Line | None:
    """Compares the count with the entries. If it is to be accepted, returns the line that enters it."""
    line, as_json = typed if typed.words else _ask_figures(session, typed, night), "json" in typed.options
    if "accept" in line.options:
        return line
    found, view = compare(night, read_count(line, HandInQuestion(night, line).scene)), night.view()
    guesses = [
        (text, list(map(session.command, guess.requests)))
        for text, guess in zip(words.guesses(found, view), found.guesses, strict=True)
    ]
    if as_json:
        explained = [{"text": text, "command": " && ".join(commands)} for text, commands in guesses]
        accept = {"accept": session.command(found.request)} if found.off and not found.obstacle else {}
        session.print_json({**_differences(found, view), "explanations": explained, **accept})
    else:
        session.tell(words.count_compared(found, view))
        for number, (text, commands) in enumerate(guesses, 1):
            session.say(f"Guess {number}: {text}")
            for command in commands:
                session.out.write(f"  {command}", "bold")
    if not found.off:
        return None
    question = "Accept these figures, and carry on from them?"
    if not (typed.words or found.obstacle or as_json) and session.ask(line, question, _is_yes, "no"):
        return line.plus(accept="")
    raise found.refusal()


def _is_yes(text: str) -> bool:
    return choose(text, ("yes", "y", "no", "n"), "an answer")[0] == "y"


def _differences(found: Comparison, view: SeatView) -> dict[str, dict[str, int]]:
    stacks = {view.roster.name(who): chips for who, chips in found.off.items() if not isinstance(who, Pot)}
    pots = {pot.key: chips for pot, chips in found.off.items() if isinstance(pot, Pot)}
    return {"differences": stacks, "pots": pots}


def _ask_figures(session: Session, line: Line, night: Night) -> Line:
    """Asks for every stack, then the pots. If they do not add up, only the wrong one is typed again."""
    expected, scene, figures = to_count(night), HandInQuestion(night, line).scene, Figures()
    spelling, read_pot = Spelling(scene.roster.names), partial(read_whole, what="A pot", most=MAX_CHIPS**2)
    for account, chips in expected.items():
        is_pot = isinstance(account, Pot)
        default = _SKIP if is_pot or "accept" not in line.options else None

        def read(text: str, is_pot: bool = is_pot, default: str | None = default) -> int | None:
            return None if fold(text) == default else read_pot(text) if is_pot else read_stack(text)

        figure = session.ask(line, words.figure_question(account, chips, scene.roster), read, default)
        if figure is not None:
            figures[account] = figure
    if not figures:
        raise line.misuse("Nothing was counted.")

    def changes(text: str) -> Figures:
        count = read_count(line.plus([] if fold(text) in ("none", "no", "n") else split_line(text)), scene)
        return dict([*count.stacks, *count.pots])

    while True:
        whole = line.plus(
            f"{spelling.pot_among_players(one) if isinstance(one, Pot) else scene.roster.name(one)}={chips}"
            for one, chips in figures.items()
        )
        surplus = compare(night, read_count(whole, scene), guessing=False).surplus
        if not (surplus and (changed := session.ask(line, words.surplus_question(surplus), changes, "none"))):
            return whole
        figures |= changed
