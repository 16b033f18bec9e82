"""The program as a process of its own. Unlike `main`, it may tune the interpreter."""

import gc
import sys
from typing import NoReturn

from michigan_cli import main


def run() -> NoReturn:
    # Nearly all that a command allocates is needed until it ends, so searching it for garbage is wasted,
    # most of all on the way out.
    gc.set_threshold(50_000)
    code = main()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    run()
