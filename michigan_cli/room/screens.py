"""Drawing the screens and their sheets. Every name passes through Jinja's escaping, so it stays text."""

import json
import re
from collections.abc import Mapping
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from michigan_cli.club.club import StoredClub
from michigan_cli.club.listed import Cash, cash_of
from michigan_cli.club.opening import Opening
from michigan_cli.club.records import own_records
from michigan_cli.game import cards
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import digest
from michigan_cli.game.limits import MAX_CHIPS, MAX_NAME, MAX_SEATS
from michigan_cli.game.money import amount_text
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import counted, loosened, ordinal, read_whole, set_apart, signed
from michigan_cli.night.counting import as_they_lie
from michigan_cli.night.fixing import hand_form
from michigan_cli.night.hints import Review
from michigan_cli.night.news import Done, Phoned
from michigan_cli.night.night import Night
from michigan_cli.night.phones import Sight, history_of
from michigan_cli.night.seen import Seen
from michigan_cli.night.views import SeatView
from michigan_cli.reports.chat import night_message, season_message
from michigan_cli.reports.page import isolated
from michigan_cli.reports.season import notes, records_shown, season_report, total_of
from michigan_cli.reports.summary import summarize
from michigan_cli.room.keeper import Keeper, Snapshot
from michigan_cli.room.questions import AskFirst
from michigan_cli.room.seats import next_hand_has_begun, no_seat
from michigan_cli.room.taps import claim_sheet, question_of, tap_for
from michigan_cli.wording import fixing
from michigan_cli.wording import opening as opening_words
from michigan_cli.wording.money import (
    NOTHING_DUE_YET,
    beyond_the_list,
    due_amount,
    nothing_due,
    passed_on,
    payment_made,
)
from michigan_cli.wording.notices import Notice, Onlooker, Telling
from michigan_cli.wording.phone import ScreenWords, how_to_let_in, on_to_hand, short, spoken_pot
from michigan_cli.wording.records import broken_line, own_lines
from michigan_cli.wording.rule_book import teach, topics
from michigan_cli.wording.rule_book_index import asks_to_change, look_up
from michigan_cli.wording.rulings import NOT_SURE, how_to_change, ruling
from michigan_cli.wording.voice import Said

_SUIT = re.compile(f"([{cards.SUIT_SYMBOLS}])")
# Anyone who watches may open these, and the rules. The others are for a phone with a seat.
_OPEN_SHEETS = ("invite", "join", "message")
_SHEETS = (
    *_OPEN_SHEETS,
    *("menu", "history", "fix", "recount", "fine", "rebuy", "count", "adjust", "people", "payments"),
    *("names", "next-night", "claim", "bid", "bet", "cards", "season", "season-message"),
)
# What each sheet could enter a second time, and so shows where it is in already.
_ALIKE = {"fine": (e.Penalty, e.Fine), "rebuy": (e.Rebuy,), "adjust": (e.Adjust,), "bet": (e.Bet,)}


def _tap(do: str, **fields: object) -> str:
    """What a button sends, for `taps` to read."""
    return json.dumps({"do": do, **fields}, separators=(",", ":"))


def as_shown(value: object) -> object:
    """A value as a template prints it.

    Suits stay letters and not emoji, and each right-to-left name in a sentence is set apart.
    """
    if type(value) is not str or value.isascii():
        return value
    text = loosened(_SUIT.sub("\\1\ufe0e", value))
    return set_apart(text) if " " in text else text


@cache
def _templates() -> dict[str, Template]:
    """The templates, all compiled at once, so that the first tap of each kind is as quick as the rest."""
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
        signed=signed,
        counted=counted,
        spoken=spoken_pot,
        amount=due_amount,
        short=short,
        ordinal=ordinal,
        dated=lambda sentence: isolated(str(as_shown(sentence))),  # which keeps a date on one line
        game_title=opening_words.game_title,
    )
    environment.globals.update(
        cards=cards,
        zip=zip,
        tap=_tap,
        tap_for=tap_for,
        claim_sheet=claim_sheet,
        fixing=fixing,
        opening_words=opening_words,
        digest=digest,
        on_to_hand=on_to_hand,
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
    """The HTML of every screen, sheet and question."""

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
            no_pack = self._keeper.options.program_deals
            return self._draw("no_night.html", board=board, snapshot=snapshot, no_pack=no_pack)
        if snapshot.opening:
            return self._left_over(snapshot.sight, snapshot.opening, snapshot.here.get(phone), board)
        template = "board.html" if board else "phone.html" if phone in snapshot.here else "join.html"
        values = _values(snapshot, "" if board else phone, board)
        if asking := snapshot.room.asks.get(phone):
            values["host_types"] = how_to_let_in(asking.name, self._keeper.options.at_table)
        return self._draw(template, **values)

    def _left_over(self, sight: Sight, opening: Opening, me: PlayerId | None, board: bool) -> str:
        name = None if me is None else sight.roster.name(me)
        return self._draw(
            "left_over.html", opening=opening, me=name, board=board, question=question_of(sight.seen)
        )

    def question(self, asked: AskFirst, seen: Seen) -> str:
        return self._draw("question.html", asked=asked, question=question_of(seen))

    def sheet(self, snapshot: Snapshot, phone: str, name: str, asked: Mapping[str, str]) -> str:
        """A sheet's HTML.

        It reads the night, so it is for the keeper's thread, straight after that snapshot was taken.
        """
        night, sight = self._keeper.night, snapshot.sight
        if name == "rules":
            return self._rule_book(
                sight.own[None].view if sight else None, asked.get("question", "")[:200].strip()
            )
        if night is None or sight is None or name not in _SHEETS:
            raise Refusal("That cannot be shown now.", "Look again.")
        if phone not in snapshot.here and name not in _OPEN_SHEETS:
            raise no_seat()
        values = _values(snapshot, phone) | _for_a_sheet(name, asked, night, sight, snapshot.cash)
        if name == "next-night":
            values["opening"] = self._keeper.opening()
        if name == "season":
            values |= _the_season(sight.roster.name(snapshot.here[phone]))
        return self._draw("more.html", name=name, **values)

    def _rule_book(self, view: SeatView | None, asked: str) -> str:
        rules = view.rules if view else Rules()
        book, found = topics(rules, view), look_up(asked, view.cast.names.values() if view else ())
        return self._draw(
            "rules.html",
            book=book,
            aloud=teach(rules, view),
            asked=asked,
            found=found,
            # A phone has nothing to type, so it is told only the verdict and why.
            rulings=[
                ruling(name, rules, view) for name in ([found.ruling] if found.ruling else found.nearest)
            ],
            not_sure=NOT_SURE,
            to_change=partial(how_to_change, rules=rules) if asks_to_change(asked) else None,
        )

    def _draw(self, template: str, **values: object) -> str:
        return self._templates[template].render(values, url=self._url)


def _values(snapshot: Snapshot, phone: str, board: bool = False) -> dict[str, object]:
    sight, room, me = snapshot.sight, snapshot.room, snapshot.here.get(phone)
    assert sight is not None
    own, last = sight.own[me], sight.last
    seat = room.seats[phone] if me is not None else None
    moved_on, heard, errands_done = (seat.moved_on, seat.heard, seat.errands_done) if seat else (0, 0, 0)
    result = last if last and me in last.view.seats and last.mark > moved_on else None
    words = ScreenWords(own.view, sight, board)
    phones = [Phoned(player, room.seats[other].since) for other, player in snapshot.here.items()]
    telling = Telling(sight, words.voice, [*map(Phoned._make, room.given_up), *phones])
    reader = Onlooker(me, own.speaks_for, heard, errands_done, moved_on, result.mark if result else None)
    return {
        "sight": sight,
        "question": question_of(sight.seen),
        "names": sight.roster.names,
        "named": lambda players: [(player, sight.roster.name(player)) for player in players],
        "view": own.view,
        "phase": own.view.phase,
        "may": own.view.phase.may,
        "me": me,
        "mine": own.speaks_for,
        "overdue": own.overdue,
        "so_far": own.so_far,
        "last_tap": own.last_tap,
        "words": words,
        "telling": telling,
        "result": result,
        "has_begun": result and next_hand_has_begun(own.view.open, room, snapshot.here, phone, result.mark),
        "notices": _board_notice(snapshot, telling, reader) if board else _notices(snapshot, telling, reader),
        "errands": telling.errands(reader) if seat else [],
        "room": room,
        "asking": room.asks.get(phone),
        "unseated": room.unseated.get(phone),
        "cash": snapshot.cash,
        "new_record": broken_line(snapshot.broken),
    }


def _logged(snapshot: Snapshot) -> list[Notice]:
    return [Notice(line.at, line.hand, [Said(line.sentence)]) for line in snapshot.room.logged]


def _notices(snapshot: Snapshot, telling: Telling, reader: Onlooker) -> list[Notice]:
    """The night's notices and the room's own, in their order."""
    if reader.player is None:
        return []
    lately = telling.sight.hand.number - 1
    logged = [one for one in _logged(snapshot) if one.at > reader.heard and one.hand >= lately]
    return sorted([*telling.notices(reader), *logged], key=lambda notice: notice.at)


def _board_notice(snapshot: Snapshot, telling: Telling, reader: Onlooker) -> list[Notice]:
    """The board's one notice.

    Nobody taps a television, so it shows only the very last thing that happened, and that in short.
    """
    done, logged = telling.sight.news[-1], _logged(snapshot)[-1:]
    if logged and logged[0].at > done.at:
        return logged
    if notice := telling.notice(done, reader):
        lines = [one for place, one in enumerate(notice.lines) if not place or one.role != "news"]
        return [notice._replace(lines=lines)]
    return []


def _for_a_sheet(
    name: str, asked: Mapping[str, str], night: Night, sight: Sight, cash: Cash | None
) -> dict[str, object]:
    """The values that only this sheet needs."""
    ledger = night.read()
    hand = read_whole(asked["hand"], "A hand") if "hand" in asked else None
    match name:
        case "history":
            return {"history": history_of(ledger, sight.news)}
        case "fix" | "recount":
            return {"form": hand_form(ledger, hand)}
        case "claim":
            form = hand_form(ledger, hand)
            if figure := next((one for one in form.figures if one.key == f"pot:{asked.get('pot')}"), None):
                return {"form": form, "figure": figure}
            raise Refusal("That pot cannot be claimed.", "Look again.")
        case "count":
            figures = as_they_lie(night) if sight.own[None].view.phase.may.count_chips else {}
            return {"figures": [_to_count(one, chips, asked) for one, chips in figures.items()]}
        case "payments":
            return {"cash": cash or cash_of(ledger, night.path)}
        case "message":
            return {"message": night_message(summarize(ledger, night.path))}
        case "season-message":
            club = StoredClub()
            return {"message": season_message(season_report(club), club)}
    return {"in_already": _in_already(name, sight)}


def _the_season(own_name: str) -> dict[str, object]:
    """The values of the season's sheet, for the phone whose player has that name tonight."""
    report = season_report(StoredClub())
    person = report.season.people.person(own_name)
    own = next((one for one in report.standings if one.name == person), None)
    return {
        "report": report,
        "own": own,
        "own_records": list(own_lines(own_records(report.season, own))) if own else [],
        "club_records": records_shown(report),
        "footnotes": list(notes(report)),
        "season_total": partial(total_of, report.season),
    }


def _to_count(account: PlayerId | Pot, expected: int, asked: Mapping[str, str]) -> tuple[object, ...]:
    """A row of the count: the stack or pot, its field's name, the figure filled in, and the right one."""
    key = account.code if isinstance(account, Pot) else str(account)
    return account, key, asked.get(key, expected), expected


def _in_already(sheet: str, sight: Sight) -> list[Done]:
    """What stands of the kind that the sheet enters: from this hand, and but for bets from the last."""
    first_hand = sight.hand.number if sheet == "bet" else sight.hand.number - 1
    lately = (done for done in sight.news if done.how == "entered" and done.hand >= first_hand)
    alike = (done for done in lately if done.items[0].kind in _ALIKE.get(sheet, ()))
    return [done for done in alike if done.items[0].number in sight.standing]
