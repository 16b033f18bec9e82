"""`rules`"""

from typing import Annotated

import typer

from michigan_cli.cli.drawing.canvas import draw_terms
from michigan_cli.cli.parameters import (
    AsJson,
    NightName,
    Preset,
    argument,
    command,
    option,
    session_of,
    switch,
)
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse
from michigan_cli.game.rules import PRESETS, Rules
from michigan_cli.game.text import fold
from michigan_cli.ledger.state import State
from michigan_cli.notation.read_setup import read_rules
from michigan_cli.notation.vocabulary import SEATS
from michigan_cli.notation.words import Words
from michigan_cli.reports.data import rules_data
from michigan_cli.store.saved_rules import forget_rules, save_rules, saved_rules
from michigan_cli.store.shelf import Shelf

app = typer.Typer()


@command(app, "rules", SEATS, "", "tripoley", "--save grandma", "--list")
def rules(
    context: typer.Context,
    preset: Annotated[str | None, argument("[PRESET]")] = None,
    by_option: Preset = None,
    save: Annotated[str | None, option("save", "NAME", "Keep these rules, for --rules NAME.")] = None,
    forget: Annotated[str | None, option("forget", "NAME", "Remove saved rules. No night changes.")] = None,
    listing: Annotated[bool, switch("list", "List the presets, built in and saved.")] = False,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Explain the house rules in force, or a preset's. With --save they become a preset of your own."""
    session, preset = session_of(context), by_option or preset
    if sum([forget is not None, listing, (preset, save, night) != (None, None, None)]) > 1:
        raise Misuse("--forget and --list each stand alone.", "Give one, and no other word.")
    if forget is not None:
        _forget(session, forget, as_json)
    elif listing:
        _list_presets(session, as_json)
    elif save is not None:
        rules = _coming(session.night(night).read().state) if preset is None else _preset(preset)
        _save(session, save, rules, as_json)
    elif preset is None and (night is not None or session.pinned or Shelf.of_nights().current()):
        _show_night(session, session.night(night).read().state, as_json)
    else:
        _show_preset(session, "michigan" if preset is None else preset, as_json)


def _preset(name: str) -> Rules:
    return read_rules(name, (), saved=saved_rules)


def _coming(state: State) -> Rules:
    """With any change that waits for the open hand to end."""
    return state.table_for(state.hand.number + 1).rules


def _show_preset(session: Session, name: str, as_json: bool) -> None:
    rules = _preset(name)
    if as_json:
        session.print_json(rules_data(rules))
        return
    _explain(session, rules, f"The preset {fold(name)}")
    session.say("To play by it, start a night.", "", Words(("new", "--rules", fold(name))))


def _show_night(session: Session, state: State, as_json: bool) -> None:
    rules = state.table.rules
    if as_json:
        session.print_json(rules_data(rules))
        return
    same = (f": the preset {name}" for name, known in (PRESETS | saved_rules()).items() if known == rules)
    _explain(session, rules, f"The rules of {state.new.name}{next(same, '')}")
    if changes := _differences(_coming(state), rules):
        session.say(f"From hand {state.hand.number + 1}: {changes}", "bold")
    if not state.end:
        session.say("To change one, set it.", "", Words(("set",), of_night=True))


def _explain(session: Session, rules: Rules, title: str) -> None:
    values = rules.settings()
    session.say(title, "bold underline")
    meanings = {f"{key}={values[key]}": meaning for key, meaning in rules.meanings().items()}
    draw_terms(session.out, meanings, widest=21)


def _save(session: Session, name: str, rules: Rules, as_json: bool) -> None:
    with session.storing():
        save_rules(name, rules, session.waiting)
    if as_json:
        session.print_json(rules_data(rules))
    else:
        session.say(f"Saved as {fold(name)}. {_likeness(rules, PRESETS)}.")
        session.say("To play by them, start a night.", "", Words(("new", "--rules", fold(name))))


def _forget(session: Session, name: str, as_json: bool) -> None:
    with session.storing():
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
