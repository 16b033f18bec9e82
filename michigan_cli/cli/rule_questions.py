"""Answering a question on the rules: with its ruling, the nearest questions, or a whole topic."""

from michigan_cli.cli.rules_in_force import InForce
from michigan_cli.cli.session import Session
from michigan_cli.game.rules import PRESETS, preset_called
from michigan_cli.game.text import fold, listed, slips_for
from michigan_cli.notation.words import Words
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.wording.rule_book import topics
from michigan_cli.wording.rule_book_index import Lookup, asks_to_change, look_up, not_in_the_book
from michigan_cli.wording.rulings import NOT_SURE, QUESTIONS, how_to_change, ruling
from michigan_cli.wording.voice import Said


def look_up_in(in_force: InForce, question: str) -> Lookup:
    return look_up(question, in_force.view.cast.names.values() if in_force.view else ())


def answer_question(session: Session, question: str, in_force: InForce, as_json: bool) -> None:
    games = PRESETS | saved_rules()
    game = preset_called(question) or next(iter(slips_for(question, games)), None)
    other_game = Words(("rules", "--rules", game)) if game and games[game] != in_force.rules else None
    # Boodle and Stops are names on boxes, but also words of the game.
    found = look_up_in(in_force, "aim" if game and fold(question) not in ("boodle", "stops") else question)
    if not found.topics:
        raise not_in_the_book(question)
    if as_json:
        return session.print_json(_as_data(session, question, found, in_force))
    if other_game:
        session.say(f"For the rules of {game}, name it.", "", other_game)
    return tell_what_was_found(session, question, found, in_force)


def _as_data(session: Session, question: str, found: Lookup, in_force: InForce) -> dict[str, object]:
    book, given = topics(in_force.rules, in_force.view), None
    if found.ruling:
        text = " ".join(
            session.worded(one.text, one.suggestion) for one in _ruled(found.ruling, question, in_force)
        )
        given = {"id": found.ruling, "question": QUESTIONS[found.ruling].question, "text": text}
    return {
        "topics": [{"topic": name, "text": book[name].text} for name in found.topics],
        "ruling": given,
        "nearest": [{"id": name, "question": QUESTIONS[name].question} for name in found.nearest],
    }


def _ruled(name: str, question: str, in_force: InForce) -> list[Said]:
    """The verdict and why, and then what to type."""
    found = ruling(name, in_force.rules, in_force.view)
    return found.told(how_to_change(found, in_force.rules) if asks_to_change(question) else found.way)


def tell_what_was_found(session: Session, question: str, found: Lookup, in_force: InForce) -> None:
    if not found.nearest:
        return _tell_topic(session, found.topics[0], in_force)
    if name := found.ruling or _pick(session, found.nearest, in_force):
        session.say(QUESTIONS[name].question, "bold underline")
        session.tell(_ruled(name, question, in_force))
    return None


def _pick(session: Session, nearest: list[str], in_force: InForce) -> str | None:
    """Has one of the nearest questions picked by number. Off a terminal, each is listed with its command."""
    session.say(NOT_SURE, "bold")
    if not session.keyboard.on_terminal:
        game = () if in_force.view or in_force.name == "michigan" else ("--rules", in_force.name)
        for name in nearest:
            session.say(QUESTIONS[name].question.rstrip("?"), "", Words(("rules", name, *game), not game))
        return None
    by_number = {str(number): name for number, name in enumerate(nearest, 1)}
    for number, name in by_number.items():
        session.say(f"{number}. {QUESTIONS[name].question}")
    question = f"Type {listed(by_number, 'or')}, or carry on:"
    typed = session.ask(Words(("rules",)), question, str, "none")
    if typed not in (*by_number, "none"):
        session.keyboard.put_back(typed)
    return by_number.get(typed)


def _tell_topic(session: Session, name: str, in_force: InForce) -> None:
    topic = topics(in_force.rules, in_force.view)[name]
    session.say(f"{topic.title}, by {in_force.title}", "bold underline")
    session.say(topic.text)
    if topic.settings:
        settings = listed(f"{key}={value}" for key, value in topic.settings.items())
        session.say(f"Families differ. Here it is {settings}.", "dim")
    if topic.command and in_force.view and not in_force.view.ended:
        session.tell([topic.command])
