"""Stops every server below a folder and removes it, once standard input closes.

That happens however pytest ends, even by `kill -9`.
"""

import shutil
import sys
from pathlib import Path

from oversight.embedded import Postgres, Redis


def stop_servers(folder):
    for run_dir in list(folder.rglob("run")):
        Redis(run_dir.parent).stop()
        Postgres(run_dir.parent).stop()


if __name__ == "__main__":
    sys.stdin.read()
    stop_servers(Path(sys.argv[1]))
    shutil.rmtree(sys.argv[1], ignore_errors=True)
