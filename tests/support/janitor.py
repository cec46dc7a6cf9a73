"""Stops every server below a folder and removes it, once standard input closes.

That happens however pytest ends, even by `kill -9`.
"""

import shutil
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.stdin.read()

    from oversight.embedded import Postgres, Redis

    folder = Path(sys.argv[1])
    for run_dir in list(folder.rglob("run")):
        Redis(run_dir.parent).stop()
        Postgres(run_dir.parent).stop()
    shutil.rmtree(folder, ignore_errors=True)
