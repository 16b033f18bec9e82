"""A club in one zip file. Nothing in it is ever unpacked to the disk."""

import json
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import BinaryIO, NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.repayment import Repayment
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import echo, printable
from michigan_cli.store.disk import disk_trouble
from michigan_cli.store.repayments import read_repayments, repayment_documents
from michigan_cli.store.saved_rules import preset_document, read_presets
from michigan_cli.store.storage import NONSENSE, too_new

FORMAT = 1
MAX_UNPACKED = 100_000_000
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
    origin: str = ""
    current: bool = False


class Contents(NamedTuple):
    nights: list[Listed]
    repayments: list[Repayment]
    presets: dict[str, Rules]


def write_archive(
    file: BinaryIO,
    nights: Iterable[tuple[Listed, Mapping[str, bytes]]],
    repayments: list[Repayment],
    presets: Mapping[str, Rules],
) -> None:
    """Each night comes with its files, by name."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment, listed = _COMMENT, []
        for night, files in nights:
            listed.append(night._asdict())
            for name, data in files.items():
                archive.writestr(name, data)
        contents = {
            "format": FORMAT,
            "nights": listed,
            "repayments": list(repayment_documents(repayments)),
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
    """One that has passed every check that needs no night to be read."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        with self._damage():
            self._zip = zipfile.ZipFile(file)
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
        stored, folder = json.loads(self.read(index)), index.removesuffix(_CONTENTS)
        if stored["format"] > FORMAT:
            raise too_new(self.path, stored["format"])
        nights = [
            Listed(
                folder + one["file"],
                printable(one["name"])[:MAX_NAME],
                printable(one["origin"]),
                bool(one["current"]),
            )
            for one in stored["nights"]
        ]
        files = {night.file for night in nights}
        if len(files) < len(nights) or not files.issubset(names):
            raise zipfile.BadZipFile
        return Contents(nights, read_repayments(stored["repayments"]), read_presets(stored["rules"]))


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise disk_trouble("read", path, error, "Check the name and the folder.") from None
    with file:
        yield Archive(path, file)
