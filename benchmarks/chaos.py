"""Sagas under real faults. The provider's books are the judge."""

import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Any

from benchmarks.calls import UNREACHABLE, Endpoint, Refused, until
from benchmarks.rig import Process, Rig, Servers
from benchmarks.systems import Oversight
from benchmarks.verdict import Evidence, Verdict, judge
from oversight.embedded import Server

MAX_UNDER_WAY = 150
FLAKY_SHARE = 0.01


@dataclass
class Traffic:
    """Agents and people who ask again until they get an answer, as real ones do."""

    system: Oversight
    sagas: int
    evidence: Evidence = field(default_factory=Evidence)
    finished: threading.Event = field(default_factory=threading.Event)

    def start_all(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            for first in range(0, self.sagas, 50):
                until(lambda: self._under_way() < MAX_UNDER_WAY, every=0.2)
                list(pool.map(self._start, range(first, min(first + 50, self.sagas))))

    def keep_deciding(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            while not self.finished.wait(0.1):
                queue = insist(self.system.person, "/api/v1/approvals?limit=100")
                list(pool.map(self._decide, queue["items"]))

    def is_over(self) -> bool:
        return self._under_way() == 0

    def _under_way(self) -> int:
        runs = insist(self.system.person, "/api/v1/summary")["runs"]
        return int(runs.get("running", 0) + runs.get("compensating", 0))

    def _start(self, number: int) -> None:
        """Reserving has keys, a payout and a release only a lookup, and a notice neither."""
        order, dice = f"order-{number}", Random(number)
        actions = ["reserve", dice.choice(["charge", "payout"]), "notify"]
        steps: list[Any] = [{"action": action, "args": {"order": order}} for action in actions]
        steps[1]["args"]["decline"] = dice.random() < 0.05
        run = insist(self.system.agent, "/api/v1/runs", {"key": order, "steps": steps})
        self.evidence.runs[order] = run["id"]

    def _decide(self, step: Any) -> None:
        order = step["args"]["order"]
        decision = "reject" if Random(order).random() < 0.05 else "approve"
        if decision == "approve":
            self.evidence.approvals_sent_at.setdefault(order, time.time())
        path = f"/api/v1/runs/{step['run_id']}/steps/{step['key']}/decision"
        body = {"decision": decision, "revision": step["revision"], "note": "Decided."}
        insist(self.system.person, path, body)
        self.evidence.decisions[order] = decision


def insist(endpoint: Endpoint, path: str, body: Any = None) -> Any:
    while True:
        try:
            return endpoint.call(path, body)
        except UNREACHABLE:
            pass
        except Refused as refusal:
            if refusal.status not in (429, 503):
                raise
        time.sleep(0.2)


class Saboteur:
    def __init__(self, system: Oversight, seed: int) -> None:
        self.system, self.servers, self.dice = system, system.rig.servers, Random(seed)
        self.workers = [system.worker, system.start_worker()]
        self.done: Counter[str] = Counter()
        self.outages: list[tuple[float, float]] = []

    def keep_breaking(self, stop: threading.Event, calm_seconds: float) -> None:
        for fault in self._faults():
            # Each kind of fault happens at least once.
            if stop.wait(self.dice.uniform(0.5, 1.5) * calm_seconds) and self.done[fault.__name__]:
                return
            began = time.time()
            fault()
            self.done[fault.__name__] += 1
            if fault in (self.restart_postgres, self.restart_redis):
                self.outages.append((began, time.time()))

    def _faults(self) -> Iterator[Callable[[], None]]:
        return cycle(
            [
                self.kill_worker,
                self.empty_redis,
                self.freeze_worker,
                self.kill_web,
                self.restart_postgres,
                self.restart_redis,
                self.freeze_web,
            ]
        )

    def kill_worker(self) -> None:
        self._catch_mid_call(self.workers.pop(0), signal.SIGKILL)
        self.workers.append(self.system.start_worker())

    def kill_web(self) -> None:
        self.system.web.kill()
        self.system.web.wait()
        self.system.web = self.system.start_web()
        self.system.rig.wait_for_answer(self.system.agent, "/healthz")

    def freeze_worker(self) -> None:
        self._catch_mid_call(self.workers[0], signal.SIGSTOP)
        time.sleep(12)  # Longer than a lease, so it wakes up too late.
        self.workers[0].send_signal(signal.SIGCONT)

    def freeze_web(self) -> None:
        self.system.web.send_signal(signal.SIGSTOP)
        time.sleep(9)  # Longer than it may hold a run's lock.
        self.system.web.send_signal(signal.SIGCONT)

    def empty_redis(self) -> None:
        self.servers.redis_client().flushall()

    def restart_redis(self) -> None:
        self._crash(self.servers.redis, signal.SIGKILL)

    def restart_postgres(self) -> None:
        self._crash(self.servers.postgres, signal.SIGQUIT)  # No checkpoint: it must recover.

    def _crash(self, server: Server, how: signal.Signals) -> None:
        pid = server.pid()
        assert pid is not None
        os.kill(pid, how)
        until(lambda: not server.is_running())
        server.start()

    def _catch_mid_call(self, worker: Process, how: signal.Signals) -> None:
        rig = self.system.rig
        rig.provider.call("/_behave", {"least_seconds": 1})
        with suppress(TimeoutError):  # The traffic may be over.
            until(lambda: rig.count("in_flight") >= 10, seconds=3)
        worker.send_signal(how)
        rig.provider.call("/_behave", {"least_seconds": 0})


def play(servers: Servers, sagas: int, *, seed: int = 0, calm_seconds: float = 6) -> Verdict:
    with Rig(servers) as rig, ThreadPoolExecutor(2) as pool:
        system = Oversight(rig, timeout=5)
        rig.provider.call("/_behave", {"flaky": FLAKY_SHARE})
        traffic, saboteur, enough = (
            Traffic(system, sagas),
            Saboteur(system, seed),
            threading.Event(),
        )
        deciding = pool.submit(traffic.keep_deciding)
        breaking = pool.submit(saboteur.keep_breaking, enough, calm_seconds)
        try:
            traffic.start_all()
            enough.set()
            breaking.result()
            until(lambda: deciding.done() or traffic.is_over(), every=0.5, seconds=180)
        finally:
            enough.set()
            traffic.finished.set()
        deciding.result()
        traffic.evidence.faults, traffic.evidence.outages = saboteur.done, saboteur.outages
        return judge(system, traffic.evidence)
