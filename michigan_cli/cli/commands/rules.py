"""`rules`: the rule book, the house rules in force, and a family's own presets."""

from typing import Annotated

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
from michigan_cli.cli.rules_in_force import InForce, in_force_at
from michigan_cli.cli.session import Session
from michigan_cli.game.entries import SetRules
from michigan_cli.game.errors import Misuse
from michigan_cli.game.rules import PRESETS, Rules
from michigan_cli.game.text import echo, fold, printable
from michigan_cli.notation.vocabulary import SEATS
from michigan_cli.notation.words import Words
from michigan_cli.reports.data import rules_data
from michigan_cli.store.saved_rules import forget_rules, save_rules, saved_rules

app = typer.Typer()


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
        from michigan_cli.cli.rule_questions import answer_question

        return answer_question(session, question, in_force, as_json)
    if output is not None:
        return _write_sheet(session, output, in_force, as_json)
    return _teach(session, in_force, as_json) if teach else _show(session, in_force, as_json)


def _coming(in_force: InForce) -> Rules:
    """The rules in force, with any change that waits for the open hand to end."""
    waiting = in_force.view.deferred if in_force.view else []
    return in_force.rules.changed(
        setting for entry in waiting if isinstance(entry, SetRules) for setting in entry.settings
    )


# The rule book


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
    """A built-in preset's pots, unless they are michigan's and so would not tell it apart."""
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
