"""`rules`"""

from michigan_cli.cli.session import Session
from michigan_cli.game.cards import label, long_name
from michigan_cli.game.rules import KEYS, PRESETS, Rules, read_preset
from michigan_cli.game.text import counted, listed
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.store.shelf import Shelf

_MEANINGS = {
    "auction": "The dealer may swap for the unseen widow or auction it, never both.",
    "dead": "Nobody may take the widow.",
    "first": "The widow gets the first card of the deal.",
    "last": "The widow is dealt to last.",
    "change-suit": "After a stop, whoever played last leads their lowest card of another suit. "
    "If they have none, the lead passes left.",
    "any-suit": "After a stop, whoever played last leads their lowest card of any suit.",
    "change-colour": "After a stop, whoever played last leads their lowest card of a suit of the other "
    "colour. If they have none, the lead passes left.",
    "lead-on": "If no seat can restart, whoever played last leads any suit.",
    "no-winner": "If no seat can restart, the hand ends and nobody pays for cards.",
}


def run_rules(session: Session, line: Line) -> None:
    if line.words:
        rules = read_preset(exactly(line, 1)[0])
        title = f"The {line.words[0].lower()} preset"
    elif "night" in line.options or session.pinned or Shelf.of_nights().current():
        books = session.ledger(line).books
        rules, title = books.table.rules, f"The rules of {books.new.name}"
        title += next((f": the {name} preset" for name, preset in PRESETS.items() if preset == rules), "")
    else:
        rules, title = Rules(), "The michigan preset"
    if "json" in line.options:
        values = [list(map(long_name, rules.boodles)), *rules[1:]]
        return session.print_json(dict(zip(KEYS, values, strict=True)))
    meanings = {
        "boodles": f"Whoever plays {listed(map(label, rules.boodles), 'or')} takes that card's pot.",
        "ante": f"Each seat puts {counted(rules.ante, 'chip')} on each boodle.",
        "dealer-ante": f"The dealer puts {counted(rules.dealer_ante, 'chip')} on each instead.",
        "per-card": f"Whoever goes out gets {counted(rules.per_card, 'chip')} for each card left.",
    }
    session.say(title, "bold")
    for key, value in rules.settings().items():
        session.out.write(f"{key}={value}", "bold")
        session.out.say(f"  {meanings.get(key) or _MEANINGS[value]}")
    return session.say("To change one, type: michigan set KEY=VALUE")
