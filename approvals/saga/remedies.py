"""What people, and agents where they may, do about one step."""

from datetime import datetime, timedelta

from approvals.saga import counterparts, escalations, retries
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Conflict, Forbidden, Invalid
from approvals.saga.readings import Reading, Verdict
from approvals.saga.settling import absorb, apply_remedy, conclude, settle, watch
from approvals.saga.state import Run, Step
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import (
    NO_EFFECT,
    STANDING,
    UNSENT,
    EscalationKind,
    OnFailure,
    Origin,
    Purpose,
    StepStatus,
)
from approvals.saga.world import World

# How long after its lease a request may still be on its way.
TRANSIT_TIME = timedelta(minutes=1)


def undo(run: Run, world: World, actor: Actor, step: Step, note: str) -> None:
    _remedy(run, world, actor, step, Purpose.UNDO, note)


def complete(run: Run, world: World, actor: Actor, step: Step, note: str) -> None:
    _remedy(run, world, actor, step, Purpose.COMPLETE, note)


def why_no_undo(run: Run, step: Step) -> str:
    if step.status not in STANDING:
        return f"This step is {step.status}, so it has no known effect to undo."
    if step.irreversible or step.purpose == Purpose.UNDO:
        return f"“{step.title}” cannot be undone."
    completing = run.remedy_of(step, Purpose.COMPLETE)
    return "This step is being completed." if completing and completing.live else ""


def why_no_completion(run: Run, step: Step) -> str:
    if step.status != StepStatus.PARTIAL:
        return f"This step is {step.status}. Only a partial step can be completed."
    if not step.completable:
        return f"The action {step.action} does not say how to complete it."
    if run.rolling_back and step.purpose != Purpose.UNDO:
        return "This run is being rolled back, so no forward step starts."
    undoing = run.remedy_of(step, Purpose.UNDO)
    return "This step is being undone." if undoing and undoing.status not in NO_EFFECT else ""


def cancel(run: Run, world: World, actor: Actor, step: Step, note: str) -> None:
    if not actor.is_agent:
        actor.require(Ability.REMEDY)
    elif step.origin != Origin.AGENT:
        raise Forbidden("An agent can only withdraw what an agent asked for.", code="people_only")
    if step.status == StepStatus.CANCELLED:
        return
    if step.status not in UNSENT:
        raise Conflict(f"This step is {step.status}: too late to withdraw it.", code="wrong_status")
    if step.purpose == Purpose.UNDO and run.rolling_back and not actor.is_agent:
        run.steps[step.target].undo_skipped = True
    why = f"Withdrawn by {actor.name}. {note}".strip()
    settle(run, world, step, StepStatus.CANCELLED, why, actor)


def check(run: Run, world: World, person: Actor, step: Step, note: str) -> None:
    person.require(Ability.REMEDY)
    if not (step.attempts or step.sent_at):
        raise Conflict("This step was never sent: there is nothing to check.", code="wrong_status")
    if not step.observable:
        raise Conflict(f"The action {step.action} has no verify or lookup.", code="not_observable")
    watch(step, world)
    run.record("step.check_requested", step, by=person, note=note)


def resolve(
    run: Run,
    world: World,
    person: Actor,
    step: Step,
    verdict: Verdict,
    identifiers: JsonObject,
    note: str,
    *,
    retry: bool = False,
) -> None:
    person.require(Ability.REMEDY)
    if not note.strip():
        raise Invalid("Say what you found, and where.", field="note")
    if retry and verdict != Verdict.FAILED:
        raise Invalid("Only a step that did not happen can be retried.", field="retry")
    accepts_partial = step.status == StepStatus.PARTIAL and verdict == Verdict.PARTIAL
    adds_identifiers = step.status == verdict == Verdict.SUCCEEDED and (
        bool(identifiers) and step.identifiers.keys().isdisjoint(identifiers)
    )
    if step.status != StepStatus.UNKNOWN and not (accepts_partial or adds_identifiers):
        raise Conflict(f"This step is {step.status}, not unknown.", code="wrong_status")
    if verdict == Verdict.FAILED and (until := in_transit_until(step)) and world.now < until:
        raise Conflict(
            f"The request may still be on its way. Try again after {until:%H:%M:%S} UTC.",
            code="too_early",
        )
    run.record(
        "step.resolved", step, by=person, outcome=verdict, identifiers=identifiers, note=note
    )
    known = Reading(verdict, identifiers=identifiers, done=step.done, not_done=step.not_done)
    absorb(step, known)
    if adds_identifiers:
        return
    if accepts_partial:
        step.partial_accepted = True
        escalations.close(run, world, EscalationKind.PARTIAL, step=step, by=person)
        return
    _settle_unknown(run, world, person, step, verdict, note)
    if retry:
        retries.retry(run, world, person, step, note)


def in_transit_until(step: Step) -> datetime | None:
    """Until when "it did not happen" cannot be known, unless the provider says so itself."""
    if step.lease_until is None or step.contradiction == Verdict.FAILED:
        return None
    return step.lease_until + TRANSIT_TIME


def clear_remaining(run: Run, person: Actor, step: Step, note: str) -> None:
    person.require(Ability.REMEDY)
    if not note.strip():
        raise Invalid("Say what was done about it.", field="note")
    if not step.remaining:
        raise Conflict("This step is not a remaining effect.", code="wrong_status")
    if not run.ended:
        raise Conflict("The run has not ended: settle the step itself.", code="run_not_ended")
    if not step.remaining_cleared:
        step.remaining_cleared = True
        run.record("step.remaining_cleared", step, by=person, note=note)


def _settle_unknown(
    run: Run, world: World, person: Actor, step: Step, verdict: Verdict, note: str
) -> None:
    contradiction, step.contradiction = step.contradiction, ""
    step.forgotten_since = None  # The person's word covers that time too.
    if contradiction and contradiction != verdict:
        step.dismissed = contradiction
    if contradiction and verdict != (step.outcome or Verdict.FAILED):
        run.earlier_ending = ""  # The run ended on facts that have changed.
    why = f"Resolved by {person.name}: {note}"
    if verdict == Verdict.FAILED and contradiction != Verdict.FAILED:
        step.unconfirmed, step.outcome = True, verdict
        settle(run, world, step, StepStatus.FAILED, why, person)
        watch(step, world)
    else:
        conclude(run, world, step, verdict, why, person)
    # An undo or a completion that succeeded meanwhile still counts.
    for purpose in (Purpose.COMPLETE, Purpose.UNDO):
        remedy = run.remedy_of(step, purpose)
        if remedy is not None and remedy.status == StepStatus.SUCCEEDED:
            apply_remedy(run, world, remedy)


def _remedy(run: Run, world: World, actor: Actor, step: Step, purpose: Purpose, note: str) -> None:
    if not actor.is_agent:
        actor.require(Ability.REMEDY)
    existing = run.remedy_of(step, purpose)
    # Asking twice is harmless, and for an agent a refusal sticks.
    origin = Origin.AGENT if actor.is_agent else Origin.PERSON
    if existing and (existing.status not in NO_EFFECT or actor.is_agent):
        counterparts.take_over(run, existing, origin, actor)
        return
    why_not = why_no_undo if purpose == Purpose.UNDO else why_no_completion
    if why := why_not(run, step):
        raise Conflict(why, code="wrong_status")
    if existing:
        retries.retry(run, world, actor, existing, note)
        return

    remedy = counterparts.draft(run, world, step, purpose)
    remedy.reason = note
    if actor.is_agent:
        _require_agent_may(run, actor, step, remedy)
        run.idle_at = None
    escalations.reopen(run, actor)
    step.undo_wanted = step.undo_wanted or purpose == Purpose.UNDO
    gated = actor.is_agent or purpose == Purpose.COMPLETE
    counterparts.add(run, world, remedy, origin, gated=gated, by=actor)


def _require_agent_may(run: Run, agent: Actor, step: Step, remedy: Step) -> None:
    agent.require_action(remedy.action if remedy.intent else step.action)
    if run.rolling_back:
        raise Conflict("This run is being rolled back already.", code="run_closed")
    if remedy.purpose == Purpose.COMPLETE and (run.ended or run.earlier_ending):
        raise Conflict("This run has ended, so only a person completes it.", code="run_closed")
    escalated = any(escalation.step_key == step.key for escalation in run.open_escalations)
    if step.status == StepStatus.PARTIAL and (escalated or run.on_failure != OnFailure.CONTINUE):
        raise Conflict("A person decides what happens to this partial step.", code="escalated")
