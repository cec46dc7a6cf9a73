"""Sagas under real faults. The provider's books are the judge."""

import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random
from typing import Any

import psycopg

from benchmarks.calls import UNREACHABLE, Endpoint, Refused, until
from benchmarks.rig import Process, Rig, Servers
from benchmarks.systems import Oversight
from benchmarks.verdict import Evidence, Verdict, judge
from oversight.embedded import Server

MAX_UNDER_WAY = 150
FLAKY_SHARE = 0.01
TRICKLE_SECONDS = 0.5
PATIENCE_SECONDS = 120  # Only a run that is failing uses it up.

OPEN_ATTEMPT = """
    SELECT id FROM approvals_attempt
    WHERE idempotency_key = %s AND started_at <= to_timestamp(%s) AND ended_at IS NULL
"""
HAS_ENDED = "SELECT 1 FROM approvals_attempt WHERE id = %s AND ended_at IS NOT NULL"
STORING_A_DECISION = """
    SELECT virtualtransaction FROM pg_locks
    WHERE relation = 'approvals_decision'::regclass AND mode = 'RowExclusiveLock' AND NOT granted
"""
HOLDS_LOCKS = "SELECT 1 FROM pg_locks WHERE virtualtransaction = %s"


@dataclass
class Traffic:
    """Agents and people who ask again until they get an answer, as real ones do."""

    system: Oversight
    sagas: int
    started: int = 0
    evidence: Evidence = field(default_factory=Evidence)
    finished: threading.Event = field(default_factory=threading.Event)

    def start_all(self, share: Callable[[], float]) -> None:
        """Up to `share()` of the sagas. While that is below 1, more trickle in without end."""
        with ThreadPoolExecutor(4) as pool:
            while (allowed := int(share() * self.sagas)) < self.sagas or self.started < self.sagas:
                if self.started >= allowed:
                    time.sleep(TRICKLE_SECONDS)
                until(lambda: self._under_way() < MAX_UNDER_WAY, every=0.2)
                batch = range(self.started, self.started + max(1, min(50, allowed - self.started)))
                list(pool.map(self._start, batch))
                self.started = batch.stop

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


def wait_for(look: Callable[[], Any]) -> Any:
    """Returns the first thing that it sees."""
    seen: list[Any] = []

    def has_seen() -> bool:
        seen[:] = [look()]
        return bool(seen[0])

    until(has_seen, every=0.05, seconds=PATIENCE_SECONDS)
    return seen[0]


class Saboteur:
    """Each fault waits until there is something to break, and lasts until that has broken."""

    def __init__(self, system: Oversight, seed: int) -> None:
        self.system, self.rig, self.dice = system, system.rig, Random(seed)
        self.servers, self._numbers = system.rig.servers, count()
        system.worker.kill()  # The provider could not tell its calls from the others'.
        self.workers = [self._start_worker(), self._start_worker()]
        self.faults = [
            self.kill_worker,
            self.empty_redis,
            self.freeze_worker,
            self.kill_web,
            self.restart_postgres,
            self.restart_redis,
            self.freeze_web,
        ]
        self.done: Counter[str] = Counter()
        self.outages: list[tuple[float, float]] = []

    def share_of_traffic(self) -> float:
        """Some is kept for each kind of fault that is still to come, and for afterwards."""
        return (len(self.done) + 1) / (len(self.faults) + 1)

    def keep_breaking(self, stop: threading.Event, calm_seconds: float) -> None:
        for fault in cycle(self.faults):
            if stop.wait(self.dice.uniform(0.5, 1.5) * calm_seconds):
                return
            self._wait_for_an_effect()
            began = time.time()
            fault()
            self.done[fault.__name__] += 1
            if fault in (self.restart_postgres, self.restart_redis):
                self.outages.append((began, time.time()))

    def kill_worker(self) -> None:
        name, worker = self.workers.pop(0)
        self._freeze_mid_call(name, worker)
        worker.kill()
        self.workers.append(self._start_worker())

    def kill_web(self) -> None:
        self.system.web.kill()
        self.system.web.wait()
        self.system.web = self.system.start_web()
        self.rig.wait_for_answer(self.system.agent, "/healthz")

    def freeze_worker(self) -> None:
        """Until the other has found its lease lapsed, so that it wakes up too late."""
        name, worker = self.workers[0]
        attempt = self._freeze_mid_call(name, worker)
        wait_for(lambda: self.rig.sql(HAS_ENDED, attempt))
        worker.send_signal(signal.SIGCONT)

    def freeze_web(self) -> None:
        """While it holds a run's lock, and until PostgreSQL has taken that away."""
        with psycopg.connect(self.rig.database_url) as obstacle:
            obstacle.execute("LOCK TABLE approvals_decision IN SHARE MODE")
            (transaction,), *_ = wait_for(lambda: self.rig.sql(STORING_A_DECISION))
            self._freeze(self.system.web)
        wait_for(lambda: not self.rig.sql(HOLDS_LOCKS, transaction))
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

    def _start_worker(self) -> tuple[str, Process]:
        name = f"worker-{next(self._numbers)}"
        url = f"{self.rig.environment['PROVIDER_URL']}/{name}"
        return name, self.system.start_worker(PROVIDER_URL=url)

    def _wait_for_an_effect(self) -> None:
        before = self.rig.count("reserve")
        wait_for(lambda: self.rig.count("reserve") > before)

    def _freeze(self, process: Process) -> None:
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)

    def _freeze_mid_call(self, name: str, worker: Process) -> int:
        """Returns an attempt that has reached the provider, and whose reply it still awaits."""
        provider = self.rig.provider
        while True:
            provider.call("/_behave", {"trapped": name, "caught": {}})
            key, at = wait_for(lambda: provider.call("/_caught").get(name))
            self._freeze(worker)
            provider.call("/_behave", {"trapped": ""})
            if attempts := self.rig.sql(OPEN_ATTEMPT, key, at):
                return int(attempts[0][0])
            worker.send_signal(signal.SIGCONT)  # The call timed out first.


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
            # The traffic outlasts the first fault of each kind, and any later one under way.
            traffic.start_all(lambda: 1 if breaking.done() else saboteur.share_of_traffic())
            enough.set()
            traffic.start_all(lambda: 1 if breaking.done() else 0)
            breaking.result()
            until(lambda: deciding.done() or traffic.is_over(), every=0.5, seconds=180)
        finally:
            enough.set()
            traffic.finished.set()
        deciding.result()
        traffic.evidence.faults, traffic.evidence.outages = saboteur.done, saboteur.outages
        return judge(system, traffic.evidence)
