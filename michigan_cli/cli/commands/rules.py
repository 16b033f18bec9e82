"""`rules`"""

from michigan_cli.cli.session import Session
from michigan_cli.cli.terms import draw_terms
from michigan_cli.game.errors import Misuse
from michigan_cli.game.presets import PRESETS
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import fold
from michigan_cli.ledger.books import Books
from michigan_cli.notation.read_new import read_rules
from michigan_cli.notation.words import Words
from michigan_cli.reports.data import rules_data
from michigan_cli.store.saved_rules import forget_rules, save_rules, saved_rules
from michigan_cli.store.shelf import Shelf


def run_rules(
    session: Session,
    preset: str | None,
    save: str | None,
    forget: str | None,
    listing: bool,
    night: str | None,
    as_json: bool,
) -> None:
    if sum([forget is not None, listing, (preset, save, night) != (None, None, None)]) > 1:
        raise Misuse("--forget and --list each stand alone.", "Give one, and no other word.")
    if forget is not None:
        _forget(session, forget, as_json)
    elif listing:
        _list_presets(session, as_json)
    elif save is not None:
        rules = _coming(session.night(night).read().books) if preset is None else _preset(preset)
        _save(session, save, rules, as_json)
    elif preset is None and (night is not None or session.pinned or Shelf.of_nights().current()):
        _show_night(session, session.night(night).read().books, as_json)
    else:
        _show_preset(session, "michigan" if preset is None else preset, as_json)


def _preset(name: str) -> Rules:
    return read_rules(name, (), saved=saved_rules)


def _coming(books: Books) -> Rules:
    """With any change that waits for the open hand to end."""
    return books.table_for(books.hand.number + 1).rules


def _show_preset(session: Session, name: str, as_json: bool) -> None:
    rules = _preset(name)
    if as_json:
        session.print_json(rules_data(rules))
        return
    _explain(session, rules, f"The preset {fold(name)}")
    session.say("To play by it, start a night.", "", Words(("new", "--rules", fold(name))))


def _show_night(session: Session, books: Books, as_json: bool) -> None:
    rules = books.table.rules
    if as_json:
        session.print_json(rules_data(rules))
        return
    same = (f": the preset {name}" for name, known in (PRESETS | saved_rules()).items() if known == rules)
    _explain(session, rules, f"The rules of {books.new.name}{next(same, '')}")
    if changes := _differences(_coming(books), rules):
        session.say(f"From hand {books.hand.number + 1}: {changes}", "bold")
    if not books.end:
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
