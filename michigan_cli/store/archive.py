"""A club in one zip file. Nothing in it is ever unpacked to the disk."""

import io
import json
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import BinaryIO, NamedTuple

from michigan_cli.game.entries import Origin
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_EXPORT_BYTES, MAX_NAME
from michigan_cli.game.payments import Note
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import echo, printable
from michigan_cli.store.cash_book import note_document, read_notes
from michigan_cli.store.database import NONSENSE, parse_json, too_new
from michigan_cli.store.documents import FORMAT, stored_id, stored_moment, stored_origin, without_defaults
from michigan_cli.store.released import read_repayments, released_id
from michigan_cli.store.saved_rules import preset_document, read_presets
from michigan_cli.store.user_files import read_user_file

MAX_UNPACKED = MAX_EXPORT_BYTES
MAX_FILES = 20_000
_CONTENTS = "club.json"
# A zip file's list of members has no checksum. This tells a backup that lost some from a zip of night files.
_COMMENT = b"A michigan club. Restore it with: michigan import FILE"
_BROKEN = (*NONSENSE, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
_MAKE_AGAIN = "Nothing was stored. Copy the backup again, or export a new one."


class Listed(NamedTuple):
    """A night in the archive, with what a night file does not say."""

    file: str
    name: str = ""
    origin: Origin | None = None  # None for a night file that is only packed in a zip file
    current: bool = False
    renames: Sequence[tuple[str, int]] = ()  # the token and the moment of each of its rename lines


class Contents(NamedTuple):
    nights: list[Listed]
    notes: list[Note]  # the cash book
    presets: dict[str, Rules]


def write_archive(
    file: BinaryIO,
    nights: Iterable[tuple[Listed, Mapping[str, bytes]]],
    notes: Iterable[Note],
    presets: Mapping[str, Rules],
) -> None:
    """Writes a backup. Each night comes with its files, by name."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment, listed = _COMMENT, []
        for night, files in nights:
            listed.append(night._asdict() | {"origin": without_defaults(night.origin)})
            for name, data in files.items():
                archive.writestr(name, data)
        contents = {
            "format": FORMAT,
            "nights": listed,
            "payments": list(map(note_document, notes)),
            "rules": [preset_document(name, rules) for name, rules in presets.items()],
        }
        archive.writestr(_CONTENTS, json.dumps(contents, ensure_ascii=False, indent=1))
        if _too_big(archive.infolist()):
            raise Refusal(
                f"The nights come to more than an archive may hold: {_LIMITS}.",
                "Copy the folder that they are stored in instead.",
            )


_LIMITS = f"{MAX_UNPACKED // 1_000_000} MB in {MAX_FILES:,} files"


def _too_big(members: list[zipfile.ZipInfo]) -> bool:
    return len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_UNPACKED


def _leads_outside(member: zipfile.ZipInfo) -> bool:
    path = PureWindowsPath(member.filename)  # which knows both kinds of slash, and drives
    return bool(path.anchor) or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16)


class Archive:
    """A backup that has passed every check that needs no night to be read."""

    def __init__(self, path: Path) -> None:
        self.path, data = path, read_user_file(path)
        # Opening it would list every member first. Each one's line in that list starts so.
        if data.count(b"PK\1\2") > 2 * MAX_FILES:
            raise self._refusal(f"unpacks to more than {_LIMITS}")
        with self._damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            self._check_members()
            self.contents = self._contents()

    def read(self, name: str) -> bytes:
        with self._damage(), self._zip.open(name) as member:
            # With a size, no more is unpacked than the archive admits to.
            return member.read(self._zip.getinfo(name).file_size + 1)

    @contextmanager
    def _damage(self) -> Iterator[None]:
        try:
            yield
        except _BROKEN:
            raise self._refusal("is damaged, or is not a club's archive") from None

    def _refusal(self, what: str) -> Refusal:
        return Refusal(f"{printable(str(self.path))} {what}.", _MAKE_AGAIN)

    def _check_members(self) -> None:
        members = self._zip.infolist()
        if _too_big(members):
            raise self._refusal(f"unpacks to more than {_LIMITS}")
        for member in members:
            if _leads_outside(member):
                raise self._refusal(f"has a path that leads outside it, {echo(member.filename)}")
            # The other methods unpack without a bound.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self._refusal("is packed in a way that michigan does not read")
        if self._zip.testzip() is not None:
            raise zipfile.BadZipFile

    def _contents(self) -> Contents:
        names = self._zip.namelist()
        # A system's own zip command may put everything in one more folder, and add hidden files.
        shown = [name for name in names if not PureWindowsPath(name).name.startswith(".")]
        index = next((name for name in shown if name.rpartition("/")[2] == _CONTENTS), None)
        if index is None and self._zip.comment == _COMMENT:
            raise zipfile.BadZipFile
        if index is None:
            loose = [Listed(name) for name in shown if name.lower().endswith(".txt")]
            if not loose:
                raise self._refusal("holds no night file")
            return Contents(loose, [], {})
        stored, folder = parse_json(self.read(index), self.path / index), index.removesuffix(_CONTENTS)
        if stored["format"] > FORMAT:
            raise too_new(self.path, stored["format"])
        is_old = stored["format"] == 1
        nights = [
            Listed(
                folder + one["file"],
                printable(one["name"])[:MAX_NAME],
                _released_origin(one["origin"]) if is_old else stored_origin(one["origin"]),
                bool(one["current"]),
                [(stored_id(token), stored_moment(at)) for token, at in one.get("renames", ())],
            )
            for one in stored["nights"]
        ]
        files = {night.file for night in nights}
        if len(files) < len(nights) or not files.issubset(names):
            raise zipfile.BadZipFile
        notes = read_repayments(stored["repayments"]) if is_old else read_notes(stored["payments"])
        return Contents(nights, notes, read_presets(stored["rules"]))


def _released_origin(origin: str) -> Origin:
    return Origin(released_id(origin)) if printable(origin) else Origin(anonymous=True)
