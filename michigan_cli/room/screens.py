"""Drawing the screens and their sheets. Every name passes through Jinja's escaping, so it stays text."""

import json
import re
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from michigan_cli.game import cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS, MAX_NAME, MAX_SEATS
from michigan_cli.game.money import amount_text
from michigan_cli.game.names import PlayerId
from michigan_cli.game.rules import PRESETS, Rules, preset_name
from michigan_cli.game.text import GLUE, LEFTWARD_NAME, counted, read_whole, signed
from michigan_cli.night.hints import Review
from michigan_cli.night.phones import figure_key
from michigan_cli.night.views import SeatView
from michigan_cli.room.keeper import Keeper, Snapshot
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.wording import fixing
from michigan_cli.wording.money import (
    NOTHING_DUE_YET,
    beyond_the_list,
    due_amount,
    nothing_due,
    passed_on,
    payment_made,
)
from michigan_cli.wording.phone import ScreenWords, short, spoken_pot
from michigan_cli.wording.rule_book import teach, topics
from michigan_cli.wording.rule_book_index import look_up

_SUIT = re.compile(f"([{cards.SUIT_SYMBOLS}])")
_LONG_GLUED = re.compile("[^ ]{15,}")
# Anyone who watches may open these, and the rules. The others are for a phone with a seat.
_OPEN_SHEETS = ("invite", "join")
_SHEETS = (
    *_OPEN_SHEETS,
    *("menu", "history", "fix", "misdeal", "skip", "fine", "rebuy", "stacks", "people", "payments", "end"),
    *("set-up", "next-night", "not-me", "claim", "bid", "bet", "cards"),
)


def _tap(do: str, **fields: object) -> str:
    """What a button sends, for `taps` to read."""
    return json.dumps({"do": do, **fields}, separators=(",", ":"))


def as_shown(value: object) -> object:
    """Suits stay letters and not emoji, and each right-to-left name in a sentence is set apart."""
    if type(value) is not str or value.isascii():
        return value
    text = _SUIT.sub("\\1\ufe0e", value)
    # Large type on a small screen would have to break these in the middle of a word.
    text = _LONG_GLUED.sub(lambda found: found[0].replace(GLUE, " "), text)
    # By marks, which also hold where a <bdi> cannot stand.
    return LEFTWARD_NAME.sub("\u2068\\1\u2069", text) if " " in text else text


@cache
def _templates() -> dict[str, Template]:
    """All compiled at once, so that the first tap of each kind is as quick as the rest."""
    environment = Environment(
        loader=PackageLoader("michigan_cli.room"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=as_shown,
    )
    environment.filters.update(
        signed=signed, counted=counted, spoken=spoken_pot, amount=due_amount, short=short
    )
    environment.globals.update(
        cards=cards,
        zip=zip,
        tap=_tap,
        fixing=fixing,
        figure_key=figure_key,
        amount_text=amount_text,
        payment_made=payment_made,
        nothing_due=nothing_due,
        passed_on=passed_on,
        NOTHING_DUE_YET=NOTHING_DUE_YET,
        beyond_the_list=beyond_the_list,
        MAX_CHIPS=MAX_CHIPS,
        MAX_NAME=MAX_NAME,
        MAX_SEATS=MAX_SEATS,
    )
    return {name: environment.get_template(name) for name in environment.list_templates()}


class Screens:
    def __init__(self, url: str, keeper: Keeper) -> None:
        self._url, self._keeper, self._templates = url, keeper, _templates()

    def page(self, board: bool) -> str:
        return self._draw("page.html", board=board, text="")

    def notice(self, text: str) -> str:
        return self._draw("page.html", board=False, text=text)

    def review(self, review: Review, names: Mapping[PlayerId, str], viewer: PlayerId | None, ace: str) -> str:
        return self._draw("review.html", review=review, names=names, me=viewer, ace=ace)

    def table(self, snapshot: Snapshot, phone: str, board: bool) -> str:
        if snapshot.sight is None:
            return self._draw("no_night.html", board=board, unreadable=snapshot.unreadable, **self._setup())
        template = "board.html" if board else "phone.html" if phone in snapshot.here else "join.html"
        return self._draw(template, **_values(snapshot, "" if board else phone, board))

    def sheet(self, snapshot: Snapshot, phone: str, name: str, asked: Mapping[str, str]) -> str:
        """It reads the night, so it is for the keeper's thread."""
        night, sight = self._keeper.night, snapshot.sight
        if name == "rules":
            return self._rule_book(
                sight.own[None].view if sight else None, asked.get("question", "")[:200].strip()
            )
        if night is None or sight is None or name not in _SHEETS:
            raise Refusal("That cannot be shown now.", "Look again.")
        if phone not in snapshot.here and name not in _OPEN_SHEETS:
            raise Refusal("This phone has no seat.", "Tap your name first.")
        values = _values(snapshot, phone)
        match name:
            case "history":
                values["history"] = night.history()
            case "fix":
                values["form"] = night.form(read_whole(asked["hand"], "A hand") if "hand" in asked else None)
            case "claim":
                values["form"] = form = night.form(read_whole(asked.get("hand", ""), "A hand"))
                pots = {figure_key(one): one for one in form.figures}
                if (figure := pots.get(f"pot:{asked.get('pot')}")) is None:
                    raise Refusal("That pot cannot be claimed.", "Look again.")
                values["figure"] = figure
            case "payments":
                values["cash"] = self._keeper.cash(night)
            case "set-up":
                values |= self._setup() | {
                    "game": preset_name(sight.table.rules),
                    "chips": night.read().state.new.chips or "",
                }
            case "menu":
                values["may_go_back"] = bool(snapshot.room.before) and night.is_unplayed
        return self._draw("more.html", name=name, **values)

    def _rule_book(self, view: SeatView | None, asked: str) -> str:
        rules = view.rules if view else Rules()
        book = topics(rules, view)
        found = [book[name] for name in look_up(asked)] if asked else []
        return self._draw("rules.html", book=book, aloud=teach(rules, view), asked=asked, found=found)

    def _setup(self) -> dict[str, object]:
        try:
            games = [*PRESETS, *saved_rules()]
        except Refusal:
            games = [*PRESETS]
        return {"games": games, "no_pack": self._keeper.opening.program_deals}

    def _draw(self, template: str, **values: object) -> str:
        return self._templates[template].render(values, url=self._url)


def _values(snapshot: Snapshot, phone: str, board: bool = False) -> dict[str, object]:
    sight, room, me = snapshot.sight, snapshot.room, snapshot.here.get(phone)
    assert sight is not None
    own, last = sight.own[me], sight.last
    stays = last and me in last.view.seats and last.mark > room.seats[phone].seen
    return {
        "sight": sight,
        "names": sight.roster.names,
        "named": lambda players: [(player, sight.roster.name(player)) for player in players],
        "view": own.view,
        "phase": own.view.phase,
        "may": own.view.phase.may,
        "me": me,
        "mine": own.speaks_for,
        "so_far": own.so_far,
        "last_tap": own.last_tap,
        "words": ScreenWords(own.view, sight, board),
        "result": last if stays and not sight.left_over else None,
        "notices": [one for one in snapshot.notices if one.id > snapshot.heard.get(phone, 0)],
        "room": room,
        "asking": room.asks.get(phone),
        "cash": snapshot.cash,
    }
