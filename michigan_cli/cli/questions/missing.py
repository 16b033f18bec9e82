"""The arguments that an entry command was typed without."""

from collections.abc import Callable
from datetime import date

from michigan_cli.cli.questions.settle import ask_counts
from michigan_cli.cli.questions.stakes import stakes_question, with_stakes
from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import read_name
from michigan_cli.game.pots import Pot, looks_like_pot
from michigan_cli.ledger.claim_checks import check_stake
from michigan_cli.night.entering import computers_bid
from michigan_cli.night.night import Night
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import claims_of, read_chips_or_money
from michigan_cli.notation.read_request import read_request, scene_for
from michigan_cli.notation.scene import Scene
from michigan_cli.notation.vocabulary import Need
from michigan_cli.notation.words import split_line
from michigan_cli.notation.writing import Spelling

TryOut = Callable[[Line], None]


def ask_missing(session: Session, line: Line, night: Night, stake: e.Stake | None = None) -> Line:
    """`stake` will go in with the line, so answers are tried out with it."""
    name, ledger = line.command.name, night.read()
    scene = scene_for(line, ledger, date.today())

    def try_out(whole: Line) -> None:
        night.try_out(with_stakes(stake, read_request(whole, night.read(), date.today())))

    if name == "settle":
        return ask_counts(session, line, ledger, scene, try_out)
    limits = (
        name == "auction" and not line.words and "hand" not in line.options and computers_bid(ledger.books)
    )
    if limits or name == "holds" or (name == "lead" and not line.words):
        from michigan_cli.cli.questions.cards import ask_hand, ask_lead, ask_limits

        return {"holds": ask_hand, "lead": ask_lead, "auction": ask_limits}[name](session, line, night)
    needs = list(line.command.needs)
    if name == "stake" and not line.words and "hand" not in line.options:
        hand = ledger.books.hand
        if not hand.stakes_missing:
            check_stake(hand, scene.roster, e.Stake(()))  # there are none to ask for, and it says why
        needs = [Need("words", stakes_question(night))]
    if name == "claim" and line.words:
        text = " ".join(line.words)
        if (
            "=" in text
            or _is_whole_claim(line, scene)
            or (line.words[1:] and not _is_half_a_claim(text, scene))
        ):
            return line
        line = line._replace(words=[text])
        if scene.roster.exactly(text) is not None or not (scene.pots(text) or looks_like_pot(text)):
            needs.reverse()
    if "computer" not in line.options and not any("=" in word for word in line.words):
        line = _ask_needs(session, line, needs, scene, try_out)
    if name == "seat" and "after" not in line.options:
        question = f"On whose left does {scene.roster.name(scene.player(' '.join(line.words)))} sit?"
        line = line.plus(after=session.ask(line, question, lambda text: _player(text, scene)))
    return line


def _is_whole_claim(line: Line, scene: Scene) -> bool:
    try:
        claims_of(line, scene)
    except Refusal:
        return False
    return True


def _is_half_a_claim(text: str, scene: Scene) -> bool:
    """`queen of diamonds`, or `mary ann`."""
    return looks_like_pot(text) or bool(scene.players(text))


def _ask_needs(session: Session, line: Line, needs: list[Need], scene: Scene, try_out: TryOut) -> Line:
    if len(line.words) >= len(needs):
        return line
    for need, word in zip(needs, line.words, strict=False):
        _words_of(need, word, scene)
    for need in needs[len(line.words) :]:
        free_form = need is needs[-1] and need.kind in ("words", "name")
        line = session.ask(line, need.question, _reader(line, need, scene, try_out if free_form else None))
    return line


def _reader(line: Line, need: Need, scene: Scene, try_out: TryOut | None) -> Callable[[str], Line]:
    """A free-form answer is also tried against the night, so that it can be asked again."""

    def read(text: str) -> Line:
        shared = line.command.name == "claim" and need.kind == "player" and line.words
        if shared and not scene.players(unquoted(text)) and split_line(text)[1:]:
            longer = line.plus(_player(name, scene) for name in split_line(text) if name != "and")
        else:
            longer = line.plus(
                _words_of(need, text, scene, least=-MAX_CHIPS if line.command.name == "rebuy" else 0)
            )
        if try_out:
            try_out(longer)
        return longer

    return read


def unquoted(text: str) -> str:
    """An answer is a whole line, so it needs no quotes, but may have them."""
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text


def _player(text: str, scene: Scene) -> str:
    return scene.roster.name(scene.player(text if scene.roster.exactly(text) is not None else unquoted(text)))


def _words_of(need: Need, text: str, scene: Scene, least: int = 0) -> list[str]:
    match need.kind:
        case "player":
            return [_player(text, scene)]
        case "pot":
            return [scene.pot(text, lone_letter=True).key]
        case "account":
            if isinstance(account := scene.account(unquoted(text)), Pot):
                return [Spelling(scene.roster.names).pot_among_players(account)]
            return [scene.roster.name(account)]
        case "chips":
            return [str(read_whole(text, "The chips", least))]
        case "money":
            return [str(read_chips_or_money(text, scene))]
        case "hand":
            return [str(read_whole(text, "A hand's number", 1))]
        case "name":
            return [read_name(unquoted(text))]
    return split_line(text)
