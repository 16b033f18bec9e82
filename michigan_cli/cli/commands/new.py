"""`new`"""

from collections.abc import Iterator
from dataclasses import replace

from michigan_cli.cli.questions.new import ask_if_known, ask_people, ask_stakes_and_game
from michigan_cli.cli.replying import reply
from michigan_cli.cli.session import Session
from michigan_cli.game.entries import New
from michigan_cli.game.errors import Misuse
from michigan_cli.game.pots import pot_noun
from michigan_cli.game.requests import UseNight
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.night.night import Night
from michigan_cli.night.outcome import beginning
from michigan_cli.night.stored import Added, add_night, as_last_time, tonight
from michigan_cli.notation.read_setup import read_new, read_options
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Quoted, Words
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording.answers import answer
from michigan_cli.wording.voice import Said


def run_new(session: Session, typed: Line) -> None:
    again = "again" in typed.options
    if "night" in typed.options and not again:
        raise Misuse("--night picks a stored night, and new makes one.", "To name it, type --name NAME.")
    start = as_last_time(session.night(typed.option("night")).path) if again else tonight()
    read_options(typed, start, saved_rules)  # a bad option is refused before any question
    line, people = ask_people(session, typed, start)
    # A script's answers are names alone.
    if session.keyboard.on_terminal and not (typed.words or again):
        line = ask_stakes_and_game(session, line, start)
    if session.keyboard.on_terminal and people != start.people:
        people = tuple(ask_if_known(session, people))
    added = begin(session, read_new(line._replace(words=list(map(Quoted, people))), start, saved_rules))
    warnings = []
    if added.unfinished:
        text = f"The night {added.unfinished} has not ended, and is kept. To return to it."
        warnings.append(Said(text, "warning", UseNight(added.unfinished)))
    state = added.ledger.state
    tips = () if session.at_table else _first_steps(state)  # the table's board has its own
    reply(session, session.night(None), [*answer(beginning(state)), *tips, *warnings], "json" in line.options)


def begin(session: Session, new: New) -> Added:
    if new.chip_value and not new.chip_value.currency:
        from michigan_cli.club.club import StoredClub

        new = replace(new, chip_value=new.chip_value.or_in(StoredClub().currency_on(new.date)))
    with session.storing():
        added = add_night(Shelf.of_nights(), Ledger.start(new).journal.steps, session.waiting)
    session.follow(added.path)
    return added


def begin_again(session: Session, last: Night) -> Night:
    start = as_last_time(last.path)
    added = begin(session, replace(start, name=start.date))
    session.tell(answer(beginning(added.ledger.state)))
    return session.night(None)


def _first_steps(state: State) -> Iterator[Said]:
    if state.has_computers:
        yield Said("To be asked for each step, type.", "tip", Words(("table",)))
        return
    won = "a boodle is played" if pot_noun(state.table.rules.pots) == "boodle" else "a pot is won"
    yield Said(f"Type claim when {won}, and settle when a player goes out.", "tip")
    yield Said("For the board and shorter entries, type.", "tip", Words(("table",)))
