"""The data folder: where it is, what is in it, and keeping it for its owner alone."""

import os
import sys
from contextlib import suppress
from pathlib import Path

FOLDERS = ("nights", "practice", "deleted", "rooms")
# With whatever a synced folder or a cut-off write makes of these names.
_FILES = ("payments", "repayments", "rules", "results", "written")
_ENDINGS = (".json", ".cache", ".tmp")


def home() -> Path:
    if folder := os.environ.get("MICHIGAN_HOME"):
        return Path(os.path.expanduser(folder))
    if sys.platform == "darwin":
        return mac_home()
    from platformdirs import user_data_path

    usual = user_data_path("michigan", appauthor=False)
    return windows_home(usual) if sys.platform == "win32" else usual


def mac_home() -> Path:
    """Only some releases of platformdirs obey XDG_DATA_HOME on macOS, so go where the nights are."""
    usual = Path.home() / "Library" / "Application Support" / "michigan"
    xdg = os.environ.get("XDG_DATA_HOME", "").strip()
    folders = [Path(xdg) / "michigan", usual] if xdg else [usual]
    return next((folder for folder in folders if os.path.isdir(folder / "nights")), usual)


def windows_home(app_data: Path) -> Path:
    """The Microsoft Store's Python redirects AppData into a folder of its own, so nights there move out."""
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


def is_own_file(name: str) -> bool:
    """Of the files at the top of the data folder."""
    return name.startswith(_FILES) and name.endswith(_ENDINGS)


def keep_private() -> None:
    """Takes the others' rights away. A folder that also holds someone's own files keeps its mode."""
    with suppress(OSError):
        found = list(os.scandir(folder := home())) if os.name != "nt" else []
        own = [entry for entry in found if entry.name in FOLDERS or is_own_file(entry.name)]
        if own and all(entry in own or entry.name.startswith(".") for entry in found):
            _close(folder)
        for entry in own:
            _close(entry)
            for inner in list(os.scandir(entry)) if entry.is_dir() else ():
                _close(inner)


def _close(path: Path | os.DirEntry[str]) -> None:
    # Some file systems have no modes, and another's file is not ours to change.
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            os.chmod(path, mode & 0o700)
