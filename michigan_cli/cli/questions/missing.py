"""The arguments that an entry command was typed without."""

from collections.abc import Callable

from michigan_cli.cli.questions.cards import ask_hand, ask_lead, ask_limits
from michigan_cli.cli.questions.settle import ask_counts, lacks_counts
from michigan_cli.cli.session import Session
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import long_name, meant_as_boodle
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import read_name
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.entering import computers_bid, try_out
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import read_claim
from michigan_cli.notation.scene import Scene
from michigan_cli.notation.vocabulary import Need
from michigan_cli.notation.words import split_line


def may_lack(line: Line) -> bool:
    """Judged from the words alone, so that a whole line costs no second reading of the night."""
    name, words = line.command.name, line.words
    if name == "settle":
        return lacks_counts(line)
    if name == "holds" or (name == "claim" and meant_as_boodle(" ".join(words))):
        return True
    return (
        len(words) < len(line.command.needs) and "computer" not in line.options and "=" not in "".join(words)
    )


def ask_missing(session: Session, line: Line, ledger: Ledger) -> Line:
    name = line.command.name
    ledger.check_takes(line)
    scene = ledger.scene(ledger.hand_of(line))
    if name == "settle":
        return ask_counts(session, line, ledger)
    if name == "holds":
        return ask_hand(session, line, ledger)
    if name == "lead":
        return ask_lead(session, line, ledger)
    if not line.words and "hand" not in line.options and computers_bid(ledger, name):
        return ask_limits(session, line, ledger)
    needs = list(line.command.needs)
    if name == "claim" and line.words:
        if _is_whole_claim(line, scene):
            return line
        line = line._replace(words=[" ".join(line.words)])
        if scene.roster.exactly(line.words[0]) is not None or not meant_as_boodle(line.words[0]):
            needs.reverse()
    for need, word in zip(needs, line.words, strict=False):
        _words_of(need, word, scene)
    for need in needs[len(line.words) :]:
        line = session.ask(
            line, need.question, _reader(line, need, scene, ledger if need is needs[-1] else None)
        )
    return line


def _is_whole_claim(line: Line, scene: Scene) -> bool:
    try:
        read_claim(line, scene)
    except Refusal:
        return False
    return True


def _reader(line: Line, need: Need, scene: Scene, ledger: Ledger | None) -> Callable[[str], Line]:
    """With a ledger, a free-form answer is also tried against the night, so that it can be asked again."""

    def read(text: str) -> Line:
        longer = line.plus(_words_of(need, text, scene))
        if ledger and need.kind in ("setting", "amounts", "name"):
            try_out(ledger, longer)
        return longer

    return read


def unquoted(text: str) -> str:
    """An answer is a whole line, so it needs no quotes, but may have them."""
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text


def _words_of(need: Need, text: str, scene: Scene) -> list[str]:
    match need.kind:
        case "player":
            return [
                scene.roster.name(
                    scene.player(text if scene.roster.exactly(text) is not None else unquoted(text))
                )
            ]
        case "pot":
            return [long_name(scene.boodle(text))]
        case "chips":
            return [str(read_whole(text, "The chips"))]
        case "name":
            return [read_name(unquoted(text))]
    return split_line(text)
