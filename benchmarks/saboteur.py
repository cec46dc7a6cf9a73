"""The faults of a chaos run."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, cycle
from random import Random
from typing import Any

import psycopg

from benchmarks.calls import until
from benchmarks.exposed import Exposed
from benchmarks.rig import Process
from benchmarks.traffic import Traffic
from oversight.database.silence import MAX_SILENCE_SECONDS
from oversight.embedded import Server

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
STILL_SENDING = """
    SELECT 1 FROM approvals_attempt
    WHERE ended_at IS NULL AND started_at <= to_timestamp(%s) AND lease_until > now()
"""
AWAITS_APPROVAL = "SELECT 1 FROM approvals_step WHERE status = 'needs_approval' LIMIT 1"
UNREACHABLE_PAUSE = "SELECT 1 FROM approvals_pause WHERE kind = 'unreachable' AND lifted_at IS NULL"
HEARTBEATS = "SELECT 1 FROM approvals_workerheartbeat WHERE name LIKE ANY(%s)"
CUT_OFF_SECONDS = 4  # longer than all the retries of a step take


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

    def __init__(self, system: Exposed, traffic: Traffic, seed: int) -> None:
        self.traffic, self.evidence = traffic, traffic.evidence
        self.system, self.rig, self.dice = system, system.rig, Random(seed)
        self.servers, self._numbers = system.rig.servers, count()
        system.worker.kill()  # The provider could not tell its calls from the others'.
        self.workers = [self._start_worker(), self._start_worker()]
        self._wait_for_workers()
        self.faults = [
            self.kill_worker,
            self.empty_redis,
            self.freeze_worker,
            self.reorder_identity,
            self.silence_database,
            self.rotate_key,
            self.kill_web,
            self.restart_postgres,
            self.change_identity,
            self.cut_provider_off,
            self.restart_redis,
            self.freeze_web,
            *([self.restart_pooler] if system.pooler else []),
        ]
        self.done = self.evidence.faults

    def share_of_traffic(self) -> float:
        """Some is kept for each kind of fault that is still to come, and for afterwards."""
        return (len(self.done) + 1) / (len(self.faults) + 1)

    def keep_breaking(self, stop: threading.Event, calm_seconds: float, *, once: bool) -> None:
        for fault in self.faults if once else cycle(self.faults):
            if stop.wait(self.dice.uniform(0.5, 1.5) * calm_seconds):
                return
            self._wait_for_an_effect()
            self.evidence.fault_times[time.time()] = fault.__name__
            fault()
            self.done[fault.__name__] += 1

    def kill_worker(self) -> None:
        """Until its calls are taken over: a freeze that hit those runs would add its own wait."""
        name, worker = self.workers.pop(0)
        attempt = self._freeze_mid_call(name, worker)
        worker.kill()
        self.workers.append(self._start_worker())
        self._wait_for_workers()
        wait_for(lambda: self.rig.sql(HAS_ENDED, attempt))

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
        with self._amid_a_decision() as transaction:
            self._freeze(self.system.web)
        wait_for(lambda: not self.rig.sql(HOLDS_LOCKS, transaction))
        self.system.web.send_signal(signal.SIGCONT)

    def silence_database(self) -> None:
        """Every open connection, one of them with a run's lock, until all have been given up."""
        with self._amid_a_decision() as transaction:
            began = time.time()
            for relay in self.system.relays:
                relay.silence()
        self.evidence.outages.append((began, began + MAX_SILENCE_SECONDS))
        wait_for(lambda: not any(relay.still_in_use() for relay in self.system.relays))
        wait_for(lambda: not self.rig.sql(HOLDS_LOCKS, transaction))
        self._note_recovery(began)

    def cut_provider_off(self) -> None:
        began = time.time()
        self.rig.provider.call("/_cut_off")
        wait_for(lambda: self.rig.sql(UNREACHABLE_PAUSE))
        time.sleep(CUT_OFF_SECONDS)
        self.rig.provider.call("/_open", {"port": self.system.provider_port})
        is_back_at = time.time()
        wait_for(lambda: not self.rig.sql(UNREACHABLE_PAUSE))
        self.evidence.outages.append((began, time.time()))
        self._note_recovery(is_back_at)

    def reorder_identity(self) -> None:
        self.system.identity.reverse()
        self._apply_and_ask_again()

    def change_identity(self) -> None:
        other = {"order": "order", "amount": "currency", "currency": "amount"}
        self.system.identity = [other[name] for name in self.system.identity]
        self._apply_and_ask_again()

    def rotate_key(self) -> None:
        """While steps wait for approval. The old key is revoked once no call has it in hand."""
        self.traffic.people_are_away = True
        wait_for(lambda: self.rig.sql(AWAITS_APPROVAL))
        old, self.system.key = self.system.key, f"rotated-key-{next(self._numbers)}"
        self.rig.provider.call("/_behave", {"keys": [old, self.system.key]})
        self.system.apply_catalog()
        applied_at = time.time()
        wait_for(lambda: not self.rig.sql(STILL_SENDING, applied_at))
        self.rig.provider.call("/_behave", {"keys": [self.system.key]})
        self.traffic.people_are_away = False

    def empty_redis(self) -> None:
        self.servers.redis_client().flushall()

    def restart_redis(self) -> None:
        self._crash(self.servers.redis, signal.SIGKILL)

    def restart_postgres(self) -> None:
        self._crash(self.servers.postgres, signal.SIGQUIT)  # No checkpoint: it must recover.

    def restart_pooler(self) -> None:
        assert self.system.pooler
        self._crash(self.system.pooler, signal.SIGKILL)

    def _crash(self, server: Server, how: signal.Signals) -> None:
        pid, began = server.pid(), time.time()
        assert pid is not None
        os.kill(pid, how)
        until(lambda: not server.is_running())
        server.start()
        if server is not self.servers.redis:  # Work goes on without it.
            self.evidence.outages.append((began, time.time()))

    def _apply_and_ask_again(self) -> None:
        self.system.apply_catalog()
        wait_for(lambda: self.traffic.ask_again(self.dice))

    @contextmanager
    def _amid_a_decision(self) -> Iterator[str]:
        """Holds up a transaction of the web process that has locked a run."""
        with psycopg.connect(self.rig.database_url) as obstacle:
            obstacle.execute("LOCK TABLE approvals_decision IN SHARE MODE")
            (transaction,), *_ = wait_for(lambda: self.rig.sql(STORING_A_DECISION))
            yield transaction

    def _note_recovery(self, since: float) -> None:
        """A new saga has got through the web process and a worker."""
        self._wait_for_an_effect()
        self.evidence.recoveries.append(time.time() - since)

    def _start_worker(self) -> tuple[str, Process]:
        name = f"worker-{next(self._numbers)}"
        url = f"http://127.0.0.1:{self.system.provider_port}/{name}"
        return name, self.system.start_worker(PROVIDER_URL=url)

    def _wait_for_workers(self) -> None:
        """Or the next fault could take away the only one, and no run could move."""
        names = [f"%:{worker.pid}" for _, worker in self.workers]
        wait_for(lambda: len(self.rig.sql(HEARTBEATS, names)) == len(names))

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
