"""The agents and people of a chaos run."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from typing import Any

from benchmarks.calls import UNREACHABLE, Endpoint, Refused, until
from benchmarks.systems import Oversight
from benchmarks.verdict import GATED, Evidence

MAX_UNDER_WAY = 150
STARTED_AT_ONCE = 50
TRICKLE_SECONDS = 0.5
ASKED_AGAIN_AT_ONCE = 10
AGAIN = "again"


@dataclass
class Traffic:
    """Agents and people who ask again until they get an answer, as real ones do."""

    system: Oversight
    sagas: int
    started: int = 0
    evidence: Evidence = field(default_factory=Evidence)
    finished: threading.Event = field(default_factory=threading.Event)
    people_are_away: bool = False

    def start_all(self, share: Callable[[], float]) -> None:
        """Up to `share()` of the sagas. While that is below 1, more trickle in without end."""
        with ThreadPoolExecutor(4) as pool:
            while (allowed := int(share() * self.sagas)) < self.sagas or self.started < self.sagas:
                if self.started >= allowed:
                    time.sleep(TRICKLE_SECONDS)
                until(lambda: self.finished.is_set() or self._has_room(), every=0.2)
                if self.finished.is_set():
                    return
                count = max(1, min(STARTED_AT_ONCE, allowed - self.started))
                batch = range(self.started, self.started + count)
                list(pool.map(self._start, batch))
                self.started = batch.stop

    def keep_deciding(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            while not self.finished.wait(0.1):
                if self.people_are_away:
                    continue
                queue = insist(self.system.person, "/api/v1/approvals?limit=100")
                list(pool.map(self._decide, queue["items"]))

    def ask_again(self, dice: Random) -> bool:
        """For payments that were made, under new run keys. False if there are none yet."""
        paid = {
            record["order"]: record["kind"]
            for record in self.system.rig.provider.call("/_books")
            if record["kind"] in GATED and record["status"] == "done"
        }
        orders = sorted(paid.keys() - self.evidence.asked_again)
        for order in dice.sample(orders, min(len(orders), ASKED_AGAIN_AT_ONCE)):
            self.evidence.asked_again.add(order)
            step = {"action": paid[order], "key": AGAIN, "args": {"order": order}}
            insist(self.system.agent, "/api/v1/runs", {"key": f"{order}-again", "steps": [step]})
        return bool(orders)

    def is_over(self) -> bool:
        return self._under_way() == 0

    def _has_room(self) -> bool:
        return self._under_way() + STARTED_AT_ONCE <= MAX_UNDER_WAY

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
        """People stop a second payment only if they are told of the first."""
        order = step["args"]["order"]
        is_duplicate = any(hold["kind"] == "duplicate" for hold in step["holds"])
        decision = "reject" if is_duplicate or Random(order).random() < 0.05 else "approve"
        if decision == "approve":
            self.evidence.approvals_sent_at.setdefault(order, time.time())
        path = f"/api/v1/runs/{step['run_id']}/steps/{step['key']}/decision"
        body = {"decision": decision, "revision": step["revision"], "note": "Decided."}
        insist(self.system.person, path, body)
        if step["key"] != AGAIN:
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
