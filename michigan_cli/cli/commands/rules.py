"""`rules`: the rule book, the house rules in force, and a family's own presets."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from michigan_cli.cli.drawing.canvas import draw_terms
from michigan_cli.cli.parameters import (
    AsJson,
    NightName,
    Output,
    Preset,
    argument,
    command,
    joined,
    option,
    session_of,
    switch,
)
from michigan_cli.cli.session import Session
from michigan_cli.game.entries import SetRules
from michigan_cli.game.errors import Misuse
from michigan_cli.game.rules import PRESETS, Rules, preset_called
from michigan_cli.game.text import echo, fold, listed, printable, slips_for
from michigan_cli.notation.read_setup import read_rules
from michigan_cli.notation.vocabulary import SEATS
from michigan_cli.notation.words import Words
from michigan_cli.reports.data import rules_data
from michigan_cli.store.saved_rules import forget_rules, save_rules, saved_rules
from michigan_cli.wording.voice import Said

if TYPE_CHECKING:
    from michigan_cli.night.views import SeatView
    from michigan_cli.wording.rule_book_index import Lookup

app = typer.Typer()


class InForce(NamedTuple):
    """The rules that are asked about: a preset's, or a night's."""

    rules: Rules
    name: str
    view: "SeatView | None" = None

    @property
    def title(self) -> str:
        return f"the rules of {self.name}" if self.view else f"the preset {self.name}"


@command(app, "rules", SEATS, "can the dealer bid", "--teach", "-o sheet.html", "tripoley", "--save grandma")
def rules(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("[QUESTION... | PRESET]")] = None,
    preset: Preset = None,
    teach: Annotated[bool, switch("teach", "A minute's talk to read aloud to a newcomer.")] = False,
    output: Output = None,
    save: Annotated[str | None, option("save", "NAME", "Keep these rules, for --rules NAME.")] = None,
    forget: Annotated[str | None, option("forget", "NAME", "Remove saved rules. No night changes.")] = None,
    listing: Annotated[bool, switch("list", "List the presets, built in and saved.")] = False,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Give a ruling on a question, as this table plays. With no question, list the house rules.

    -o writes a page to print: the rules, a mat and a score sheet. --save makes them a preset of your own.
    """
    session, question = session_of(context), joined(words)
    if question and (save is not None or fold(question) in PRESETS or fold(question) in saved_rules()):
        preset, question = question if preset is None else preset, None
    named = (preset, night) != (None, None)
    jobs = [question is not None, teach, output is not None, save is not None]
    if sum([forget is not None, listing, named or any(jobs)]) > 1:
        raise Misuse("--forget and --list each stand alone.", "Give one, and no other word.")
    if sum(jobs) > 1:
        hint = "Give one of them. To name a game, use --rules."
        raise Misuse("A question, --teach, -o and --save do not go together.", hint)
    if forget is not None:
        return _forget(session, forget, as_json)
    if listing:
        return _list_presets(session, as_json)
    in_force = in_force_at(session, preset, night, needed=save is not None)
    if save is not None:
        return _save(session, save, _coming(in_force), as_json)
    if question is not None:
        return _answer(session, question, in_force, as_json)
    if output is not None:
        return _write_sheet(session, output, in_force, as_json)
    return _teach(session, in_force, as_json) if teach else _show(session, in_force, as_json)


def in_force_at(
    session: Session, preset: str | None = None, name: str | None = None, needed: bool = False
) -> InForce:
    """With no preset and no night they are michigan's, unless one or the other is `needed`."""
    if preset is not None:
        own = fold(preset) not in PRESETS and fold(preset) in saved_rules()
        rules = read_rules(preset, (), saved=saved_rules)
        return InForce(rules, fold(preset) if own else preset_called(preset) or preset)
    if night := session.night(name) if needed else session.night_if_any(name):
        view = night.view()
        return InForce(view.rules, view.night, view)
    return InForce(PRESETS["michigan"], "michigan")


def _coming(in_force: InForce) -> Rules:
    """With any change that waits for the open hand to end."""
    waiting = in_force.view.deferred if in_force.view else []
    return in_force.rules.changed(
        setting for entry in waiting if isinstance(entry, SetRules) for setting in entry.settings
    )


# The rule book


def look_up_in(in_force: InForce, question: str) -> "Lookup":
    from michigan_cli.wording.rule_book_index import look_up

    return look_up(question, in_force.view.cast.names.values() if in_force.view else ())


def _answer(session: Session, question: str, in_force: InForce, as_json: bool) -> None:
    from michigan_cli.wording.rule_book_index import not_in_the_book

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


def _as_data(session: Session, question: str, found: "Lookup", in_force: InForce) -> dict[str, object]:
    from michigan_cli.wording.rule_book import topics
    from michigan_cli.wording.rulings import QUESTIONS

    book, ruling = topics(in_force.rules, in_force.view), None
    if found.ruling:
        text = " ".join(
            session.worded(one.text, one.suggestion) for one in _ruled(found.ruling, question, in_force)
        )
        ruling = {"id": found.ruling, "question": QUESTIONS[found.ruling].question, "text": text}
    return {
        "topics": [{"topic": name, "text": book[name].text} for name in found.topics],
        "ruling": ruling,
        "nearest": [{"id": name, "question": QUESTIONS[name].question} for name in found.nearest],
    }


def _ruled(name: str, question: str, in_force: InForce) -> list[Said]:
    """The verdict and why, and then what to type."""
    from michigan_cli.wording.rule_book_index import asks_to_change
    from michigan_cli.wording.rulings import how_to_change, ruling

    found = ruling(name, in_force.rules, in_force.view)
    return found.told(how_to_change(found, in_force.rules) if asks_to_change(question) else found.way)


def tell_what_was_found(session: Session, question: str, found: "Lookup", in_force: InForce) -> None:
    from michigan_cli.wording.rulings import QUESTIONS

    if not found.nearest:
        return _tell_topic(session, found.topics[0], in_force)
    if name := found.ruling or _pick(session, found.nearest, in_force):
        session.say(QUESTIONS[name].question, "bold underline")
        session.tell(_ruled(name, question, in_force))
    return None


def _pick(session: Session, nearest: list[str], in_force: InForce) -> str | None:
    """On a terminal by number. Anywhere else, each question comes with the command that answers it."""
    from michigan_cli.wording.rulings import NOT_SURE, QUESTIONS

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
    from michigan_cli.wording.rule_book import topics

    topic = topics(in_force.rules, in_force.view)[name]
    session.say(f"{topic.title}, by {in_force.title}", "bold underline")
    session.say(topic.text)
    if topic.settings:
        settings = listed(f"{key}={value}" for key, value in topic.settings.items())
        session.say(f"Families differ. Here it is {settings}.", "dim")
    if topic.command and in_force.view and not in_force.view.ended:
        session.tell([topic.command])


def _teach(session: Session, in_force: InForce, as_json: bool) -> None:
    from michigan_cli.wording.rule_book import teach

    paragraphs = teach(in_force.rules, in_force.view)
    if as_json:
        session.print_json({"teach": paragraphs})
        return
    session.say(f"To read aloud, by {in_force.title}", "bold underline")
    for paragraph in paragraphs:
        session.say("")
        session.say(paragraph)


def _write_sheet(session: Session, output: str, in_force: InForce, as_json: bool) -> None:
    from michigan_cli.reports.rule_sheet import render_rule_sheet
    from michigan_cli.store.user_files import user_path, write_text

    if output != "-" and user_path(output).suffix.lower() not in (".html", ".htm"):
        hint = "End the name in .html, and print it or save it as a PDF from a browser."
        raise Misuse(f"The sheet is a web page, and {echo(output)} is not named like one.", hint)
    view = in_force.view
    players = (
        [view.cast.names[seat] for seat in view.seats if seat not in view.cast.computers] if view else []
    )
    same = (name for name, known in (PRESETS | saved_rules()).items() if known == in_force.rules)
    page = render_rule_sheet(in_force.rules, next(same, None) if view else in_force.name, players)
    if output == "-" and not as_json:
        session.print_file(page)
        return
    kept = None if output == "-" else write_text(user_path(output), page)
    if as_json:
        session.print_json(rules_data(in_force.rules))
    else:
        session.say(
            f"Wrote the rules, a mat and a score sheet to {printable(output)}. Print it from a browser."
        )
    session.kept_as(output, kept)


# House rules and presets


def _show(session: Session, in_force: InForce, as_json: bool) -> None:
    rules, name, view = in_force
    if as_json:
        session.print_json(rules_data(rules))
        return
    if view is None:
        _explain(session, rules, f"The preset {name}")
        if name == "newmarket":
            session.say("The British game, with a kitty, is another preset.", "", Words(("rules", "british")))
        session.say("To play by it, start a night.", "", Words(("new", "--rules", name)))
        return
    same = (f": the preset {preset}" for preset, known in (PRESETS | saved_rules()).items() if known == rules)
    _explain(session, rules, f"The rules of {name}{next(same, '')}")
    if changes := _differences(_coming(in_force), rules):
        session.say(f"From hand {view.hand + 1}: {changes}", "bold")
    if not view.ended:
        session.say("To change one, set it.", "", Words(("set",), of_night=True))
    session.say("Or ask a question.", "", Words(("rules", "who", "leads"), of_night=True))


def _explain(session: Session, rules: Rules, title: str) -> None:
    values = rules.settings()
    session.say(title, "bold underline")
    meanings = {f"{key}={values[key]}": meaning for key, meaning in rules.meanings().items()}
    draw_terms(session.out, meanings, widest=21)


def _save(session: Session, name: str, rules: Rules, as_json: bool) -> None:
    with session.storing(Words(("rules", "--list"))):
        save_rules(name, rules, session.waiting)
    if as_json:
        session.print_json(rules_data(rules))
    else:
        session.say(f"Saved as {fold(name)}. {_likeness(rules, PRESETS)}.")
        session.say("To play by them, start a night.", "", Words(("new", "--rules", fold(name))))


def _forget(session: Session, name: str, as_json: bool) -> None:
    with session.storing(Words(("rules", "--list"))):
        forget_rules(name, session.waiting)
    if as_json:
        _list_presets(session, as_json)
    else:
        session.say(f"The saved rules {fold(name)} are forgotten. Nights that use them keep them.")


def _list_presets(session: Session, as_json: bool) -> None:
    saved = saved_rules()
    presets = PRESETS | saved
    if as_json:
        session.print_json(
            [{"name": name, "saved": name in saved, "rules": rules_data(presets[name])} for name in presets]
        )
        return
    rows = {name: _built_in(name) for name in PRESETS}
    rows |= {f"{name} (saved)": _likeness(rules, PRESETS) for name, rules in saved.items()}
    draw_terms(session.out, rows, widest=21)
    session.say("To read one in plain words, name it.", "", Words(("rules", "tripoley")))


def _built_in(name: str) -> str:
    """Its pots, unless they are michigan's and so would not tell it apart."""
    rules, plain = PRESETS[name], PRESETS["michigan"]
    if rules != plain and rules.pots == plain.pots:
        return _likeness(rules, {"michigan": plain})
    return "Pots: " + ", ".join(pot.label for pot in rules.pots)


def _likeness(rules: Rules, known: dict[str, Rules]) -> str:
    nearest = min(known, key=lambda name: len(_differences(rules, known[name]).split()))
    changes = _differences(rules, known[nearest])
    return f"As {nearest}, but {changes}" if changes else f"The same as {nearest}"


def _differences(rules: Rules, other: Rules) -> str:
    values = other.settings()
    return " ".join(f"{key}={value}" for key, value in rules.settings().items() if value != values[key])
