"""An agent's last hour, against the busiest hour of its own history."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from approvals import models
from approvals.catalog.policy import UnusualVolume
from approvals.models.sent import HOUR
from approvals.saga.money import format_money
from approvals.saga.requesters import person_behind, share_of
from approvals.saga.state import Step
from approvals.selectors.gate import sent

# As many as can start at once and unseen by each other: the convoys of four workers.
STEPS_UNSEEN = 128


@dataclass(frozen=True)
class Volume:
    count: int
    spend: Counter[str]


Measure = Callable[[str, str, datetime], Volume]


def unusual_volume(
    step: Step, team: str, guard: UnusualVolume | None, now: datetime, measure: Measure
) -> str:
    """Why this step would be one too many, if it would."""
    if not guard:
        return ""
    agent, until = step.agent_id, now.replace(minute=0, second=0, microsecond=0) - HOUR
    usual = busiest_hour(agent, team, until, guard.history, guard.at_least)
    if usual is None:
        return ""
    recent = measure(agent, team, now - HOUR)
    count, spend = recent.count + 1, recent.spend[step.currency] + (step.amount or 0)
    if count >= guard.at_least and count > guard.factor * usual.count:
        seen = f"{count} steps in an hour, against {usual.count}"
    elif step.amount and spend > guard.factor * usual.spend[step.currency] > 0:
        most = format_money(usual.spend[step.currency], step.currency)
        seen = f"{format_money(spend, step.currency)} in an hour, against {most}"
    else:
        return ""
    accepted_at = volume_last_accepted_at(agent, team)
    # Two hours on, the volume that a manager accepted has become part of the history.
    if accepted_at and accepted_at > now - 2 * HOUR:
        return ""
    whom = f"{agent} in the team {team}" if team and person_behind(agent) else agent
    return f"Automatic approval is suspended for {whom}: {seen} in its busiest hour before."


def is_near_limit(
    step: Step, team: str, guard: UnusualVolume | None, now: datetime, measure: Measure
) -> bool:
    """Whether such steps, starting all at once, could pass it. Then they must take turns."""

    def with_unseen(agent: str, team: str, since: datetime) -> Volume:
        seen = measure(agent, team, since)
        unseen = Counter({step.currency: STEPS_UNSEEN * (step.amount or 0)})
        return Volume(seen.count + STEPS_UNSEEN, seen.spend + unseen)

    return bool(unusual_volume(step, team, guard, now, with_unseen))


def volume_since(agent: str, team: str, since: datetime) -> Volume:
    totals = dict(sent.by_currency(agent, team, since))
    spend = Counter({currency: one.amount for currency, one in totals.items() if one.amount})
    return Volume(sum(one.count for one in totals.values()), spend)


@lru_cache(maxsize=1024)
def busiest_hour(
    agent: str, team: str, until: datetime, history: timedelta, at_least: int
) -> Volume | None:
    """The agent's highest hourly count and spend. None: too little history to compare with."""
    counts: Counter[datetime] = Counter()
    spend: Counter[str] = Counter()
    for hour, currency, totals in sent.by_hour(agent, team, until - history, until):
        counts[hour] += totals.count
        spend[currency] = max(spend[currency], totals.amount)
    return Volume(max(counts.values()), +spend) if counts.total() >= max(at_least, 1) else None


def volume_last_accepted_at(agent: str, team: str) -> datetime | None:
    """When a manager last lifted this agent's suspension."""
    lifted = models.Pause.objects.filter(
        kind=models.Pause.Kind.UNUSUAL_VOLUME, **share_of(agent, team), lifted_at__isnull=False
    )
    return lifted.order_by("-lifted_at").values_list("lifted_at", flat=True).first()
