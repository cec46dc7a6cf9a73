"""A person lets a halted run look again."""

from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Conflict, Invalid
from approvals.saga.flow import budget, escalations
from approvals.saga.flow.budget import BudgetRequest
from approvals.saga.flow.done import budget_shortfall
from approvals.saga.state import Run
from approvals.saga.vocabulary import EscalationKind, StepStatus, Stop
from approvals.saga.world import World

RESUMABLE = (
    EscalationKind.NOT_DONE,
    EscalationKind.UNCLAIMED,
    EscalationKind.STUCK,
    EscalationKind.BUDGET,
)


def resume(run: Run, world: World, person: Actor, note: str, more: BudgetRequest | None) -> None:
    person.require(Ability.DECIDE)
    out_of_budget = escalations.is_open(run, EscalationKind.BUDGET)
    if out_of_budget or more is not None:
        person.require(Ability.OVERRULE)
    if run.ended:
        raise Conflict(f"This run has ended: it is {run.status}.", code="run_closed")
    if more is None and not any(one.kind in RESUMABLE for one in run.open_escalations):
        kinds = ", ".join(sorted({one.kind for one in run.open_escalations}))
        why = f"Resuming does not close this run's escalations: {kinds}."
        raise Conflict(why if kinds else "This run is not halted.", code="nothing_to_resume")

    if more is not None:
        run.budget = budget.raised(run.budget, more)
    if out_of_budget:
        _require_enough(run, world)
    limits = {"steps": run.budget.steps, "seconds": run.budget.time.total_seconds()}
    run.record("run.resumed", by=person, note=note, budget={**limits, "spend": run.budget.spend})
    escalations.close(run, world, *RESUMABLE, by=person)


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
