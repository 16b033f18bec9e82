"""The process's standard output and error, whose failures must not be mistaken for any other."""

import contextlib
import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from typing import Any, TextIO, cast

ON_WINDOWS = os.name == "nt"


class CannotPrint(Exception):
    """No OSError, since Rich answers a closed pipe by exiting with a code of its own."""

    def __init__(self, error: OSError) -> None:
        super().__init__((error.strerror or str(error)).lower())
        # Windows reports a closed pipe as an invalid argument.
        self.pipe_closed = error.errno == errno.EPIPE or (ON_WINDOWS and error.errno == errno.EINVAL)


@contextlib.contextmanager
def printing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotPrint(error) from None


class _Watched:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with printing():
            return self._stream.write(text)

    def flush(self) -> None:
        with printing():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def watched_streams() -> Iterator[None]:
    with (
        _watched(sys.stdout) as out,
        _watched(sys.stderr) as err,
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        yield


@contextlib.contextmanager
def _watched(stream: TextIO | None) -> Iterator[TextIO]:
    if stream is None:
        yield io.StringIO()
        return
    # Off its console Windows would write in a code page that has no suits, and few people's names.
    if ON_WINDOWS and isinstance(stream, io.TextIOWrapper) and not os.environ.get("PYTHONIOENCODING"):
        stream.reconfigure(encoding="utf-8")
    try:
        yield cast(TextIO, _Watched(stream))
    finally:
        _drop_unprintable(stream)


def _drop_unprintable(stream: TextIO) -> None:
    """Or every later flush would fail again, and Python would complain on its way out."""
    try:
        stream.flush()
    except OSError:
        with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def may_be_recoded() -> bool:
    """Windows PowerShell reads a program's output through a pipe, in a code page, even for `>`."""
    try:
        return ON_WINDOWS and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
