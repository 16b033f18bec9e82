"""Acts: commands that change whole files, such as `delete` and `import`, kept for `undo`.

An act is a list of moves. A file that it writes counts as moved in from the folder `undo`, and what was there
before as moved out to it. So an undo makes the moves backwards, a redo makes them again, and neither destroys
anything.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.payments import Note
from michigan_cli.game.requests import Show
from michigan_cli.game.text import printable
from michigan_cli.store.cash_book import add_notes, book_path, note_document, read_notes, remove_notes
from michigan_cli.store.clock import now
from michigan_cli.store.database import read_list, write_list
from michigan_cli.store.disk import Batch, Store, is_there, read_if_there
from michigan_cli.store.documents import stored_moment
from michigan_cli.store.home import home
from michigan_cli.store.shelf import Shelf

MOST_KEPT = 100
FileMove = tuple[str, str]  # from and to, within the data folder


class Act(NamedTuple):
    """What one command did to the data folder."""

    at: int
    words: str  # the command, as an answer names it
    moves: Sequence[FileMove]
    notes: Sequence[Note]  # that it added to the cash book
    undone_at: int = 0

    @property
    def written(self) -> set[Path]:
        """The files that it wrote, as against those that it only moved."""
        return {home() / target for source, target in self.moves if (home() / source).parent == _folder()}


def _folder() -> Path:
    return home() / "undo"


def _within(path: Path) -> str:
    return path.relative_to(home()).as_posix()


def _stored_path(text: str) -> str:
    if PurePosixPath(text).is_absolute() or ".." in PurePosixPath(text).parts or "\\" in text:
        raise ValueError("not in the data folder")
    return text


def _read(documents: Iterable[Mapping[str, Any]]) -> list[Act]:
    return [
        Act(
            stored_moment(one["at"]),
            printable(one["words"]),
            [(_stored_path(source), _stored_path(target)) for source, target in one["moves"]],
            read_notes(one["notes"]),
            stored_moment(one["undone_at"]),
        )
        for one in documents
    ]


def stored_acts() -> list[Act]:
    """The acts kept, oldest first. They are no record of the game, so a damaged list is begun afresh."""
    with suppress(Refusal):
        return read_list(_folder() / "acts.json", _read)
    return []


def _write(acts: Sequence[Act], store: Store) -> None:
    documents = (act._asdict() | {"notes": list(map(note_document, act.notes))} for act in acts[-MOST_KEPT:])
    write_list(_folder() / "acts.json", documents, store)


class Changes:
    """What a command is about to do to the data folder. It is a `Store`, which also moves files."""

    def __init__(self, words: str) -> None:
        self.words = words
        self.notes: list[Note] = []  # to go when the command is taken back
        self.is_an_act = True  # off for a command that turns out to be no more than the start of a night
        # Each file, with its new bytes or its new place, and the file whose permissions it takes.
        self._steps: list[tuple[Path, bytes | Path, Path | None]] = []

    def __call__(self, path: Path, data: bytes, like: Path | None) -> None:
        self._steps.append((path, data, like))

    def move(self, source: Path, target: Path) -> None:
        self._steps.append((source, target, None))

    def remove(self, path: Path) -> None:
        """Takes a file away, into the folder `undo`."""
        self.move(path, _folder() / f"{now()}.{len(self._steps)}.before")

    def carry_out(self) -> None:
        with Batch() as batch:
            if self._steps and self.is_an_act:
                self._keep_act(batch)
            for path, change, like in self._steps:
                if isinstance(change, Path):
                    batch.move(path, change)
                else:
                    batch(path, change, like)

    def _keep_act(self, batch: Batch) -> None:
        """Stores the act. It goes in first, so that what a kill has cut short can be taken back too."""
        earlier, chosen = stored_acts(), Shelf.of_nights().chosen_at()
        at, moves = now(max([chosen, *(act.at for act in earlier)])), []
        for number, (path, change, _) in enumerate(self._steps):
            if isinstance(change, Path):
                moves.append((_within(path), _within(change)))
            elif path != book_path():
                before, after = (_folder() / f"{at}.{number}.{when}" for when in ("before", "after"))
                if (data := read_if_there(path)) is not None:
                    batch(before, data, None)
                    moves.append((_within(path), _within(before)))
                moves.append((_within(after), _within(path)))
        _write([*earlier, Act(at, self.words, moves, self.notes)], batch)


@contextmanager
def undoable(words: str) -> Iterator[Changes]:
    """Collects a command's changes to files as one act.

    The changes are made as the block ends, like those of a `Batch`. The caller holds the lock.
    """
    yield (changes := Changes(words))
    changes.carry_out()


def mark_act(act: Act, stands: bool) -> None:
    """Takes an act back, or does it again.

    After a kill the moves that are left are made. The lock is held.
    """
    moves = act.moves if stands else [(target, source) for source, target in reversed(act.moves)]
    possible = list(_possible((home() / source, home() / target) for source, target in moves))
    marked = act._replace(undone_at=0 if stands else now(act.at))
    with Batch() as batch:
        if stands:
            add_notes(act.notes, batch)
        for source, target in possible:
            batch.move(source, target)
        if not stands:
            remove_notes([note.id for note in act.notes], batch)
        _write([marked if one.at == act.at else one for one in stored_acts()], batch)


def _possible(moves: Iterable[tuple[Path, Path]]) -> Iterator[tuple[Path, Path]]:
    """The moves that have a file to move, and would put it in no other's place."""
    taken: dict[Path, bool] = {}
    for source, target in moves:
        if not taken.get(source, is_there(source)):
            continue
        if not taken.get(target, is_there(target)):
            taken[source], taken[target] = False, True
            yield source, target
        elif _folder() not in (source.parent, target.parent):
            cause = f"Another file has taken the place of {printable(target.name)}, so nothing was changed."
            raise Refusal(cause, "Use delete or restore instead. To see the nights.", Show("nights"))
