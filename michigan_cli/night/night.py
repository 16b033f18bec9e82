"""A stored night, as every front end uses it: lock, replay, check, let the program move, append."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId, computer_name
from michigan_cli.game.requests import Enter, Request, Show
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.ledger import HOST, Ledger, Sender, change_of
from michigan_cli.ledger.position import position
from michigan_cli.night.entering import carry_out
from michigan_cli.night.outcome import outcome_of
from michigan_cli.night.phase import Phase, phase_of
from michigan_cli.night.stored import OnWait, ledger_of
from michigan_cli.night.views import SeatView, seat_view
from michigan_cli.store.clock import fresh_seed, now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.shelf import Shelf

LEFT_OVER_HOURS = 18
_LEFT_OVER = LEFT_OVER_HOURS * 3600 * 10**6


class LeftOver(Refusal):
    """The current night is most likely last week's."""


class Night:
    """It replays again only after another writer. One thread at a time may use it and its ledger."""

    def __init__(
        self,
        path: Path,
        on_wait: OnWait = None,
        upgrade: Callable[[], None] | None = None,
        by_name: bool = False,
    ) -> None:
        """`upgrade` is called, under the lock, before a night of an earlier format is first written to."""
        self.upgrade = upgrade
        self.by_name = by_name  # it was asked for, so it is meant however old it is
        self._database = NightDatabase(path)
        self._ledger: Ledger | None = None
        self._on_wait = on_wait
        self._has_lock = False

    @property
    def path(self) -> Path:
        """It changes when the night is renamed."""
        return self._database.path

    def read(self) -> Ledger:
        """The night as it is stored now."""
        ledger, self._ledger = self._ledger, None
        if self._database.refresh() or ledger is None:
            ledger = ledger_of(self._database)
        self._ledger = ledger
        return ledger

    @contextmanager
    def locked(self) -> Iterator[Ledger]:
        """For making a request from the night as it is, with no other writer in between."""
        if self._has_lock:
            yield self.read()
            return
        with Shelf(self.path.parent).locked(self._on_wait):
            self._has_lock = True
            try:
                yield self.read()
            finally:
                self._has_lock = False

    def submit(
        self, request: Request, answers: str | None = None, sender: Sender = HOST, settle_itself: bool = False
    ) -> Outcome:
        """`answers` is the id of the question that was asked, without the lock."""
        with self.locked() as ledger:
            if sender.token in ledger.journal.tokens:
                return _outcome_then(ledger, sender.token)
            check_still_asked(ledger, answers)
            if _would_play_on(request):
                self.check_is_tonight()
            stored, name = len(ledger.journal.steps), ledger.state.new.name
            last = max(ledger.journal.steps[-1].at, ledger.journal.new.origin.version.touched)
            sender = sender._replace(at=now(last), seed=fresh_seed())
            # Until the steps are stored, the ledger in memory is ahead of the file.
            self._ledger = None
            try:
                outcome = carry_out(ledger, request, sender, settle_itself)
                self._store(ledger, stored, renamed=ledger.state.new.name != name or _names_it(request))
            except Exception:
                self._ledger = ledger if len(ledger.journal.steps) == stored else None
                raise
            self._ledger = ledger
        return outcome

    def phase(self) -> Phase:
        return phase_of(self.read())

    def view(self, viewer: PlayerId | None = None) -> SeatView:
        return seat_view(self.read(), viewer)

    def check_is_tonight(self) -> None:
        """Refuses a night that was neither played in nor made current for most of a day."""
        ledger, shelf = self.read(), Shelf(self.path.parent)
        if self.by_name or ledger.state.end:
            return
        played = next(record.at for record in reversed(ledger.journal.records) if _is_play(record))
        if self._database.is_old:
            played = self.path.stat().st_mtime_ns // 1000
        if (
            now() - played > _LEFT_OVER
            and now() - shelf.chosen_at() * (shelf.current() == self.path) > _LEFT_OVER
        ):
            name = shelf.label(self.path, ledger.state.new.name)
            raise LeftOver(
                f"Nobody has played in {name} for over {LEFT_OVER_HOURS} hours, so nothing was entered.",
                "For a new night with the same table, type new --again. To play on in that one.",
                r.UseNight(name),
            )

    def try_out(self, request: Request) -> Outcome:
        """What submitting it would do or refuse. It changes nothing."""
        ledger = self.read()
        steps, self._ledger = len(ledger.journal.steps), None
        try:
            return carry_out(ledger, request)
        finally:
            ledger.forget_after(steps)
            self._ledger = ledger

    def _store(self, ledger: Ledger, stored: int, renamed: bool) -> None:
        shelf, name = Shelf(self.path.parent), ledger.state.new.name
        if renamed:
            shelf.check_free(name, self.path)
        if steps := ledger.journal.steps[stored:]:
            if self._database.is_old and self.upgrade:
                self.upgrade()
            self._database.append(steps)
        if renamed:
            self._database = NightDatabase(shelf.move(self.path, name))


def check_still_asked(ledger: Ledger, question: str | None) -> None:
    if question not in (None, phase_of(ledger).id):
        raise Stale(
            "The table has moved on since that was asked, so nothing was entered.",
            "See where things stand.",
            Show("status"),
        )


def _outcome_then(ledger: Ledger, token: str) -> Outcome:
    steps, start = ledger.journal.steps, ledger.journal.tokens[token]
    own = list(takewhile(lambda step: not isinstance(step, e.Redo) and step.token == token, steps[start:]))
    then = Ledger(steps[:start])
    before, first_new = position(then), then.journal.next_number
    changed = sorted({number for step in own for number in then.journal.append(step)})
    then = Ledger(then.journal.steps)
    return outcome_of(then, change_of(then, changed, first_new), before)._replace(repeated=True)


def _would_play_on(request: Request) -> bool:
    if isinstance(request, r.Enter):
        return request.hand is None and any(map(_plays_on, request.entries))
    return isinstance(request, r.Advance | r.CloseAuction) or (
        isinstance(request, r.Auction) and not request.hand
    )


def _plays_on(entry: e.Entry) -> bool:
    """Not a correction, nor what closes a night."""
    takes_chips = isinstance(entry, e.Rebuy) and entry.chips > 0
    return takes_chips or isinstance(
        entry, e.HandEntry | e.HoldsSoFar | e.TableEntry | e.Misdeal | e.Handover | e.Fine
    )


def _is_play(record: e.Record) -> bool:
    return record.number == 1 or (_plays_on(record.entry) and not record.correction)


def _names_it(request: Request) -> bool:
    """Even with the name that it has: a kill may have come before its file was moved."""
    entries = request.entries if isinstance(request, r.Enter) else ()
    return any(isinstance(entry, e.SetFacts) and entry.name for entry in entries)


FEW_SEATS = 2
FILLED_TO = 4


def computers_wanted(taken: int, seats: int | None) -> int:
    usual = FILLED_TO if taken <= FEW_SEATS else 0
    return max((seats or usual) - taken, 0)


def set_dealing(night: Night, program_deals: bool, seats: int | None = None) -> list[str]:
    """Returns the computers that sat down. Asking for what holds already changes nothing.

    Computers fill the table up to `seats`. By default they join only a small table that has yet to play.
    """
    with night.locked() as ledger:
        state, entries = ledger.state, list[e.Entry]()
        if program_deals != state.new.program_deals:
            entries.append(e.SetFacts(program_deals=program_deals))
        fills = seats is not None or (program_deals and entries and not state.settled)
        taken, names = len(state.table_for(state.hand.number + 1).seats), list[str]()
        for _ in range(computers_wanted(taken, seats) if fills else 0):
            names.append(computer_name([*state.roster.names.values(), *names]))
            # A newcomer's id follows from the number of their entry.
            entries.append(e.Join(PlayerId(ledger.fresh_id + len(entries)), names[-1], state.new.level))
        if entries:
            check_not_ended(state)
            night.submit(Enter(tuple(entries)))
    return names
