"""python -m tests.benchmarks [speed] [keys] [simulation] [strength]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import keys, simulation, speed, strength

PARTS = {"speed": speed, "keys": keys, "simulation": simulation, "strength": strength}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no benchmark {min(unknown)}. Type any of: {', '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        PARTS[name].measure(Path(folder))
