"""Gated sagas a second for an agent with a busy past, beside one that has none."""

import sys
from datetime import timedelta

from benchmarks.calls import until
from benchmarks.filling import evenly, fill_with_ages
from benchmarks.rig import Rig, Servers, servers
from benchmarks.sagas import ROUNDS, WARM_UP, Rounds, play
from benchmarks.systems import CATALOG, Oversight

RUNS, STEPS_IN_A_BUSY_HOUR, MIN_RATIO = 200, 100_000, 0.9
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
CAP = """
rules:
  - name: daily-cap
    when: recent.day.count > 10000000
    then: deny
"""
# Not `/summary`, whose own time would grow with the runs.
STILL_AT_WORK = "SELECT 1 FROM approvals_run WHERE due_at < now() + interval '1 minute' LIMIT 1"


class Capped(Oversight):
    """With the default volume guard, and a rule on `recent` that every step meets."""

    def apply_catalog(self) -> None:
        capped = self.rig.servers.folder / "capped.yaml"
        capped.write_text(CATALOG.read_text() + CAP)
        self.rig.command("apply", str(capped))

    def wait_for_gates(self, packed: int, waiting: int) -> None:
        self._wait_for("pack", packed)
        self._charges_due = self.rig.count("charge") + waiting

    def wait_for_ends(self, total: int) -> None:
        self._wait_for("charge", self._charges_due)

    def _wait_for(self, kind: str, count: int) -> None:
        until(lambda: self.rig.count(kind) >= count)
        until(lambda: not self.rig.sql(STILL_AT_WORK))


def measure(running: Servers) -> None:
    with Rig(running) as busy_rig, servers() as others, Rig(others) as new_rig:
        systems = {"a busy past": Capped(busy_rig), "no past": Capped(new_rig)}
        _give_a_past(systems["a busy past"])
        rounds = Rounds()
        for system in systems.values():
            play(system, WARM_UP)
        for _ in range(ROUNDS):
            for name, system in systems.items():
                rounds.play(name, system, RUNS)
    rounds.report("no past")
    if rounds.ratio("a busy past", "no past") < MIN_RATIO:
        sys.exit("The past slows the present.")


def _give_a_past(system: Oversight) -> None:
    """A week. Yesterday's busy hour is where the day's total begins, and makes today's usual."""
    ages = [
        *evenly(STEPS_IN_A_BUSY_HOUR // 2, 7 * DAY, HOUR),
        *evenly(STEPS_IN_A_BUSY_HOUR, DAY, DAY - HOUR),
        *evenly(STEPS_IN_A_BUSY_HOUR, HOUR, timedelta(0)),
    ]
    fill_with_ages(system, sorted(ages, reverse=True))
