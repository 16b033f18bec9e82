"""The folder that holds everything stored."""

import os
import sys
from pathlib import Path


def home() -> Path:
    if folder := os.environ.get("MICHIGAN_HOME"):
        return Path(os.path.expanduser(folder))
    if sys.platform == "darwin":
        return mac_home()
    from platformdirs import user_data_path

    return user_data_path("michigan", appauthor=False)


def mac_home() -> Path:
    """Only some releases of platformdirs obey XDG_DATA_HOME on macOS, so go where the nights are."""
    usual = Path.home() / "Library" / "Application Support" / "michigan"
    xdg = os.environ.get("XDG_DATA_HOME", "").strip()
    folders = [Path(xdg) / "michigan", usual] if xdg else [usual]
    return next((folder for folder in folders if os.path.isdir(folder / "nights")), usual)
