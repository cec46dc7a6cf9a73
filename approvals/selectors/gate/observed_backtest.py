"""Observations in the shape in which the backtest judges steps. None of this is stored."""

from datetime import datetime

from approvals import models
from approvals.saga.state import Hold
from approvals.saga.vocabulary import HoldKind, Purpose
from approvals.selectors.gate import observed
from approvals.selectors.gate.past_totals import MAX_PERIOD, PastTotals, Use


class ObservedTotals(PastTotals):
    def _sent(self, agent: str, since: datetime, limit: int) -> list[Use]:
        rows = observed.with_effect().filter(agent=agent, at__gt=since - MAX_PERIOD).order_by("-at")
        columns = rows.values_list("action", "currency", "amount", "outcome", "at")[:limit]
        seen = [
            Use(action, currency, amount, 0, outcome, at, at, at)
            for action, currency, amount, outcome, at in columns
        ]
        real = super()._sent(agent, since, limit)
        if len(seen) == limit and (oldest := seen[-1].sent_at):
            known = oldest + MAX_PERIOD
            self._complete_since[agent] = max(known, self._complete_since.get(agent, known))
        return [*real, *seen]


def newest_as_steps(since: datetime, limit: int) -> list[models.Step]:
    rows = observed.as_steps().filter(at__gte=since).order_by("-at")[:limit]
    return [
        models.Step(
            run=models.Run(id=row.session, agent_id=row.agent_id, **row.run),
            key=row.step_key,
            position=0,
            action=row.action,
            agent_id=row.agent_id,
            declaration_id=row.declaration_id,
            purpose=Purpose.FORWARD,
            args=row.args,
            holds=tuple(Hold(HoldKind(kind), "") for kind in row.holds),
            created_at=row.at,
            sent_at=row.at,
        )
        for row in rows
    ]
