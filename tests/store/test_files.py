"""The store on its own: what a write does to a file, and what it leaves alone."""

import errno
import os
import stat
import threading
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.entries import blank_night
from michigan_cli.game.errors import Refusal
from michigan_cli.game.rules import PRESETS
from michigan_cli.store import disk, shelf
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import Batch
from michigan_cli.store.home import mac_home, windows_home
from michigan_cli.store.saved_rules import forget_rules, save_rules, saved_rules
from michigan_cli.store.shelf import Shelf

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and symbolic links")


def record(number, entry):
    return e.Record(number, entry, number, number)


def start(name="friday"):
    return record(1, replace(blank_night("2026-01-09", 1, name), people=("Ann", "Ben")))


@pytest.fixture
def nights():
    nights = Shelf.of_nights()
    with nights.locked():
        nights.add("friday", [start()])
    return nights


@pytest.fixture
def path(nights):
    return nights.path_of("friday")


def test_refresh_tells_only_of_other_writers(path):
    mine, theirs = NightDatabase(path), NightDatabase(path)
    assert [mine.refresh(), mine.refresh()] == [True, False]
    mine.append([record(2, e.Keep())])
    assert not mine.refresh()
    theirs.append([record(3, e.Misdeal())])
    assert mine.refresh()
    mine.append([record(4, e.Swap())])
    assert [step.entry for step in theirs.steps()[1:]] == [e.Keep(), e.Misdeal(), e.Swap()]


def test_a_failed_append_is_forgotten(path, monkeypatch):
    night = NightDatabase(path)
    night.refresh()
    with monkeypatch.context() as patched, pytest.raises(Refusal, match="Free some space"):
        patched.setattr(os, "fsync", fails(OSError(errno.ENOSPC, "No space left on device")))
        night.append([record(2, e.Keep())])
    assert night.refresh()
    assert night.steps() == [start()]
    assert not list(path.parent.glob("*.tmp"))


def fails(error):
    def fail(*arguments):
        raise error

    return fail


def test_a_night_that_is_gone_is_not_made_again(path):
    night = NightDatabase(path)
    night.refresh()
    path.unlink()
    for action in (night.refresh, lambda: night.append([record(2, e.Keep())])):
        with pytest.raises(Refusal, match="is gone"):
            action()
    assert not path.exists()


def test_a_read_only_night_is_not_overwritten(path):
    path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        NightDatabase(path).append([record(2, e.Keep())])
    assert NightDatabase(path).steps() == [start()]


@posix_only
def test_a_night_keeps_its_mode_and_its_link(path, tmp_path):
    real = path.rename(tmp_path / "synced.json")
    real.chmod(0o600)
    path.symlink_to(real)
    NightDatabase(path).append([record(2, e.Keep())])
    assert path.is_symlink()
    assert (len(NightDatabase(real).steps()), stat.S_IMODE(real.stat().st_mode)) == (2, 0o600)


@pytest.mark.parametrize(("owner", "call"), [(os, "listdir"), (Path, "read_bytes"), (Path, "lstat")])
def test_what_cannot_be_read_is_named(nights, monkeypatch, owner, call):
    monkeypatch.setattr(disk, "FILES_GET_BUSY", False)
    with monkeypatch.context() as patched, pytest.raises(Refusal, match=r"Cannot read .*nights.*denied"):
        patched.setattr(owner, call, fails(PermissionError(errno.EACCES, "Permission denied")))
        nights.paths()
        nights.find(None)


def busy_at_first(action, times=3):
    """As Windows answers while another process has the file open."""
    left = [times]

    def busy(*arguments):
        if left[0]:
            left[0] -= 1
            raise PermissionError(errno.EACCES, "Access is denied")
        return action(*arguments)

    return busy


def test_writers_and_readers_wait_for_a_busy_file(path, monkeypatch):
    monkeypatch.setattr(disk, "FILES_GET_BUSY", True)
    monkeypatch.setattr(os, "replace", busy_at_first(os.replace))
    monkeypatch.setattr(Path, "read_bytes", busy_at_first(Path.read_bytes))
    NightDatabase(path).append([record(2, e.Keep())])
    assert len(NightDatabase(path).steps()) == 2


def test_a_file_that_stays_open_is_not_called_a_full_disk(path, monkeypatch):
    monkeypatch.setattr(disk, "FILES_GET_BUSY", True)
    monkeypatch.setattr(disk, "BUSY_SECONDS", 0.01)
    monkeypatch.setattr(os, "replace", busy_at_first(os.replace, times=10**9))
    with pytest.raises(Refusal, match="Close any program"):
        NightDatabase(path).append([record(2, e.Keep())])


def test_a_held_lock_is_announced_once_and_then_given_up(nights, monkeypatch):
    monkeypatch.setattr(shelf, "QUIET_SECONDS", 0.02)
    held, may_go, said = threading.Event(), threading.Event(), []

    def hold():
        with nights.locked(lambda: said.append("holder")):
            held.set()
            may_go.wait(60)

    holder = threading.Thread(target=hold)
    holder.start()
    held.wait(60)
    with monkeypatch.context() as patched, pytest.raises(Refusal, match="still writing"):
        patched.setattr(shelf, "LOCK_SECONDS", 0.05)
        with nights.locked(lambda: said.append("gave up")):
            said.append("got in")
    with nights.locked(lambda: (said.append("waiting"), may_go.set())):
        holder.join()
    assert said == ["gave up", "waiting"]


def test_a_night_is_found_by_its_new_name_before_and_after_the_move(nights, path):
    NightDatabase(path).append([record(2, e.SetFacts(name="Fête"))])
    assert nights.find("fete") == path
    moved = nights.move(path, "Fête")
    assert nights.paths() == [moved] == [nights.current()] == [nights.find("FÊTE")]


def test_a_name_that_was_undone_finds_nothing(nights, path):
    NightDatabase(path).append([record(2, e.SetFacts(name="first")), e.Undo((2,))])
    assert nights.named("first") is None


def test_a_move_takes_no_other_nights_place(nights, path):
    other = nights.add("other", [start("other")])
    with pytest.raises(Refusal, match="Another night"):
        nights.move(path, "Other")
    nights.move(path, "third")
    assert (nights.current(), NightDatabase(other).steps()) == (other, [start("other")])


def test_a_night_stays_current_when_a_move_is_cut_short(nights, path, monkeypatch):
    monkeypatch.setattr(Shelf, "_settle_pointer", lambda *arguments: None)
    assert nights.move(path, "first") == nights.current()


def test_a_batch_changes_every_file_or_none(tmp_path):
    one, other = tmp_path / "work" / "one", tmp_path / "work" / "other"
    for file in (one, other):
        file.write_bytes(b"old")
    other.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"), Batch() as store:
        store(one, b"new", None)
        store(other, b"new", None)
    assert [file.read_bytes() for file in one.parent.iterdir()] == [b"old", b"old"]


def test_saved_rules():
    save_rules("Ours", PRESETS["tripoley"])
    save_rules("Théirs", PRESETS["rummoli"])
    with pytest.raises(Refusal, match="already"):
        save_rules("ours", PRESETS["british"])
    assert saved_rules() == {"ours": PRESETS["tripoley"], "theirs": PRESETS["rummoli"]}
    forget_rules("OURS")
    assert list(saved_rules()) == ["theirs"]
    with pytest.raises(Refusal, match="built-in"):
        save_rules("Michigan", PRESETS["british"])
    with pytest.raises(Refusal, match="No rules are saved"):
        forget_rules("ours")


def test_damaged_rules_are_left_alone(home):
    save_rules("ours", PRESETS["british"])
    (home / "rules.json").write_bytes(b"{")
    with pytest.raises(Refusal, match="damaged"):
        save_rules("more", PRESETS["british"])
    assert (home / "rules.json").read_bytes() == b"{"


def test_on_a_mac_the_nights_are_found_where_they_are(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    usual, other = tmp_path / "Library" / "Application Support" / "michigan", tmp_path / "xdg" / "michigan"
    assert mac_home() == usual
    (other / "nights").mkdir(parents=True)
    assert mac_home() == other
    (other / "nights").rmdir()
    (usual / "nights").mkdir(parents=True)
    assert mac_home() == usual


def test_on_windows_the_nights_move_out_of_appdata(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (old := tmp_path / "AppData" / "michigan").mkdir(parents=True)
    (old / "rules.json").write_text("ours")
    assert windows_home(old) == windows_home(old) == tmp_path / ".michigan"
    assert (tmp_path / ".michigan" / "rules.json").read_text() == "ours" and not old.exists()


@pytest.mark.skipif(os.name == "nt", reason="needs fcntl")
def test_on_macos_a_write_is_synced_to_the_disk_itself(michigan, monkeypatch):
    monkeypatch.setattr("michigan_cli.store.disk.sys", Mock(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", synced := Mock())
    michigan("new Ann Ben")
    assert {call.args[1] for call in synced.call_args_list} == {51}
