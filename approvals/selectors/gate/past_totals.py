"""The `recent` totals that a rule would have seen at a moment in the past."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from typing import NamedTuple

from approvals import models
from approvals.saga.approving.facts import RECENT_PERIODS
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import NO_EFFECT

MAX_READ = 200_000
MAX_PERIOD = max(RECENT_PERIODS.values())
NEVER = datetime.max.replace(tzinfo=UTC)

Turn = tuple[datetime, int]  # steps that are cleared in one transaction go by their position


class Use(NamedTuple):
    action: str
    currency: str
    amount: int | None
    position: int
    status: str
    ready_at: datetime | None
    sent_at: datetime | None
    settled_at: datetime | None


class Tally:
    """A sum over time, to which each step adds while it counts."""

    def __init__(self, changes: list[tuple[Turn, int]]) -> None:
        changes.sort()
        self._turns = [turn for turn, _ in changes]
        self._sums = [0, *accumulate(change for _, change in changes)]

    def before(self, turn: Turn) -> int:
        return self._sums[bisect_left(self._turns, turn)]


class PastTotals:
    """As in the gate, a step counts from being cleared until it ages out or proves to be void."""

    def __init__(self, steps: Sequence[models.Step], since: datetime) -> None:
        self._complete_since: dict[str, datetime] = {}
        changes: dict[tuple[str, ...], list[tuple[Turn, int]]] = defaultdict(list)
        agents = {step.agent_id for step in steps}
        for agent in agents:
            unsent = (
                Use(*(getattr(step, name) for name in Use._fields))
                for step in steps
                if step.agent_id == agent and step.sent_at is None
            )
            for use in (*self._sent(agent, since, MAX_READ // len(agents)), *unsent):
                for period, length in RECENT_PERIODS.items():
                    for turn, sign in _changes_of(use, length):
                        changes[agent, use.action, period].append((turn, sign))
                        amount = sign * (use.amount or 0)
                        changes[agent, use.action, period, use.currency].append((turn, amount))
        self._tallies = {key: Tally(found) for key, found in changes.items()}

    def knows(self, agent: str, at: datetime) -> bool:
        return at >= self._complete_since.get(agent, at)

    def at(self, at: datetime, step: models.Step, amount: int | None, currency: str) -> JsonObject:
        """The step itself included."""

        def before(*key: str) -> int:
            tally = self._tallies.get((step.agent_id, step.action, *key))
            return tally.before((at, step.position)) if tally else 0

        return {
            period: {
                "count": before(period) + 1,
                "amount": before(period, currency) + (amount or 0),
            }
            for period in RECENT_PERIODS
        }

    def _sent(self, agent: str, since: datetime, limit: int) -> list[Use]:
        sent = models.Step.objects.filter(agent=agent, sent_at__gt=since - MAX_PERIOD)
        uses = [Use(*row) for row in sent.order_by("-sent_at").values_list(*Use._fields)[:limit]]
        if len(uses) == limit and uses[-1].sent_at:
            self._complete_since[agent] = uses[-1].sent_at + MAX_PERIOD
        return uses


def _changes_of(use: Use, period: timedelta) -> Iterable[tuple[Turn, int]]:
    start = use.ready_at or use.sent_at
    ages_out = use.sent_at + period if use.sent_at else NEVER
    end = min(ages_out, use.settled_at if use.settled_at and use.status in NO_EFFECT else NEVER)
    return [((start, use.position), 1), ((end, -1), -1)] if start and start < end else []
