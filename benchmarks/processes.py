"""Gated sagas a second with two web processes and three workers, and what each waits for."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

import psycopg

from benchmarks.calls import Endpoint, free_port, until
from benchmarks.rig import Process, Rig, Servers
from benchmarks.sagas import ROUNDS, RUNS, WARM_UP, Rounds, play
from benchmarks.systems import Oversight
from benchmarks.usage import processor_seconds_of, seconds_without_a_core

SAMPLE_EVERY_SECONDS = 0.05
IN_TRANSACTION = """
    SELECT application_name, CASE
        WHEN wait_event_type IS NULL THEN 'computing'
        WHEN wait_event_type = 'Client' THEN 'waiting for the process'
        WHEN wait_event LIKE 'WAL%' THEN 'waiting for the disk'
        WHEN wait_event_type = 'Lock' THEN 'waiting for a lock'
        ELSE 'other' END
    FROM pg_stat_activity WHERE state <> 'idle' AND application_name IN ('web', 'worker')
"""


class InTurn(Endpoint):
    """As a load balancer would."""

    def __init__(self, *endpoints: Endpoint) -> None:
        self._endpoints = cycle(endpoints)

    def fetch(self, path: str, body: object = None) -> bytes:
        return next(self._endpoints).fetch(path, body)


class Several(Oversight):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self.port = free_port()
        self._more = {"web 2": self.start_web()}
        self._more |= {f"worker {number}": self.start_worker() for number in (2, 3)}
        rig.wait_for_answer(self.agent.at(self.port), "/healthz")
        self.agent, self.person = (InTurn(x, x.at(self.port)) for x in (self.agent, self.person))
        until(lambda: len(rig.sql("SELECT 1 FROM approvals_workerheartbeat")) == 3, every=0.1)

    def start_web(self, **settings: str) -> Process:
        return super().start_web(DATABASE_URL=f"{self.rig.database_url}&application_name=web")

    def start_worker(self, **settings: str) -> Process:
        return super().start_worker(DATABASE_URL=f"{self.rig.database_url}&application_name=worker")

    def processes(self) -> dict[str, Process]:
        return super().processes() | self._more


def measure(running: Servers) -> None:
    rounds = Rounds()
    for _ in range(ROUNDS):
        for name, make in {"1 + 1": Oversight, "2 + 3": Several}.items():
            with Rig(running) as rig:
                play(system := make(rig), 3 * WARM_UP)
                rounds.play(name, system, RUNS)
    rounds.report("1 + 1")
    with Rig(running) as rig:
        play(system := Several(rig), 3 * WARM_UP)
        with _watching_processes(system), _watching_transactions(rig):
            play(system, 3 * RUNS)


@contextmanager
def _watching_processes(system: Oversight) -> Iterator[None]:
    def used() -> dict[str, tuple[float, float]]:
        pids = {name: process.pid for name, process in sorted(system.processes().items())}
        return {x: (processor_seconds_of(y), seconds_without_a_core(y)) for x, y in pids.items()}

    before, started = used(), time.monotonic()
    yield
    seconds = time.monotonic() - started
    for name, (running, queued) in used().items():
        print(
            f"{name:9} ran for {(running - before[name][0]) / seconds:.0%} of the time, and on "
            f"average {(queued - before[name][1]) / seconds:.1f} of its threads waited for a core"
        )


@contextmanager
def _watching_transactions(rig: Rig) -> Iterator[None]:
    seen: dict[str, Counter[str]] = {"web": Counter(), "worker": Counter()}
    stop = threading.Event()

    def sample() -> None:
        with psycopg.connect(rig.database_url, autocommit=True) as connection:
            while not stop.wait(SAMPLE_EVERY_SECONDS):
                for name, state in connection.execute(IN_TRANSACTION):
                    seen[name][state] += 1

    (sampler := threading.Thread(target=sample)).start()
    try:
        yield
    finally:
        stop.set()
        sampler.join()
    for name, states in seen.items():
        shares = (f"{state} {count / states.total():.0%}" for state, count in states.most_common())
        print(f"PostgreSQL in a {name} transaction ({states.total()} samples): {', '.join(shares)}")
