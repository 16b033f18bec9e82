"""The data folder: where it is, what is in it, and keeping it for its owner alone."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

# What this program writes in each of its folders, and beside them.
_STORED_NIGHTS = re.compile(r".*\.json(\.tmp)?|current(\.tmp)?|lock")
FOLDERS = {
    **dict.fromkeys(("nights", "practice", "deleted"), _STORED_NIGHTS),
    "rooms": re.compile(r"(room|[0-9a-f]{12})\.(json|json\.tmp|lock)|lock"),
    "undo": re.compile(r"acts\.json(\.tmp)?|[0-9]+\.[0-9]+\.(before|after)(\.tmp)?"),
}
_BESIDE = re.compile(r"(payments|repayments|rules)\.json(\.tmp)?|(results|written)\.(cache|[0-9]+\.tmp)")
# A synced folder makes these names, and so may the folder's owner.
_LIKE_A_COPY = re.compile(r"(payments|repayments|rules).*\.json")
_LIST_STARTS = b'{"file":{"1":{"format":'


def home() -> Path:
    if folder := os.environ.get("MICHIGAN_HOME"):
        return Path(os.path.expanduser(folder))
    if sys.platform == "darwin":
        return mac_home()
    from platformdirs import user_data_path

    usual = user_data_path("michigan", appauthor=False)
    return windows_home(usual) if sys.platform == "win32" else usual


def mac_home() -> Path:
    """The data folder on macOS.

    Only some releases of platformdirs obey XDG_DATA_HOME on macOS, so go where the nights are.
    """
    usual = Path.home() / "Library" / "Application Support" / "michigan"
    xdg = os.environ.get("XDG_DATA_HOME", "").strip()
    folders = [Path(xdg) / "michigan", usual] if xdg else [usual]
    return next((folder for folder in folders if os.path.isdir(folder / "nights")), usual)


def windows_home(app_data: Path) -> Path:
    """The data folder on Windows.

    The Microsoft Store's Python redirects AppData into a folder of its own, so nights there move out.
    """
    import shutil

    folder = Path.home() / ".michigan"
    if os.path.isdir(app_data) and not os.path.exists(folder):
        copy = folder.with_name(f".michigan-{os.getpid()}.tmp")
        try:
            shutil.copytree(app_data, copy)
            copy.rename(folder)
        except OSError:
            shutil.rmtree(copy, ignore_errors=True)
            return folder if os.path.exists(folder) else app_data
        shutil.rmtree(app_data, ignore_errors=True)
    return folder


def is_reserved(name: str) -> bool:
    """Whether a file of this name at the top of the data folder would be read as the program's own."""
    return bool(_BESIDE.fullmatch(name) or re.fullmatch(r"(re)?payments.*\.json", name))


def keep_private() -> None:
    """Takes the others' rights away. Someone's own file keeps its mode, and so does the folder it is in."""
    top = _listing(folder := home()) if os.name != "nt" else []
    own = [entry for entry in top if _is_own(entry)]
    for entry in (entry for entry in top if entry.name in FOLDERS and entry.is_dir()):
        inside = _listing(entry)
        stored = [inner for inner in inside if FOLDERS[entry.name].fullmatch(inner.name)]
        for inner in stored:
            _close(inner)
        if len(stored) == len(inside):
            own.append(entry)
    for entry in own:
        _close(entry)
    if own and len(own) == len(top):
        _close(folder)


def _listing(folder: Path | os.DirEntry[str]) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
    return []


def _is_own(entry: os.DirEntry[str]) -> bool:
    if _BESIDE.fullmatch(entry.name):
        return True
    if _LIKE_A_COPY.fullmatch(entry.name):
        with suppress(OSError), open(entry, "rb") as file:
            return file.read(len(_LIST_STARTS)) == _LIST_STARTS
    return False


def _close(path: Path | os.DirEntry[str]) -> None:
    # Some file systems have no modes, and another's file is not ours to change.
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            os.chmod(path, mode & 0o700)
