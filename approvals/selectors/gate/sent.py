"""How much an agent has sent. Each sum is one statement, so it is exact as of one commit."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from uuid import UUID

from approvals.models.sent import GROUP, HOUR, MINUTE, SECOND, group_of
from approvals.models.sql import any_value, query
from approvals.saga.requesters import share_of
from approvals.saga.state import Step
from approvals.saga.world import Totals

EPOCH = datetime.fromtimestamp(0, UTC)
AGENT = any_value("agent", "text")
AFTER, NEXT_SECOND, NEXT_MINUTE, NEXT_HOUR, CLEARED = (
    any_value(name, "timestamptz") for name in ("since", "second", "minute", "hour", "cleared")
)
TOTALS = f"SELECT {GROUP}, count, amount FROM approvals_senttotal WHERE agent = {AGENT}"
# Single steps up to the next whole second, seconds up to the next minute, and so on.
SINCE = f"""(
    (SELECT {group_of("step")}, 1, amount FROM approvals_step AS step
    WHERE agent_id = {AGENT} AND sent_at > {AFTER} AND sent_at < {NEXT_SECOND}
    -- Without statistics, only the order tells this index from one of all the agent's steps.
    ORDER BY sent_at)
    UNION ALL {TOTALS} AND span = '1 second' AND start >= {NEXT_SECOND} AND start < {NEXT_MINUTE}
    UNION ALL {TOTALS} AND span = '1 minute' AND start >= {NEXT_MINUTE} AND start < {NEXT_HOUR}
    UNION ALL {TOTALS} AND span = '1 hour' AND start >= {NEXT_HOUR}
    UNION ALL SELECT {GROUP}, count, amount FROM approvals_sentchange
    WHERE agent = {AGENT} AND at >= {NEXT_SECOND}
) AS sent ({GROUP}, count, amount)"""
BY_CURRENCY = f"""
    SELECT currency, sum(count), sum(amount) FROM {SINCE} WHERE team = %(team)s GROUP BY currency
"""
BY_HOUR = """
    SELECT start, currency, sum(count), sum(amount) FROM (
        SELECT agent, team, start, currency, count, amount
        FROM approvals_senttotal WHERE span = '1 hour'
        UNION ALL SELECT agent, team, date_bin('1 hour', at, 'epoch'), currency, count, amount
        FROM approvals_sentchange
    ) AS sent
    WHERE agent = %(agent)s AND team = %(team)s AND start > %(since)s AND start < %(until)s
    GROUP BY start, currency
"""
RECENT_ELSEWHERE = f"""
    SELECT sum(count), sum(amount) FILTER (WHERE currency = %(currency)s) FROM (
        SELECT currency, count, amount FROM {SINCE} WHERE action = %(action)s AND is_counted
        UNION ALL SELECT currency, -1, -amount FROM (
            -- OFFSET has these found by their run, and not among all of the agent's.
            SELECT {group_of("step")}, sent_at, amount FROM approvals_step AS step
            WHERE run_id = %(run)s OFFSET 0
        ) AS own ({GROUP}, sent_at, amount)
        WHERE agent = %(agent)s AND action = %(action)s AND is_counted AND sent_at > %(since)s
        UNION ALL SELECT currency, 1, amount FROM approvals_step
        WHERE status = 'ready' AND agent_id = {AGENT} AND action = %(action)s
            AND run_id <> %(run)s AND ({CLEARED} IS NULL OR ready_at < {CLEARED})
    ) AS used
"""


def recent_use(run_id: UUID, step: Step, since: datetime) -> Totals:
    """What `recent` counts in other runs."""
    about = {"agent": step.agent_id, "action": step.action, "currency": step.currency}
    own = {"run": run_id, "cleared": step.ready_at}
    [(count, amount)] = query(RECENT_ELSEWHERE, about | own | _window(since))
    return Totals(int(count or 0), int(amount or 0))


def by_currency(agent: str, team: str, since: datetime) -> Iterator[tuple[str, Totals]]:
    for currency, count, amount in query(BY_CURRENCY, _whose(agent, team) | _window(since)):
        yield currency, Totals(int(count), int(amount or 0))


def by_hour(
    agent: str, team: str, since: datetime, until: datetime
) -> Iterator[tuple[datetime, str, Totals]]:
    """The whole hours of UTC that reach into that time."""
    values = _whose(agent, team) | {"since": since - HOUR, "until": until}
    for hour, currency, count, amount in query(BY_HOUR, values):
        yield hour, currency, Totals(int(count), int(amount))


def _whose(agent: str, team: str) -> dict[str, object]:
    return {"team": "", **share_of(agent, team)}


def _window(since: datetime) -> dict[str, object]:
    def next_whole(span: timedelta) -> datetime:
        return since - (since - EPOCH) % span + span

    ends = {"second": next_whole(SECOND), "minute": next_whole(MINUTE), "hour": next_whole(HOUR)}
    return {"since": since, **ends}
