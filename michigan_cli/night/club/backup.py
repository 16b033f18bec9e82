"""Writing the whole club to one archive."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import StartNight
from michigan_cli.game.text import printable
from michigan_cli.ledger.club.results import NightResult, furthest_first
from michigan_cli.ledger.club.summing import result_of
from michigan_cli.ledger.secrecy import private_records
from michigan_cli.night.club.results import Stored
from michigan_cli.night.files import read_data
from michigan_cli.night.outputs import output_file, user_path
from michigan_cli.night.stored import OnWait, ledger_of
from michigan_cli.notation.exporting import write_night
from michigan_cli.store.archive import Listed, open_archive, write_archive
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.repayments import repayments
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf
from michigan_cli.store.user_files import keep_copy


@dataclass
class Backup:
    nights: list[Listed] = field(default_factory=list)
    repayments: int = 0
    presets: int = 0
    warnings: list[str] = field(default_factory=list)


def export_all(name: str, on_wait: OnWait = None) -> Backup:
    shelf, backup = Shelf.of_nights(), Backup()
    if not (shelf.paths() or saved_rules() or repayments()):
        raise Refusal("There is no night to export.", "Start one.", StartNight())
    # Under the lock, nights and repayments are of one moment.
    with shelf.locked(on_wait), output_file(name) as (file, warnings):
        stored, paid, presets = Stored(), repayments(), saved_rules()
        backup.warnings += [
            f"{printable(path.stem)} is left out. {refusal.cause}"
            for path, refusal in stored.unreadable.items()
        ]
        write_archive(file, _nights(stored.nights, shelf.current(), backup), paid, presets)
        backup.repayments, backup.presets = sum(not one.undone for one in paid), len(presets)
        if _holds_more(user_path(name), backup.nights):
            kept = printable(keep_copy(user_path(name)).name)
            warnings.append(f"{printable(name)} held nights that are not here. It is kept as {kept}.")
    backup.warnings += warnings
    return backup


def _nights(
    nights: dict[Path, NightResult], current: Path | None, backup: Backup
) -> Iterator[tuple[Listed, dict[str, bytes]]]:
    """Of copies, the one that counts comes first, so that an import that is cut short has it."""
    for path in sorted(nights, key=lambda path: furthest_first(nights[path])):
        database, night = NightDatabase(path), nights[path]
        ledger = ledger_of(database)
        stem = f"nights/{printable(path.stem)}".replace("\\", "-")
        files = {f"{stem}.txt": (text := write_night(ledger).encode())}
        if not _reads_back(text, result_of(ledger.books)):
            # An earlier release took something that a file is now refused for.
            files[f"{stem}.json"] = database.contents
        elif private_records(ledger.books):
            hand = ledger.books.hand.number
            backup.warnings.append(
                f"Hand {hand} of {night.name} is left out: it is unfinished, so its cards are private."
            )
        backup.nights.append(Listed(list(files)[-1], night.name, night.origin, path == current))
        yield backup.nights[-1], files


def _reads_back(text: bytes, night: NightResult) -> bool:
    ledger = read_data(text, "").ledger
    return ledger is not None and result_of(ledger.books) == night._replace(origin="")


def _holds_more(path: Path, nights: list[Listed]) -> bool:
    """Whether an archive that is there already is the only backup of some night."""
    here = {night.origin or night.name for night in nights}
    if path.is_file():
        with suppress(Refusal), open_archive(path) as archive:
            return any((night.origin or night.name) not in here for night in archive.contents.nights)
    return False
