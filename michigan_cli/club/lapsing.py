"""A night that nobody ended is over by itself, once nobody has played in it for 18 hours.

A trial must not become a debt in that way. So when `new` takes the place of a night sooner, a note in the
cash book keeps that night out. Earlier releases left no such note, so of their nights only the one that is
still current can be over, and a note then keeps it in. Either note holds until the night is played in again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from michigan_cli.club.results import NightResult
from michigan_cli.game.ids import id_at, moment_of
from michigan_cli.game.limits import LONGEST_PAUSE
from michigan_cli.game.payments import LeftOpen, Note
from michigan_cli.store.clock import now
from michigan_cli.store.shelf import Shelf


class Lapses:
    """Which of the nights that nobody has ended are over, by these notes and the clock."""

    def __init__(self, notes: Iterable[Note], nights: Iterable[NightResult]) -> None:
        self._played_for = {night.carried_from for night in nights if night.hands}
        self._notes: defaultdict[str, list[LeftOpen]] = defaultdict(list)
        for note in notes:
            if isinstance(note, LeftOpen):
                self._notes[note.night].append(note)

    def may_lapse(self, night: NightResult) -> bool:
        """Whether it is over, or will be, if nobody plays on in it."""
        played = night.origin.played
        holding = [note for note in self._notes.get(night.id, ()) if moment_of(note.id) > played]
        if holding:
            return all(note.is_over for note in holding)
        return night.origin.may_lapse and bool(played)

    def marked(self, night: NightResult) -> NightResult:
        """The night with `lapsed` set, if it has lapsed."""
        if night.ended or not night.was_played:
            return night
        # Play cannot go on once a later night has had its pots, even if it was opened again.
        is_over = night.id in self._played_for or (is_paused(night) and self.may_lapse(night))
        return night._replace(lapsed=True) if is_over else night


def is_paused(night: NightResult) -> bool:
    return now() - night.origin.played > LONGEST_PAUSE


def left_by_an_earlier_release(nights: Mapping[Path, NightResult]) -> Iterator[LeftOpen]:
    """The note for such a night, if it has been current ever since its last play, and that is long ago."""
    unfinished = {path: one for path, one in nights.items() if not (one.ended or one.origin.may_lapse)}
    shelf = Shelf.of_nights()
    if unfinished and (path := shelf.current()) in unfinished and unfinished[path].was_played:
        night = unfinished[path]
        played = night.origin.played or path.stat().st_mtime_ns // 1000  # formats 1 and 2 kept no times
        if shelf.chosen_at() <= played < now() - LONGEST_PAUSE:
            yield LeftOpen(id_at(played + LONGEST_PAUSE, night.id), night.id, is_over=True)
