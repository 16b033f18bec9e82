"""A stored night, as every front end uses it: lock, replay, check, let the program move, append."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import LONGEST_PAUSE, LONGEST_PAUSE_HOURS
from michigan_cli.game.names import PlayerId, computer_name
from michigan_cli.game.requests import Enter, Request
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.ledger import HOST, Ledger, Sender
from michigan_cli.night.entering import carry_out
from michigan_cli.night.phase import Phase, phase_of
from michigan_cli.night.players import check_may_ask
from michigan_cli.night.seen import Seen, check_still_so
from michigan_cli.night.stored import OnWait, computers_wanted, ledger_of
from michigan_cli.night.views import SeatView, seat_view
from michigan_cli.store.clock import fresh_seed, now
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.shelf import Shelf


class LeftOver(Refusal):
    """The refusal to play in a current night that is most likely last week's."""


class Night:
    """A stored night. It replays only after another writer, and is for one thread at a time."""

    def __init__(
        self,
        path: Path,
        on_wait: OnWait = None,
        upgrade: Callable[[], None] | None = None,
        by_name: bool = False,
        check_pots: Callable[[Path], None] | None = None,
    ) -> None:
        """Opens the night in that file. The club has its say through two calls.

        `upgrade` comes before a night of an earlier format is first written to. `check_pots` comes before
        play for pots that another night may have had meanwhile, and may refuse it.
        """
        self.upgrade, self.check_pots = upgrade, check_pots
        self.by_name = by_name  # it was asked for, so it is meant however old it is
        self._database = NightDatabase(path)
        self._ledger: Ledger | None = None
        self._on_wait = on_wait

    @property
    def path(self) -> Path:
        """The night's file. It changes when the night is renamed."""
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
        """Holds the lock, for making a request from the night as it is, with no other writer in between."""
        with Shelf(self.path.parent).locked(self._on_wait):
            yield self.read()

    def submit(
        self,
        request: Request,
        seen: Seen | None = None,
        sender: Sender = HOST,
        settle_itself: bool = False,
        ask_first: Callable[[Ledger], None] | None = None,
    ) -> Outcome:
        """The one way into a stored night: all of the request, or nothing.

        `seen` is the night as whoever asks saw it, without the lock. `ask_first` gets a request that could
        go in, and may raise to have the person asked.
        """
        with self.locked() as ledger:
            if ledger.has_counted(sender.token):
                return Outcome([], ledger.state.cast)
            if seen:
                check_still_so(ledger, seen, request)
            if sender.by is not None:
                check_may_ask(ledger, request, sender.by)
            if _would_play_on(request):
                self.check_may_play_on()
            if ask_first:
                ask_first(ledger)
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

    def is_left_over(self, ledger: Ledger) -> bool:
        """Whether it was neither played in, ended nor made current for most of a day."""
        if self.by_name:
            return False
        journal, shelf = ledger.journal, Shelf(self.path.parent)
        used = journal.last_play
        if ledger.state.end:
            used = max(used, *(record.at for record in journal.records if record.entry is ledger.state.end))
        if not used and self._database.is_old:
            used = self.path.stat().st_mtime_ns // 1000
        if now() - used <= LONGEST_PAUSE:
            return False
        return shelf.current() != self.path or now() - shelf.chosen_at() > LONGEST_PAUSE

    def next_is_due(self) -> bool:
        """Whether it is time for the next night: this one has ended, or is left over."""
        ledger = self.read()
        return ledger.state.end is not None or self.is_left_over(ledger)

    def check_may_play_on(self) -> None:
        """Refuses play in last time's night, and for pots that another night has."""
        self._check_is_tonight(ledger := self.read())
        if self.check_pots and _may_have_lost_its_pots(ledger):
            self.check_pots(self.path)

    def _check_is_tonight(self, ledger: Ledger) -> None:
        if not self.is_left_over(ledger):
            return
        name = Shelf(self.path.parent).label(self.path, ledger.state.new.name)
        if ledger.state.end:
            cause = f"The night {name} has ended, so nothing was entered."
            raise LeftOver(cause, "For the next night.", r.StartNight(again=True))
        raise LeftOver(
            f"Nobody has played in {name} for over {LONGEST_PAUSE_HOURS} hours, so nothing was entered.",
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


def _would_play_on(request: Request) -> bool:
    if isinstance(request, r.Several):
        return _would_play_on(request.parts[-1])
    if isinstance(request, r.Enter):
        return any(map(e.plays_on, request.entries))
    return isinstance(request, r.Advance | r.CloseAuction | r.Auction)


def _may_have_lost_its_pots(ledger: Ledger) -> bool:
    """Whether it is over or has just been, or has yet to play for the pots that it began with."""
    journal, state = ledger.journal, ledger.state
    if state.end or (state.carried and not state.hand.open):
        return True
    is_reopened = isinstance(next(journal.plays(), None), e.Undo)
    return is_reopened or now() - journal.last_play > LONGEST_PAUSE


def _names_it(request: Request) -> bool:
    """Whether it names the night, even as it is named: a kill may have come before its file was moved."""
    return any(isinstance(entry, e.SetFacts) and entry.name for entry in r.entries_in(request))


def set_dealing(night: Night, program_deals: bool, seats: int | None = None) -> list[str]:
    """Has the program deal, or not, and returns the computers that sat down. What holds already stays.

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
