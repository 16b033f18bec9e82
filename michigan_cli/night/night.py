"""A stored night, as every front end uses it: lock, replay, check, let the program move, append."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Stale
from michigan_cli.game.requests import Request, Show
from michigan_cli.ledger.ledger import HOST, Ledger, Sender, change_of
from michigan_cli.ledger.position import Outcome, position
from michigan_cli.night.entering import carry_out
from michigan_cli.night.questions import next_question
from michigan_cli.night.stored import OnWait, ledger_of
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.shelf import Shelf


class Night:
    """It replays again only after another writer. One thread at a time may use it and its ledger."""

    def __init__(self, path: Path, on_wait: OnWait = None) -> None:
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
            stored, name = len(ledger.journal.steps), ledger.books.new.name
            # Until the steps are stored, the ledger in memory is ahead of the file.
            self._ledger = None
            try:
                outcome = carry_out(ledger, request, sender, settle_itself)
                self._store(ledger, stored, renamed=ledger.books.new.name != name)
            except Exception:
                self._ledger = ledger if len(ledger.journal.steps) == stored else None
                raise
            self._ledger = ledger
        return outcome

    def try_out(self, request: Request) -> None:
        """Refuses what submitting it would refuse, and changes nothing."""
        ledger = self.read()
        steps, self._ledger = len(ledger.journal.steps), None
        carry_out(ledger, request)
        ledger.forget_after(steps)
        self._ledger = ledger

    def _store(self, ledger: Ledger, stored: int, renamed: bool) -> None:
        shelf, name = Shelf(self.path.parent), ledger.books.new.name
        if renamed:
            shelf.check_free(name, self.path)
        if steps := ledger.journal.steps[stored:]:
            self._database.append(steps)
        if renamed:
            self._database = NightDatabase(shelf.move(self.path, name))


def check_still_asked(ledger: Ledger, question: str | None) -> None:
    if question not in (None, next_question(ledger).id):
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
    return Outcome(then, change_of(then, changed, first_new), before, repeated=True)
