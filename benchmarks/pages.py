"""How quickly the pages answer: with much data, and with many agents waiting."""

import selectors
import socket
import time
from contextlib import ExitStack
from functools import partial

from benchmarks.calls import Endpoint, p95, seconds_of
from benchmarks.filling import copy_run
from benchmarks.rig import Rig, Servers
from benchmarks.systems import SAGA, Oversight

STEPS, WAITING, WAITERS, REQUESTS = 1_000_000, 10_000, 1000, 100
REBUILD = "from approvals.services.figures import figures_rebuild; figures_rebuild()"
CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"


def fill(system: Oversight, steps: int, waiting: int) -> dict[str, str]:
    """Returns the pages to time."""
    rig, runs = system.rig, steps // len(SAGA)
    ended, at_gate = system.start("ended"), system.start("gated")
    system.wait_for_gates(2, 2)
    system.approve(ended)
    system.wait_for_ends(1)
    copy_run(rig, at_gate, "gated", range(1, waiting), runs)
    copy_run(rig, ended, "ended", range(waiting, runs), runs)
    rig.sql("VACUUM ANALYZE")
    rig.command("shell", "-c", REBUILD)
    rig.sql("CHECKPOINT")
    return {
        "queue": "/approvals",
        "run page": f"/runs/{ended}",
        "search": f"/search?q=ORDER-{runs - 7}",
        "search for a common word": "/search?q=order",
        "overview": "/overview",
    }


def time_pages(browser: Endpoint, pages: dict[str, str]) -> dict[str, float]:
    """The 95th percentile of each, in milliseconds."""
    times = {}
    for name, path in pages.items():
        samples = [seconds_of(partial(browser.fetch, path)) for _ in range(REQUESTS + 10)]
        times[name] = 1000 * p95(samples[10:])
    return times


def measure_with_much_data(servers: Servers) -> None:
    times = []
    for share in (10, 1):
        with Rig(servers) as rig:
            system = Oversight(rig)
            pages = fill(system, STEPS // share, WAITING // share)
            times.append(time_pages(system.browser(), pages))
    _compare(times[0], times[1], "at a tenth of the data")


def measure_with_waiters(servers: Servers) -> None:
    with Rig(servers) as rig, ExitStack() as sockets, selectors.DefaultSelector() as waiters:
        system = Oversight(rig)
        pages, browser = fill(system, 10 * WAITERS, WAITERS), system.browser()
        alone = time_pages(browser, pages)
        for (run_id,) in rig.sql("SELECT id FROM approvals_run WHERE status = 'running'"):
            waiter = sockets.enter_context(socket.create_connection(("127.0.0.1", system.port)))
            waiters.register(waiter, selectors.EVENT_READ)
            waiter.sendall(
                f"GET /api/v1/runs/{run_id}?wait=60 HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                f"Authorization: Bearer {system.agent_key}\r\n\r\n".encode()
            )
        time.sleep(8)  # Each is answered once before it is held.
        beside_waiters = time_pages(browser, pages)
        if answered := waiters.select(timeout=0):
            raise RuntimeError(f"{len(answered)} waiters were not held throughout.")
        _compare(alone, beside_waiters, f"without the {WAITERS} waiting agents")
        print(f"Database connections of web and worker together: {rig.sql(CONNECTIONS)[0][0] - 1}")


def _compare(before: dict[str, float], after: dict[str, float], what: str) -> None:
    for name, time_ms in after.items():
        base = before[name]
        print(f"{name:25} p95 {time_ms:5.1f} ms; {base:5.1f} ms {what} ({time_ms / base:.2f} x)")
