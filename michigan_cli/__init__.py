"""Scorekeeper and table assistant for the card game Michigan.

The public Python surface is `main` and `__version__`. Every submodule is private.
"""

from collections.abc import Sequence

__all__ = ["__version__", "main"]
__version__ = "1.0.0"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line (by default the process's own) and return its exit code."""
    from michigan_cli.cli.app import run_process

    return run_process(argv)
