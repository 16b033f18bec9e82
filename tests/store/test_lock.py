"""The real filelock, on disks that lack something. Only the system's calls have stand-ins."""

import errno
import os
from unittest.mock import Mock

import pytest

from michigan_cli.store.disk import take_lock

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs flock and POSIX file modes")


def failing(name):
    number = getattr(errno, name)
    return Mock(side_effect=OSError(number, os.strerror(number)))


def test_a_lock_has_one_holder_at_a_time(home):
    lock = take_lock(home / "nights" / "lock", 0)
    assert take_lock(home / "nights" / "lock", 0) is None
    lock.release()
    again = take_lock(home / "nights" / "lock", 0)
    assert again.is_locked
    again.release()


@posix_only
def test_a_lock_is_its_owners_alone(home):
    take_lock(home / "nights" / "lock", 0).release()
    assert (home / "nights" / "lock").stat().st_mode & 0o777 == 0o600


@posix_only
@pytest.mark.parametrize("error", ["ENOSYS", "ENOLCK", "ENOTSUP", "EOPNOTSUPP"])
def test_a_disk_that_cannot_lock_is_refused_at_once(michigan, monkeypatch, recwarn, error):
    monkeypatch.setattr("fcntl.flock", failing(error))
    cause, hint = michigan.refuses("new Ann Ben").err.splitlines()
    assert "cannot lock a file" in cause and "MICHIGAN_HOME to a folder on another disk" in hint
    assert [str(warning.message) for warning in recwarn if "flock" in str(warning.message)] == []


@posix_only
def test_another_fault_of_the_disk_is_named(michigan, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing("EIO"))
    assert "input/output error" in michigan.refuses("new Ann Ben").err


@posix_only
@pytest.mark.parametrize("error", ["ENOSYS", "ENOTSUP", "EPERM"])
def test_a_disk_without_modes_keeps_a_night(michigan, monkeypatch, error):
    for call in ("chmod", "fchmod", "chown"):
        monkeypatch.setattr(os, call, failing(error))
    michigan.type("new Ann Ben --set ante=0 --set dealer-ante=0\nsettle 0 3")
    assert michigan.nets() == [3, -3]
