"""`rules`"""

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse
from michigan_cli.game.presets import PRESETS
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import fold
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
    alone = [forget is not None, listing, (preset, save, night) != (None, None, None)]
    if sum(alone) > 1:
        raise Misuse("--forget and --list each stand alone.", "Give one, and no other word.")
    if forget is not None:
        with session.storing():
            forget_rules(forget)
        if not as_json:
            session.say(f"The saved rules {fold(forget)} are forgotten. Nights that use them keep them.")
            return
    if listing or forget is not None:
        _list_presets(session, as_json)
        return
    rules, title = _rules_meant(session, preset, night, for_saving=save is not None)
    if save is not None:
        _save(session, save, rules, as_json)
    if as_json:
        session.print_json(rules_data(rules))
    elif save is None:
        _explain(session, rules, title)
        if preset is None and title.startswith("The rules"):
            session.say("To change one, type it.", "", Words(("set", "KEY=VALUE"), of_night=True))
        else:
            session.say(
                "To play by it, start a night.", "", Words(("new", "--rules", fold(preset or "michigan")))
            )


def _rules_meant(
    session: Session, preset: str | None, night: str | None, for_saving: bool
) -> tuple[Rules, str]:
    if preset is not None:
        return read_rules(preset, (), saved=saved_rules), f"The {fold(preset)} preset"
    if night is None and not (for_saving or session.pinned or Shelf.of_nights().current()):
        return Rules(), "The michigan preset"
    books = session.night(night).read().books
    same = (name for name, rules in (PRESETS | saved_rules()).items() if rules == books.table.rules)
    return books.table.rules, f"The rules of {books.new.name}" + next(
        (f": the {name} preset" for name in same), ""
    )


def _explain(session: Session, rules: Rules, title: str) -> None:
    session.say(title, "bold")
    values = rules.settings()
    for key, meaning in rules.meanings().items():
        session.out.write(f"{key}={values[key]}", "bold")
        session.out.say(f"  {meaning}")


def _save(session: Session, name: str, rules: Rules, as_json: bool) -> None:
    before = saved_rules().get(fold(name), rules)
    with session.storing():
        save_rules(name, rules)
    if not as_json:
        again = Words(("new", "--rules", fold(name)))
        session.say(f"These rules are saved as {fold(name)}. To play by them, start a night.", "", again)
    if before != rules:
        session.warn(
            f"They replace the rules saved under that name, which had {_differences(before, rules)}."
        )


def _differences(rules: Rules, other: Rules) -> str:
    values = other.settings()
    return " ".join(f"{key}={value}" for key, value in rules.settings().items() if value != values[key])


def _list_presets(session: Session, as_json: bool) -> None:
    saved = saved_rules()
    presets = PRESETS | saved
    if as_json:
        session.print_json(
            [
                {"name": name, "saved": name in saved, "rules": rules_data(rules)}
                for name, rules in presets.items()
            ]
        )
        return
    for name, rules in presets.items():
        session.out.write(f"{name} (saved)" if name in saved else name, "bold")
        session.out.say(f"  {_summary(name, rules)}")
    session.say("To read one in plain words, name it.", "", Words(("rules", "tripoley")))


def _summary(name: str, rules: Rules) -> str:
    """A saved preset is told by how it differs from the nearest built-in one."""
    if name in PRESETS:
        return "Pots: " + ", ".join(pot.label for pot in rules.pots)
    nearest = min(PRESETS, key=lambda known: len(_differences(rules, PRESETS[known]).split()))
    changes = _differences(rules, PRESETS[nearest])
    return f"As {nearest}, but {changes}" if changes else f"The same as {nearest}"
