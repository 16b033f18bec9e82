"""Scorekeeper and table assistant for the card game Michigan.

The public Python surface is `main` and `__version__`. Every submodule is private.
"""

import sys
from collections.abc import Sequence

__all__ = ["__version__", "main"]
__version__ = "3.0.0"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line (by default the process's own) and return its exit code."""
    try:
        from michigan_cli.cli.app import run_process
    except KeyboardInterrupt:
        print("error: Interrupted. Nothing was changed.\nhint: Type the command again.", file=sys.stderr)
        return 1
    return run_process(argv)
