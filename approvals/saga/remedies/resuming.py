"""A person lets a halted run look again."""

from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Invalid, raise_any
from approvals.saga.flow import budget, escalations
from approvals.saga.flow.budget import BudgetRequest
from approvals.saga.flow.done import budget_shortfall
from approvals.saga.remedies import allowed
from approvals.saga.state import Run
from approvals.saga.vocabulary import EscalationKind, StepStatus, Stop
from approvals.saga.world import World


def resume(run: Run, world: World, person: Actor, note: str, more: BudgetRequest | None) -> None:
    person.require(Ability.DECIDE)
    person.require(allowed.ability_to_resume(run) if more is None else Ability.OVERRULE)
    raise_any(allowed.why_not_resume(run, with_more_budget=more is not None))
    if more is not None:
        run.budget = budget.raised(run.budget, more)
    if escalations.is_open(run, EscalationKind.BUDGET):
        _require_enough(run, world)
    limits = {"steps": run.budget.steps, "seconds": run.budget.time.total_seconds()}
    run.record("run.resumed", by=person, note=note, budget={**limits, "spend": run.budget.spend})
    escalations.close(run, world, *allowed.RESUMABLE, by=person)


def _require_enough(run: Run, world: World) -> None:
    if run.stop == Stop.BUDGET:
        run.stop = ""
    beyond = [step for step in run.with_status(StepStatus.WAITING) if step.over_budget]
    for step in beyond:
        step.over_budget = ""
    still_short = budget.exceeded_by(run, beyond[0]) if beyond else ""
    if why := still_short or budget_shortfall(run, world):
        raise Invalid(
            f"{why} Resume with a larger budget.", code="budget_too_small", field="budget"
        )
