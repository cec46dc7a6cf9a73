"""What a rule sees of a step."""

from datetime import timedelta

from approvals.saga.state import Run, Step, scope_of
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import NO_EFFECT, UNSENT, Purpose, StepStatus
from approvals.saga.world import World

RECENT_PERIODS = {"hour": timedelta(hours=1), "day": timedelta(days=1)}
# `recent` counts the steps with these statuses that were sent within its period, and the `ready`
# ones that were cleared before the step in question. The world counts those of other runs.
COUNTED_ONCE_SENT = frozenset(StepStatus) - NO_EFFECT - UNSENT


def facts_of(run: Run, world: World, step: Step) -> JsonObject:
    periods = RECENT_PERIODS if world.rules_use_recent else {}
    recent = {name: _recent(run, world, step, period) for name, period in periods.items()}
    return facts_given(run, step, recent)


def facts_given(run: Run, step: Step, recent: JsonObject) -> JsonObject:
    money = None if step.amount is None else {"amount": step.amount, "currency": step.currency}
    return {
        "action": step.action,
        "args": step.args,
        "money": money,
        "agent": step.agent_id,
        "run": scope_of(run)["run"],
        "is_undo": step.purpose == Purpose.UNDO,
        "recent": recent,
    }


def _recent(run: Run, world: World, step: Step, period: timedelta) -> JsonObject:
    """This step included, so that a rule can say where the total must stop."""
    since, own_turn = world.now - period, (step.ready_at or world.now, step.position)

    def is_counted(other: Step) -> bool:
        if other is step or (other.action, other.agent_id) != (step.action, step.agent_id):
            return False
        if other.status == StepStatus.READY and other.ready_at:
            return (other.ready_at, other.position) < own_turn
        return other.sent_at is not None and other.sent_at > since

    here = [step, *filter(is_counted, run.with_status(StepStatus.READY, *COUNTED_ONCE_SENT))]
    elsewhere = world.recent_elsewhere(run, step, period)
    amount = sum(other.amount or 0 for other in here if other.currency == step.currency)
    return {"count": elsewhere.count + len(here), "amount": elsewhere.amount + amount}
