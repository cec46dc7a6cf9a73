"""Gated three-step sagas a second, and the time from an approval to the provider's call."""

import time
from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks.calls import at_once, p95, seconds_of
from benchmarks.rig import Rig, Servers
from benchmarks.systems import SYSTEMS, System
from benchmarks.usage import processor_seconds_of

RUNS, WARM_UP, ROUNDS, APPROVALS_TIMED = 300, 30, 5, 100
IDLE_SECONDS = 0.05


def play(system: System, runs: int) -> None:
    """Start all, wait for the gate, approve all, wait for the end."""
    before = system.rig.count("pack")
    run_ids = at_once(system.start, [f"order-{before + number}" for number in range(runs)])
    system.wait_for_gates(before + runs, runs)
    at_once(system.approve, run_ids)
    system.wait_for_ends(before + runs)


def approval_delays(system: System) -> list[float]:
    before = system.rig.count("pack")
    orders = [f"timed-{number}" for number in range(APPROVALS_TIMED)]
    run_ids = at_once(system.start, orders)
    system.wait_for_gates(before + len(orders), len(orders))
    approved_at = {}
    for order, run_id in zip(orders, run_ids, strict=True):
        time.sleep(IDLE_SECONDS)
        approved_at[order] = time.time()
        system.approve(run_id)
    system.wait_for_ends(before + len(orders))
    charges = (one for one in system.rig.provider.call("/_books") if one["kind"] == "charge")
    return [one["at"] - approved_at[one["order"]] for one in charges if one["order"] in approved_at]


def processor_seconds(system: System) -> dict[str, float]:
    pids = {part: process.pid for part, process in system.processes().items()}
    postgres = system.rig.servers.postgres.pid()
    assert postgres is not None
    return {
        part: processor_seconds_of(pid) for part, pid in {**pids, "PostgreSQL": postgres}.items()
    }


class Rounds:
    """Of several set-ups that take turns."""

    def __init__(self) -> None:
        self._rates: defaultdict[str, list[float]] = defaultdict(list)
        self._costs: defaultdict[str, list[dict[str, float]]] = defaultdict(list)

    def play(self, name: str, system: System, runs: int) -> None:
        before = processor_seconds(system)
        self._rates[name].append(runs / seconds_of(partial(play, system, runs)))
        after = processor_seconds(system)
        self._costs[name].append({one: 1000 * (after[one] - before[one]) / runs for one in after})

    def ratio(self, name: str, base: str) -> float:
        return median(self._rates[name]) / median(self._rates[base])

    def report(self, base: str) -> None:
        for name, rates in self._rates.items():
            costs = self._costs[name]
            parts = (f"{part} {median(one[part] for one in costs):.1f}" for part in costs[0])
            print(
                f"{name:14} {median(rates):6.1f} sagas/s ({min(rates):.1f} to {max(rates):.1f}), "
                f"{self.ratio(name, base):.2f} x {base}. "
                f"Processor time a saga, in ms: {', '.join(parts)}"
            )


def measure(servers: Servers) -> None:
    rounds, delays = Rounds(), defaultdict(list)
    # The systems take turns, so that a busy minute on the machine does not fall on one of them.
    for _ in range(ROUNDS):
        for name, make in SYSTEMS.items():
            with Rig(servers) as rig:
                system = make(rig)
                play(system, WARM_UP)
                rounds.play(name, system, RUNS)
                delays[name].append([1000 * delay for delay in approval_delays(system)])
    rounds.report("DBOS")
    slowest = {name: median(map(p95, each)) for name, each in delays.items()}
    for name, each in delays.items():
        print(
            f"{name:14} approval to call: p50 {median(map(median, each)):.1f} ms, "
            f"p95 {slowest[name]:.1f} ms ({slowest[name] / slowest['DBOS']:.2f} x DBOS)"
        )
