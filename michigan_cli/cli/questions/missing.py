"""The arguments that an entry command was typed without."""

from collections.abc import Callable
from datetime import date

from michigan_cli.cli.questions.settle import ask_counts, lacks_counts
from michigan_cli.cli.questions.stakes import ask_stakes, needs_stakes, stakes_question, with_stakes
from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import read_name
from michigan_cli.game.pots import KITTY, POKER, Pot, looks_like_pot
from michigan_cli.game.text import read_whole
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_bet, check_seated, check_stake
from michigan_cli.ledger.state import State
from michigan_cli.night.entering import computers_bid
from michigan_cli.night.night import Night
from michigan_cli.notation.read_request import claims_of, hand_named, read_request, scene_for
from michigan_cli.notation.scene import Scene
from michigan_cli.notation.vocabulary import COMMANDS, Line, Need
from michigan_cli.notation.words import split_line, unquoted
from michigan_cli.notation.writing import Spelling

TryOut = Callable[[Line], None]

_CLAIMING = ("claim", "late")


def ask_missing(session: Session, line: Line, night: Night) -> tuple[Line, e.Stake | None]:
    """The whole line, and any free stakes that must go in with it."""
    ledger = night.read()
    state, scene, stake = ledger.state, scene_for(line, ledger, date.today()), None
    number = None if line.command.name == "skip" else hand_named(line)
    hand = state.hand_numbered(number or state.hand.number)
    if needs_stakes(line, hand):
        if _is_whole(line, hand, scene):
            read_request(line, ledger, date.today())  # a mistyped line is refused before any question
        stake = ask_stakes(session, line, night, hand)

    def try_out(whole: Line) -> None:
        night.try_out(with_stakes(stake, read_request(whole, night.read(), date.today())))

    if _is_whole(line, hand, scene):
        return line, stake
    if _is_about_cards(line, state):
        from michigan_cli.cli.questions.cards import ask_hand, ask_lead, ask_limits

        ask = {"holds": ask_hand, "lead": ask_lead, "auction": ask_limits}[line.command.name]
        return ask(session, line, night), stake
    if line.command.name == "settle":
        return ask_counts(session, line, hand, scene, try_out), stake
    return _ask_arguments(session, line, hand, scene, try_out), stake


def _is_whole(line: Line, hand: Hand, scene: Scene) -> bool:
    """Of the commands whose words cannot simply be counted. A whole line may still be a wrong one."""
    if line.command.name == "settle":
        return not lacks_counts(line, hand, scene)
    if line.command.name not in _CLAIMING or not line.words:
        return False
    text = " ".join(line.words)
    return "=" in text or _is_whole_claim(line, scene) or bool(line.words[1:] and not _is_half(text, scene))


def _is_about_cards(line: Line, state: State) -> bool:
    name = line.command.name
    limits = name == "auction" and "hand" not in line.options and computers_bid(state)
    return name == "holds" or (not line.words and (limits or name == "lead"))


def _ask_arguments(session: Session, line: Line, hand: Hand, scene: Scene, try_out: TryOut) -> Line:
    name, needs = line.command.name, list(line.command.needs)
    if name == "stake" and not line.words:
        if not (hand.stakes_missing or ("hand" in line.options and hand.table.rules.free_stake)):
            check_stake(hand, scene.roster, e.Stake(()))  # there are none to ask for, and it says why
        needs = [Need("words", stakes_question(hand, scene.roster))]
    if name == "bet" and not line.words:
        if POKER not in hand.table.rules.pots:
            check_bet(hand, scene.roster, e.Bet(()))  # likewise
        needs = [Need("words", f"The bets of {scene.roster.listed(hand.table.seats)}, 0 for none?")]
    if name in _CLAIMING and line.words:
        text = " ".join(line.words)
        line, needs = line._replace(words=[text]), list(COMMANDS["claim"].needs)
        if scene.roster.exactly(text) is not None or not (scene.pots(text) or looks_like_pot(text)):
            needs.reverse()
    if "computer" not in line.options and not any("=" in word for word in line.words):
        line = _ask_needs(session, line, needs, scene, try_out)
    return _ask_chair(session, line, scene, try_out) if name == "seat" else line


def _ask_chair(session: Session, line: Line, scene: Scene, try_out: TryOut) -> Line:
    if "after" in line.options:
        return line

    def read(text: str) -> Line:
        try_out(whole := line.plus(after=_player(text, scene)))
        return whole

    mover = scene.player(" ".join(line.words))
    check_seated([mover], scene.table, scene.roster)
    return session.ask(line, f"On whose left does {scene.roster.name(mover)} sit?", read)


def _is_whole_claim(line: Line, scene: Scene) -> bool:
    try:
        claims_of(line, scene)
    except Refusal:
        return False
    return True


def _is_half(text: str, scene: Scene) -> bool:
    """Of a claim: `queen of diamonds`, or `mary ann`."""
    return looks_like_pot(text) or bool(scene.players(text))


def _ask_needs(session: Session, line: Line, needs: list[Need], scene: Scene, try_out: TryOut) -> Line:
    if len(line.words) >= len(needs):
        return line
    for need, word in zip(needs, line.words, strict=False):
        _words_of(need, word, scene)
    for need in needs[len(line.words) :]:
        free_form = need is needs[-1] and need.kind in ("words", "name", "hand")
        line = session.ask(line, need.question, _reader(line, need, scene, try_out if free_form else None))
    return line


def _reader(line: Line, need: Need, scene: Scene, try_out: TryOut | None) -> Callable[[str], Line]:
    """A free-form answer is also tried against the night, so that it can be asked again."""

    def read(text: str) -> Line:
        shared = line.command.name in _CLAIMING and need.kind == "player" and line.words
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


def _player(text: str, scene: Scene) -> str:
    return scene.roster.name(scene.player(text if scene.roster.exactly(text) is not None else unquoted(text)))


def _words_of(need: Need, text: str, scene: Scene, least: int = 0) -> list[str]:
    match need.kind:
        case "player":
            return [_player(text, scene)]
        case "pot":
            if (pot := scene.pot(text, lone_letter=True)) == KITTY:
                raise Refusal("The kitty is never claimed.", "It goes to whoever is out, when you settle.")
            return [pot.key]
        case "account":
            if isinstance(account := scene.account(unquoted(text)), Pot):
                return [Spelling(scene.roster.names).pot_among_players(account)]
            return [scene.roster.name(account)]
        case "chips":
            return [str(read_whole(text, "The chips", least))]

        case "hand":
            return [str(read_whole(text, "A hand's number", 1))]
        case "name":
            return [read_name(unquoted(text))]
    return split_line(text)
