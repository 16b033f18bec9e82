"""python -m tests.benchmarks [PART...]"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("speed", "table", "club", "limits", "room", "growth", "keys", "opening", "understanding")
PARTS += ("simulation", "strength")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {min(unknown)}. Type any of: {', '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        import_module(f"tests.benchmarks.{name}").measure(Path(folder))
