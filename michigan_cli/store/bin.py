"""Deleted nights. Nothing here is ever destroyed."""

from pathlib import Path
from typing import NamedTuple

from michigan_cli.game.text import fold, printable
from michigan_cli.store.disk import Store, cannot_write, make_folder, move_file, read_if_there
from michigan_cli.store.home import home
from michigan_cli.store.shelf import Shelf, file_stem


class Deleted(NamedTuple):
    path: Path
    stem: str  # of the file that it was
    number: int  # later ones are higher


def bin_shelf() -> Shelf:
    return Shelf(home() / "deleted")


def deleted_nights() -> list[Deleted]:
    """The last deleted first. Each is kept as STEM.NUMBER.json, so that two of one name can both be."""
    found = []
    for path in bin_shelf().paths():
        stem, _, number = path.stem.rpartition(".")
        numbered = stem and number.isascii() and number.isdigit()
        found.append(Deleted(path, stem, int(number)) if numbered else Deleted(path, path.stem, 0))
    return sorted(found, key=lambda night: -night.number)


def find_deleted(name: str) -> Deleted | None:
    """The last deleted of that name, or an earlier one by its file's name."""
    stems = (file_stem(name), fold(name))
    nights = deleted_nights()
    by_name = (night for night in nights if fold(night.stem) in stems)
    by_file = (night for night in nights if fold(night.path.stem) == fold(name))
    return next(by_name, None) or next(by_file, None)


def deleted_label(night: Deleted, name: str, is_last: bool) -> str:
    """What `find_deleted` finds it by."""
    if not is_last:
        return printable(night.path.stem)
    return name if file_stem(name) == night.stem else printable(night.stem)


def _place_for(path: Path) -> Path:
    number = max((night.number for night in deleted_nights()), default=0) + 1
    return bin_shelf().folder / f"{path.stem}.{number}.json"


def move_to_bin(path: Path) -> None:
    """One rename, so a kill leaves it here or there. The caller holds the lock."""
    move_file(path, _place_for(path))


def copy_to_bin(path: Path, store: Store) -> None:
    """Before the night is replaced. If a killed run has made the copy already, that one will do."""
    data, last = read_if_there(path), find_deleted(path.stem)
    if data is None or (last and read_if_there(last.path) == data):
        return
    try:
        make_folder(bin_shelf().folder)
    except OSError as error:
        raise cannot_write(bin_shelf().folder, error) from None
    store(_place_for(path), data, path)
