"""Holding Oversight's account of a chaos run against the provider's books."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from benchmarks.systems import Oversight

GATED = ("charge", "payout")
LATEST_LAPSE = """
    SELECT count(*), coalesce(extract(epoch FROM max(ended_at - lease_until)), 0)::float
    FROM approvals_attempt WHERE ended_at >= lease_until
"""


@dataclass
class Evidence:
    """What the callers know, by order."""

    runs: dict[str, str] = field(default_factory=dict)  # acknowledged
    decisions: dict[str, str] = field(default_factory=dict)  # acknowledged
    approvals_sent_at: dict[str, float] = field(default_factory=dict)
    faults: Counter[str] = field(default_factory=Counter)
    healed_at: list[float] = field(default_factory=list)


@dataclass
class Verdict:
    sagas: int
    effects: int
    faults: dict[str, int]
    endings: dict[str, int]
    lapsed_leases: int
    repeated: int
    unapproved: int
    unlisted: int
    falsely_done: int
    lost: int
    longest_standstill_seconds: float  # from the end of a fault to the provider's next effect
    latest_lapse_noticed_seconds: float  # after the lease's end

    @property
    def broken_promises(self) -> int:
        return self.repeated + self.unapproved + self.unlisted + self.falsely_done + self.lost


def judge(system: Oversight, evidence: Evidence) -> Verdict:
    runs = {run["key"]: run for run in _all_runs(system)}
    books = system.rig.provider.call("/_books")
    effects = [record for record in books if record["status"] == "done"]
    happened = Counter((effect["kind"], effect["order"]) for effect in effects)
    system.rig.command("audit", "verify")
    ((lapsed, latest_lapse),) = system.rig.sql(LATEST_LAPSE)
    times = [record["at"] for record in books]
    following = {healed: bisect(times, healed) for healed in evidence.healed_at}
    return Verdict(
        sagas=len(evidence.runs),
        effects=len(effects),
        faults=dict(evidence.faults),
        endings=dict(Counter(run["status"] for run in runs.values())),
        lapsed_leases=lapsed,
        repeated=sum(count - 1 for count in happened.values()),
        unapproved=sum(
            record["at"] < evidence.approvals_sent_at.get(record["order"], float("inf"))
            for record in books
            if record["kind"] in GATED
        ),
        unlisted=sum(not _accounts_for(runs.get(effect["order"]), effect) for effect in effects),
        falsely_done=sum(
            not happened["release" if step["status"] == "compensated" else step["action"], order]
            for order, run in runs.items()
            for step in run["steps"]
            if step["status"] in ("succeeded", "compensated")
        ),
        lost=sum(not _has_kept(runs.get(order), order, evidence) for order in evidence.runs),
        longest_standstill_seconds=max(
            (times[at] - healed for healed, at in following.items() if at < len(times)), default=0
        ),
        latest_lapse_noticed_seconds=latest_lapse,
    )


def _all_runs(system: Oversight) -> Iterator[Any]:
    cursor = ""
    while cursor is not None:
        page = system.person.call(f"/api/v1/runs?limit=100&cursor={cursor}")
        yield from page["items"]
        cursor = page["next"]


def _accounts_for(run: Any, effect: Any) -> bool:
    """Verified, undone, or listed."""
    for step in run["steps"] if run else ():
        if step["idempotency_key"] == effect["ref"]:
            is_listed = any(one["step"] == step["key"] for one in run["remaining_effects"])
            is_wanted = step["undoes"] or run["status"] not in ("compensated", "cancelled")
            is_verified = step["status"] == "succeeded" and bool(is_wanted)
            return is_listed or is_verified or step["status"] == "compensated"
    return False


def _has_kept(run: Any, order: str, evidence: Evidence) -> bool:
    if run is None or run["id"] != evidence.runs[order]:
        return False
    decided = [one["decision"] for step in run["steps"] for one in step["decisions"]]
    return order not in evidence.decisions or evidence.decisions[order] in decided
