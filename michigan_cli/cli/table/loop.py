"""The table: it reads line after line, and takes each for a command, an answer, a short form or talk.

No lock is held while it waits, and each line meets the night as it is stored.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from michigan_cli.cli.commands.entering import enter, run_entry
from michigan_cli.cli.commands.room import (
    close_room,
    night_on_the_phones,
    phones_asking,
    room_is_open,
    room_news,
    take_phones_along,
)
from michigan_cli.cli.drawing.canvas import draw_terms
from michigan_cli.cli.questions import Interview, read_bid
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.hiding import HELPING, LEAVING, Hiding, Redraw, TableKeyboard
from michigan_cli.cli.table.screen import Log, Screen
from michigan_cli.cli.table.talk import TypedLine
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import Cards, each, grouped, spelled_cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import fitting_pots
from michigan_cli.game.text import one_line
from michigan_cli.night.night import Night
from michigan_cli.night.seen import check_still_so
from michigan_cli.night.views import Happening, SeatView, last_happening
from michigan_cli.notation.read_request import is_card_fix
from michigan_cli.notation.vocabulary import COMMANDS, Line
from michigan_cli.notation.words import split_line
from michigan_cli.store import clock
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import table as words
from michigan_cli.wording.answers import all_said
from michigan_cli.wording.voice import Said, Voice

_CHANGE_NIGHT = ("new", "use", "import", "restore")
_ANSWERING = ("stake", "holds", "keep", "swap", "auction", "lead", "settle")  # a question, in full words
_TAKE_ENTER = ("deal", "program", "settle")
_YES, _PASSES = ("", "y", "yes"), ("", "p", "pass", "n", "no")
_WIDOW: dict[str, e.Entry] = {"keep": e.Keep(), "swap": e.Swap(), "auction": e.Offer()}
_NOTHING_ENTERED = "Nothing was entered. To stop, type quit or press Ctrl-D."


class _Quit(BaseException):
    """Leaves the table. Not an Exception, so that it passes the handler that keeps the prompt open."""


def check_not_sitting(session: Session) -> None:
    if session.at_table:
        raise Refusal("You are at a table already.", "To get up first, type quit.")


def sit(
    session: Session,
    night: Night | None,
    welcome: Iterable[Said],
    viewer: PlayerId | None = None,
    room: Sequence[str] = (),
    opens_room: bool = False,
) -> None:
    """Keeps the prompt open for a night, until the table is left.

    `room` has the options for a room beside this table.
    """
    plain = session.keyboard
    session.at_table, session.pinned, session.viewer = True, night, viewer
    session.sat_down_at = clock.now()
    try:
        with _fittings(session) as (keyboard, screen), suppress(_Quit):
            session.keyboard = keyboard
            session.tell(welcome)
            table = _Table(session, keyboard, screen, room)
            table.begin(opens_room)
            while True:
                table.refused = bool(session.attempt(table.take_a_line))
    finally:
        close_room(session)
        session.keyboard, session.at_table, session.stored = plain, False, False


@contextmanager
def _fittings(session: Session) -> Iterator[tuple[TableKeyboard, Log]]:
    if not session.keyboard.on_terminal or session.err.console.is_dumb_terminal:
        yield TableKeyboard(session), Log(session)
        return
    with ExitStack() as stack:
        # Only a terminal needs prompt_toolkit, which is slow to load.
        from michigan_cli.cli.table.prompt import PromptKeyboard, no_echo

        stack.enter_context(no_echo())
        keyboard, screen = PromptKeyboard(session), Log(session)
        if sys.stdout.isatty():
            screen = Screen(session, keyboard.clear)
            keyboard.before_runs = screen.make_room
            stack.callback(screen.stop)
        yield keyboard, screen


class _Table:
    def __init__(self, session: Session, keyboard: TableKeyboard, screen: Log, room: Sequence[str]) -> None:
        self.session, self.keyboard, self.screen, self._room = session, keyboard, screen, room
        self._news: list[str] = []  # from the room
        self.refused = False  # the last line was
        self._has_entered = True  # the last line did, if there was one
        self._readable = True
        self._kept: dict[tuple[str, PlayerId], Cards] = {}  # hands with another's card, by phase and player
        self._night = session.pinned  # as of the last line
        self._current = Shelf.of_nights().current()

    def begin(self, opens_room: bool) -> None:
        session = self.session
        if session.keyboard.on_terminal and session.pinned and _is_done_with(session.pinned):
            if opens_room:
                self.open_room()  # first, so that the phones offer the next night too
            session.attempt(self._offer_next_night)
        else:
            session.attempt(self._sit_down)
            if opens_room:
                self.open_room()

    def _offer_next_night(self) -> None:
        from michigan_cli.cli.commands.next_night import offer_next_night

        session, night = self.session, self.session.night(None)
        chosen = offer_next_night(session, night, room_is_open(session))
        if chosen not in (None, night):
            if room_is_open(session):
                session.run(["room"])  # for its code, which the answer has pushed up
        elif not self._night_elsewhere():
            self._sit_down()

    def _sit_down(self) -> None:
        view = self._look()
        if view is None or view.ended:
            return
        if _is_done_with(self.session.night(None)):
            self.session.tell([words.left_over()])
        elif view.phase.what == "deal" and view.viewer is not None:
            self._hear(view, "")
        elif not view.open:
            self.session.tell(all_said(view.coming, Voice(view.cast)))
        else:
            self.session.tell(map(Said, words.runs_so_far(view)))

    def open_room(self, options: Sequence[str] = ()) -> None:
        self.session.check_not_practice()
        is_opening = not any(word.lower().startswith("--free") for word in options)
        self.session.run(["room", *(self._room if is_opening else ()), *options])
        if is_opening:
            self.screen.leave_as_printed()  # the code must stay until it is scanned

    def _night_elsewhere(self) -> Path | None:
        """The night that the phones have gone on to, or with no room here one after this finished one."""
        session, night = self.session, self.session.pinned
        if room_is_open(session):
            path = night_on_the_phones(session)
        else:
            path = Shelf.of_nights().current()
            if path == self._current or (night and not _is_done_with(night)):
                return None
        own_path = night.path if night else None
        return path if path and path.exists() and path != own_path else None

    def _keep_to_one_night(self) -> bool:
        """Takes the table and the phones to another night together. Returns whether the table followed."""
        session = self.session
        if session.pinned is not self._night:
            take_phones_along(session)
        elif path := self._night_elsewhere():
            session.follow(path)
            self.screen.start_answer()
            session.tell(words.gone_on_to(session.night(None).view()))
            self._night = session.pinned
            return True
        self._night, self._current = session.pinned, Shelf.of_nights().current()
        return False

    def take_a_line(self) -> None:
        self._keep_to_one_night()
        self._has_news()
        asking = phones_asking(self.session) if isinstance(self.screen, Screen) else []
        while self._news:
            if (news := self._news.pop(0)) not in asking:  # those stay above the prompt
                self.session.warn(news)
        session, keyboard, stamp, view = self.session, self.keyboard, self._stamp(), self._look()
        # After an undo it is asked, or there would be no going back past it.
        if view and view.legal.bit_count() == 1 and not (self.refused or self._last_entry().undone):
            session.tell([words.forced_lead(view)])
            return self._enter(view, r.enter(e.Lead(view.phase.seats[0], each(view.legal)[0])))
        kept = self._kept.get((view.phase.id, view.phase.seats[0]), 0) if view and view.phase.seats else 0
        if (
            view
            and kept
            and not self.refused
            and not self._interview().hand.clashes(view.phase.seats[0], kept)
        ):
            return self._hear(view, grouped(kept))  # the slip was in the other hand, and is put right
        asked = words.question(view, kept) if view and view.phase.by_cards else words.Question("")
        # The answers to pasted lines are shown together, or an error among them would flash by.
        in_a_paste = keyboard.has_more
        if not in_a_paste:
            self.screen.show(view, self._tip(view, asked) if view else "", asked.prompt, asking)
        try:
            self.screen.start_answer(keep_last=in_a_paste)
            prompt = asked.prompt or "michigan>" * keyboard.on_terminal
            typed = keyboard.read_command(
                prompt, lambda: bool(self._has_news() or self._stamp() != stamp or self._night_elsewhere())
            )
        except Redraw:
            return self._redrawn(stamp, view)
        except KeyboardInterrupt:
            keyboard.forget_runs()
            return session.remark(_NOTHING_ENTERED)
        if typed is None or keyboard.rule.command(typed) in LEAVING:
            raise _Quit
        if self._keep_to_one_night():
            if isinstance(self.screen, Screen) or (view and view.phase.by_cards):
                return session.warn("That line was begun in the night before, so it was not entered.")
            view = self._look()
        if not (typed or (view and asked.prompt and (view.phase.what in _TAKE_ENTER or view.phase.bidding))):
            # A late Enter, meant to hurry a run, must not wipe it.
            return None if in_a_paste else self.screen.bring_back(if_room=True)
        keyboard.forget_runs()
        if not typed.startswith("#"):
            follows_an_entry, self._has_entered = self._has_entered, False
            self._obey(view, typed, follows_an_entry)
            self._has_entered = bool(session.stored)
        return None

    def _look(self) -> SeatView | None:
        session, rule = self.session, Hiding(self.keyboard.rule.commands)
        self.keyboard.rule = rule
        if session.pinned is None:
            return None
        try:
            view = session.pinned.view(session.viewer)
        except Refusal as refusal:
            # A command that has just failed on the night has said so already.
            if self._readable and not self.refused and isinstance(self.screen, Screen):
                session.refuse(refusal)
            self._readable = False
            return None
        self._readable, self.keyboard.rule = True, rule._replace(view=view)
        # Only a table with real cards has something to check before it settles.
        session.settles_itself = view.program_deals or not self.keyboard.on_terminal
        return view

    def _has_news(self) -> bool:
        self._news += room_news(self.session)
        return bool(self._news)

    def _last_entry(self) -> Happening:
        return last_happening(self.session.night(None).read())

    def _tip(self, view: SeatView, asked: words.Question) -> str:
        if not asked.prompt:
            return words.next_forms(view)
        to_lay = words.lay_down(self.keyboard.runs_called, are_marked=not self.session.out.in_sentences)
        tips = (
            to_lay if self.keyboard.cards_to_lay else "",
            asked.tip if view.phase.what != "settle" or self.keyboard.on_terminal else "",
            words.USE_PHONES if view.phase.what == "holds" and self._may_offer_phones(view) else "",
            f"Type r to review hand {view.settled}." if _offers_review(view) else "",
        )
        return one_line(tips)

    def _may_offer_phones(self, view: SeatView) -> bool:
        return isinstance(self.screen, Screen) and not (view.by_cards or room_is_open(self.session))

    def _stamp(self) -> tuple[object, object]:
        """A value that changes with the night's file, the window, and who is asking for a seat."""
        night, file = self.session.pinned, None
        if not isinstance(self.screen, Screen):
            return None, None
        with suppress(OSError):
            if night:
                found = night.path.stat()
                file = found.st_ino, found.st_mtime_ns, found.st_size
        return file, (self.session.out.console.size, phones_asking(self.session))

    def _redrawn(self, stamp: tuple[object, object], was: SeatView | None) -> None:
        self.refused = False
        if self._stamp()[0] == stamp[0]:
            return self.screen.bring_back()
        self.keyboard.forget_runs()
        # A night that cannot be read is reported at the next look.
        with suppress(Refusal):
            now = self.session.night(None).view()
            self.session.tell(words.from_elsewhere(was, now, self._last_entry(), room_is_open(self.session)))
        return None

    # What a line is taken for

    def _obey(self, view: SeatView | None, typed: str, follows_an_entry: bool) -> None:
        rule, session = self.keyboard.rule, self.session
        line = TypedLine(session, typed, follows_an_entry)
        if view and (answer := self._about_a_kept_hand(view, typed)):
            return self._hear(view, answer)
        if command := rule.command(typed):
            rule.check(typed)
            if view and line.take_in_place_of(command):
                return None
            return self._run(view, command, line.words[1:])
        if view and typed.lower() == "r" and _offers_review(view):
            return session.run(["review"])
        if not (view and view.phase.by_cards):
            rule.check(typed)
            return line.take_or_refuse()
        name, _, change = typed.partition(" ")
        if (
            (view.by_cards or view.phase.cards_off)
            and is_card_fix(change)
            and view.roster.fitting(name, view.seats)
            and not spelled_cards(name)
        ):
            return run_entry(session, Line(COMMANDS["holds"], typed.split(), {}))
        if typed.lower() == "cancel":
            return session.remark(_NOTHING_ENTERED)
        # Until a hand is typed, the table may yet score its computers like anyone.
        takes_short_forms = view.phase.what == "holds" and not view.by_cards
        # `queen hearts` is the card that is asked for, even where a player is called Queen.
        is_cards = rule.has_cards(typed) or (view.phase.what == "holds" and bool(spelled_cards(typed)))
        if not is_cards and line.take_beside_cards(view.seen, takes_short_forms):
            return None
        if view.phase.what == "stake":
            rule.check(typed)
        return self._hear(view, typed)

    def _about_a_kept_hand(self, view: SeatView, typed: str) -> str:
        """Takes `?`, `holds ben ?` or `ben 3s=4s`, while Ben is asked to mend a hand that is not in yet."""
        phase, said = view.phase, typed.split()
        if phase.what != "holds" or not (
            self._kept.get((phase.id, phase.seats[0])) or phase.seats[0] in phase.cards_off
        ):
            return ""
        said = said[1:] if self.keyboard.rule.command(typed) == "holds" else said
        for cut in range(len(said)):
            name, rest = " ".join(said[:cut]), " ".join(said[cut:])
            is_theirs = not cut or view.roster.fitting(name.strip('"'), view.seats) == phase.seats[:1]
            if is_theirs and (rest == "?" or (cut and is_card_fix(said[cut]) and not spelled_cards(name))):
                return rest
        return ""

    def _run(self, view: SeatView | None, command: str, rest: list[str]) -> None:
        session = self.session
        if command in HELPING:
            return session.run(["help", *rest]) if rest else self._help(view)
        if command == "room":
            return self.open_room(rest)
        if command in _CHANGE_NIGHT:
            session.check_not_practice()
        if view and command == "status" and not rest and session.out.tape is not None:
            # The board is on the screen already.
            return session.tell(map(Said, words.status_details(view, self._last_entry())))
        if view and view.phase.by_cards:
            if command in _ANSWERING and not any(word.lower().startswith("--night") for word in rest):
                check_still_so(session.night(None).read(), view.seen)
            last = self._last_entry()
            if command == "settle" and not rest and last.kind is e.Settle and last.automatic and last.stands:
                return session.say(f"Hand {view.settled} is settled already.")
            if command in _WIDOW and not rest and view.phase.what == "widow":
                return self._hear(view, command)
            if command == "hint" and not rest and view.phase.what in ("lead", "widow", "bids"):
                rest = [view.roster.name(view.phase.seats[0])]
        return session.run([command, *rest])

    def _help(self, view: SeatView | None) -> None:
        session = self.session
        draw_terms(session.out, words.table_help(view), least=20)
        session.say("help --all lists every command, and help settle explains one. quit stops.")
        if view and view.phase.by_cards and session.out.tape is None and (tip := words.question(view).tip):
            session.say(tip, "bold")

    # Answers in a card-by-card hand. One is refused if the night has moved on since it was asked for.

    def _hear(self, view: SeatView, text: str) -> None:
        phase, night = view.phase, self.session.night(None)
        check_still_so(night.read(), view.seen)
        if phase.what in _TAKE_ENTER:
            if text.lower() not in _YES:
                raise Refusal("That is not a command.", "Press Enter to go on, or type help.")
            if phase.what == "deal":
                self.session.tell(all_said(view.coming, Voice(view.cast)))
            self._enter(view, r.enter(e.Settle(played=True)) if phase.what == "settle" else r.Advance())
        elif phase.what == "stake":
            self._enter(view, Line(COMMANDS["stake"], _stakes(view, text), {}))
        elif phase.what == "holds":
            interview, whose = self._interview(), (phase.id, phase.seats[0])
            interview.kept = self._kept.get(whose, 0)
            line = interview.hear_cards(phase.seats[0], text)
            self._kept = {whose: interview.kept}
            if line:
                self._enter(view, line)
        elif phase.what == "lead":
            self._enter(view, Line(COMMANDS["lead"], [view.roster.name(phase.seats[0]), text], {}))
        elif phase.bidding:
            self._enter(
                view, r.enter(e.Bid(phase.seats[0], 0 if text.lower() in _PASSES else read_bid(text)))
            )
        elif choice := next((entry for word, entry in _WIDOW.items() if word.startswith(text.lower())), None):
            self._enter(view, r.enter(choice))
        else:
            raise Refusal("That is not keep, swap or auction.", "Type k, s or a. For advice, type hint.")

    def _interview(self) -> Interview:
        return Interview(self.session, self.session.night(None), Line(COMMANDS["holds"], [], {}))

    def _enter(self, view: SeatView, what: Line | r.Request) -> None:
        enter(self.session, self.session.night(None), what, view.seen, guided=True)


def _is_done_with(night: Night) -> bool:
    with suppress(Refusal):
        return not night.by_name and night.next_is_due()
    return False


def _offers_review(view: SeatView) -> bool:
    """Whether the table offers a review, as `play` does between hands."""
    return view.viewer is not None and bool(view.settled) and not view.open


def _stakes(view: SeatView, text: str) -> list[str]:
    """An answer about free stakes, as the words of `stake`.

    Pots that are only named get a chip each, and one named alone gets all.
    """
    typed, due = split_line(text), view.rules.free_stake * len(view.phase.seats)
    named = [fitting_pots(word, view.rules.card_pots, lone_letter=not word.isdigit()) for word in typed]
    if not all(len(fitting) == 1 for fitting in named):
        return typed
    chips = Counter(fitting[0] for fitting in named)
    return [f"{pot.code}={count if typed[1:] else due}" for pot, count in chips.items()]
