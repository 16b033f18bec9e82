"""Writing the whole club to one archive."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from michigan_cli.club.club import StoredClub, caught_up_club
from michigan_cli.club.copies import Lineage
from michigan_cli.club.renamings import Renamings
from michigan_cli.club.results import result_of
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import StartNight
from michigan_cli.game.text import printable
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import private_records
from michigan_cli.night.stored import OnWait, ledger_of, read_data
from michigan_cli.store.archive import Archive, Contents, Listed, write_archive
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
        club, presets = caught_up_club(has_lock=True), saved_rules()
        for damaged, refusal in club.unreadable.items():
            cause = f"The backup would lack the night {printable(damaged.stem)}. {refusal.cause}"
            raise Refusal(cause, "Put a copy of that night back, or delete it. Then export again.")
        backup.payments, backup.presets = len(club.book.standing), len(presets)
        with writing(path) as output:
            write_archive(output.file, _nights(club, shelf.current(), backup), club.notes.values(), presets)
            output.is_whole = not _holds_more(path, Contents(backup.nights, [*club.notes.values()], presets))
    backup.kept = output.kept
    return backup


def _nights(
    club: StoredClub, current: Path | None, backup: Backup
) -> Iterator[tuple[Listed, dict[str, bytes]]]:
    """The nights for a backup: those that count, and then any copy that has something of its own."""
    current_id = club.files[current].id if current in club.files and current else None
    heard = Renamings(club.notes.values()).standing
    counting = [path for path, night in club.files.items() if night is club.by_id[night.id]]
    for path in (*counting, *(club.path_of(copy.night) for copy in club.undecided)):
        night, database = club.files[path], NightDatabase(path)
        ledger = ledger_of(database)
        stem = f"nights/{printable(path.stem)}".replace("\\", "-")
        files = {f"{stem}.txt": (text := club.export(ledger, night).encode())}
        if not _reads_back(text, ledger):
            # An earlier release took something that a file is now refused for.
            files[f"{stem}.json"] = database.contents
        elif private_records(ledger.state):
            backup.hands_left_out.append((night.name, ledger.state.hand.number))
        origin = Lineage(ledger, night).origin_in_a_file()._replace(heard=heard)
        renamings = (one for one in ledger.journal.standing() if isinstance(one.entry, e.Rename))
        renames = [(one.token if one.renames_everywhere else "", one.at) for one in renamings]
        is_current = night.id == current_id and night is club.by_id[night.id]
        backup.nights.append(Listed(list(files)[-1], night.name, origin, is_current, renames))
        yield backup.nights[-1], files


def _reads_back(text: bytes, ledger: Ledger) -> bool:
    def results(night: Ledger) -> list[tuple[object, ...]]:
        return [(one.name, one.hands, one.payout, one.chair, one.seated) for one in result_of(night).shares]

    again = read_data(text, "").ledger
    return again is not None and results(again) == results(ledger)


def _holds_more(path: Path, new: Contents) -> bool:
    """Whether the archive that is there has a night, a step, a payment or rules that the new one lacks."""
    if not path.is_file():
        return False
    try:
        old = Archive(path).contents
    except Refusal:
        return False
    pasts: defaultdict[str, set[int]] = defaultdict(set)
    for origin in (night.origin for night in new.nights if night.origin):
        pasts[origin.id].update(origin.past)
    for origin in (night.origin for night in old.nights if night.origin):
        last_steps = {origin.version.changed, *origin.past[-1:]} - {0}
        if origin.id not in pasts or not last_steps <= pasts[origin.id]:
            return True
    has_more_notes = not {note.id for note in old.notes} <= {note.id for note in new.notes}
    return has_more_notes or any(new.presets.get(name) != rules for name, rules in old.presets.items())
