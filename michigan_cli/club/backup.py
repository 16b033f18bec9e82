"""Writing the whole club to one archive."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from michigan_cli.club.club import StoredClub
from michigan_cli.club.results import result_of
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import StartNight
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import private_records
from michigan_cli.night.stored import OnWait, ledger_of, read_data
from michigan_cli.store.archive import Archive, Listed, write_archive
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.store.user_files import writing


@dataclass
class Backup:
    nights: list[Listed] = field(default_factory=list)
    payments: int = 0
    presets: int = 0
    hands_left_out: list[tuple[str, int]] = field(
        default_factory=list
    )  # unfinished, so their cards are private
    kept: Path | None = None  # the file that was there


def export_all(path: Path, on_wait: OnWait = None) -> Backup:
    shelf, backup = Shelf.of_nights(), Backup()
    if not (shelf.paths() or saved_rules() or StoredClub().notes):
        raise Refusal("There is no night to export.", "Start one.", StartNight())
    # Under the lock, nights and payments are of one moment.
    with shelf.locked(on_wait):
        club, presets = StoredClub(), saved_rules()
        for damaged, refusal in club.unreadable.items():
            cause = f"The backup would lack the night {printable(damaged.stem)}. {refusal.cause}"
            raise Refusal(cause, "Put a copy of that night back, or delete it. Then export again.")
        backup.payments, backup.presets = len(club.book.standing), len(presets)
        with writing(path) as output:
            write_archive(output.file, _nights(club, shelf.current(), backup), club.notes.values(), presets)
            output.is_whole = not _holds_more(path, club)
    backup.kept = output.kept
    return backup


def _nights(
    club: StoredClub, current: Path | None, backup: Backup
) -> Iterator[tuple[Listed, dict[str, bytes]]]:
    current_id = club.files[current].id if current in club.files and current else None
    for path, night in club.files.items():
        if night is not club.by_id[night.id]:
            continue
        database = NightDatabase(path)
        ledger = ledger_of(database)
        stem = f"nights/{printable(path.stem)}".replace("\\", "-")
        files = {f"{stem}.txt": (text := club.export(ledger, night).encode())}
        if not _reads_back(text, ledger):
            # An earlier release took something that a file is now refused for.
            files[f"{stem}.json"] = database.contents
        elif private_records(ledger.state):
            backup.hands_left_out.append((night.name, ledger.state.hand.number))
        backup.nights.append(Listed(list(files)[-1], night.name, night.origin, night.id == current_id))
        yield backup.nights[-1], files


def _reads_back(text: bytes, ledger: Ledger) -> bool:
    again = read_data(text, "").ledger
    return again is not None and result_of(again).shares == result_of(ledger).shares


def _holds_more(path: Path, club: StoredClub) -> bool:
    """Whether an archive that is there already is the only backup of a night, a version or a payment."""
    if path.is_file():
        with suppress(Refusal):
            nights, notes, _ = Archive(path).contents
            origins = (night.origin for night in nights if night.origin)
            here = {night.id: night.origin.version for night in club.nights}
            newer = any(one.id not in here or one.version > here[one.id] for one in origins)
            return newer or any(note.id not in club.notes for note in notes)
    return False
