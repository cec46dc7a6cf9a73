"""Stops every server below a folder and removes it, once standard input closes.

That happens however pytest ends, even by `kill -9`.
"""

import shutil
import sys
import time
from pathlib import Path

from benchmarks.pgbouncer import PgBouncer
from oversight.embedded import Postgres, Redis

USERS_LEAVE_SECONDS = 30


def stop_servers(folder):
    for run_dir in list(folder.rglob("run")):
        postgres = Postgres(run_dir.parent)
        for server in (Redis(run_dir.parent), PgBouncer(run_dir.parent, postgres), postgres):
            # A supervisor that is still on its way out would start the server again.
            deadline = time.monotonic() + USERS_LEAVE_SECONDS
            while server.has_users() and time.monotonic() < deadline:
                time.sleep(0.05)
            server.stop()


if __name__ == "__main__":
    sys.stdin.read()
    stop_servers(Path(sys.argv[1]))
    shutil.rmtree(sys.argv[1], ignore_errors=True)
