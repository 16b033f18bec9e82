"""Switches of the terminal itself, which differ between Windows and the rest."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes
    from typing import TextIO

    _ECHO, _ESCAPE_CODES = 0x4, 0x4  # of the input's mode, and of the output's

    @contextmanager
    def _console_mode(stream: TextIO, on: int = 0, off: int = 0) -> Iterator[bool]:
        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        is_set = bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value & ~off | on)
        )
        try:
            yield is_set
        finally:
            if is_set:
                kernel.SetConsoleMode(handle, mode.value)

    @contextmanager
    def echo_off() -> Iterator[None]:
        with _console_mode(sys.stdin, off=_ECHO):
            yield

    @contextmanager
    def escape_codes() -> Iterator[bool]:
        """Whether the terminal obeys them. A classic console does only when it is told to, if at all."""
        with _console_mode(sys.stderr, on=_ESCAPE_CODES) as obeyed:
            yield obeyed

else:
    import termios

    @contextmanager
    def echo_off() -> Iterator[None]:
        keys = sys.stdin.fileno()
        usual, quiet = termios.tcgetattr(keys), termios.tcgetattr(keys)
        quiet[3] &= ~termios.ECHO
        termios.tcsetattr(keys, termios.TCSANOW, quiet)
        try:
            yield
        finally:
            termios.tcsetattr(keys, termios.TCSANOW, usual)

    @contextmanager
    def escape_codes() -> Iterator[bool]:
        yield True
