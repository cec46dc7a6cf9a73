"""Whether a step may go, must be put to people, or is denied."""

from dataclasses import dataclass
from datetime import timedelta

from approvals.saga.settling import schedule, settle, stand_down, watch
from approvals.saga.state import Hold, Run, Step, scope_of
from approvals.saga.terms import RuleMatch
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import (
    NO_EFFECT,
    UNSENT,
    Blocker,
    HoldKind,
    Notice,
    Origin,
    ProbeKind,
    Purpose,
    StepStatus,
    in_words,
)
from approvals.saga.world import World

RECENT_PERIODS = {"hour": timedelta(hours=1), "day": timedelta(days=1)}
# Any person's approval of this revision answers these. Other holds must have been shown.
MET_BY_ANY_APPROVAL = (HoldKind.DEFAULT, HoldKind.UNUSUAL_VOLUME, HoldKind.EDITED)
AFTER_RESTORE = Hold(
    HoldKind.DUPLICATE,
    "The database was restored, so this may have been asked for, decided and sent already.",
)


@dataclass(frozen=True)
class Assessment:
    rules: tuple[str, ...] = ()
    denial: str = ""
    holds: tuple[Hold, ...] = ()
    expires: timedelta | None = None


def assess(run: Run, world: World, step: Step) -> Assessment:
    """Judge the step by the current rules and the current state of the world."""
    current = world.current_action(step.action, step.agent_id)
    # A declaration of the same name does not keep a removed action alive.
    if current is None or (current.declaration_id and not step.declaration_id):
        return Assessment(denial=f"The action {step.action} is no longer in the catalog.")
    matches = world.match_rules(facts_of(run, world, step))
    rules = tuple(match.name for match in matches)
    if denying := next((match for match in matches if match.then == "deny"), None):
        return Assessment(rules, f"Denied by the rule {denying.name}. {denying.reason}".strip())

    asking = [match for match in matches if match.then == "ask"]
    holds = [_hold_for(match) for match in asking]
    terms = world.action_of(step).terms
    required = terms.approval_required or current.action.terms.approval_required
    if (step.gated or _rests_on_agents_word(run, step)) and required and not matches:
        holds.append(Hold(HoldKind.DEFAULT, "This action needs approval, and no rule allows it."))
    if step.gated and not holds and (unusual := world.unusual_volume(run, step)):
        holds.append(Hold(HoldKind.UNUSUAL_VOLUME, unusual))
    if step.edited and not holds:
        holds.append(Hold(HoldKind.EDITED, "A person edited this step, so a person approves it."))
    holds += _holds_from_own_run(run, step)
    if step.intent:
        holds += _holds_for_duplicates(run, world, step, current.action.terms.duplicate_window)
    expires = min((match.expires for match in asking if match.expires), default=None)
    return Assessment(rules, holds=tuple(holds), expires=expires)


def facts_of(run: Run, world: World, step: Step) -> JsonObject:
    money = None if step.amount is None else {"amount": step.amount, "currency": step.currency}
    periods = RECENT_PERIODS if world.rules_use_recent else {}
    return {
        "action": step.action,
        "args": step.args,
        "money": money,
        "agent": step.agent_id,
        "run": scope_of(run)["run"],
        "is_undo": step.purpose == Purpose.UNDO,
        "recent": {name: _recent(run, world, step, period) for name, period in periods.items()},
    }


def enter(run: Run, world: World, step: Step) -> None:
    """The step's turn has come."""
    assessment = assess(run, world, step)
    step.rules = assessment.rules
    if assessment.denial:
        deny(run, world, step, assessment.denial)
    elif assessment.holds:
        put_to_people(run, world, step, assessment)
    else:
        step.holds = ()
        clear(run, world, step)


def still_stands(run: Run, world: World, step: Step) -> bool:
    """Judge a cleared step again, just before its first attempt."""
    assessment = assess(run, world, step)
    if assessment.denial:
        step.rules = assessment.rules
        deny(run, world, step, assessment.denial)
        return False
    approved = step.holds if not _approval_is_stale(world, step) else ()
    if all(_is_met(hold, approved) for hold in assessment.holds):
        return True
    new_revision(step)
    put_to_people(run, world, step, assessment)
    return False


def new_revision(step: Step) -> None:
    stand_down(step)
    step.revision += 1
    step.votes, step.preview = (), None
    step.cleared_at = step.requested_at = step.expires_at = None
    step.holds_lock = False


def return_to_waiting(step: Step) -> None:
    new_revision(step)
    step.status, step.holds, step.detail, step.settled_at = StepStatus.WAITING, (), "", None


def deny(run: Run, world: World, step: Step, why: str) -> None:
    step.rejected_by, step.provoked = "rule", True
    settle(run, world, step, StepStatus.REJECTED, why)


def put_to_people(run: Run, world: World, step: Step, assessment: Assessment) -> None:
    step.status, step.detail = StepStatus.NEEDS_APPROVAL, ""
    step.rules, step.holds = assessment.rules, assessment.holds
    step.requested_at = step.requested_at or world.now
    step.expires_at = world.now + assessment.expires if assessment.expires else None
    if world.action_of(step).terms.has_context:
        schedule(step, ProbeKind.CONTEXT, world.now)
    run.record(
        Notice.APPROVAL_REQUESTED,
        step,
        revision=step.revision,
        args=step.args,
        rules=step.rules,
        reasons=[hold.reason for hold in step.holds],
    )


def clear(run: Run, world: World, step: Step) -> None:
    step.status, step.detail, step.cleared_at = StepStatus.READY, "", world.now
    schedule(step, ProbeKind.CONTEXT, None)
    schedule(step, ProbeKind.PREVIEW, None)
    run.record("step.cleared", step, revision=step.revision, rules=step.rules)
    if step.unconfirmed and step.observable:
        step.blocker = Blocker.LOOKUP
        step.detail = "Looking for the earlier request before sending another."
        watch(step, world)
    else:
        release(run, world, step)


def release(run: Run, world: World, step: Step) -> None:
    """Hand a ready step to a worker, or offer it to its agent."""
    step.blocker = step.detail = ""
    if step.by_agent and not world.action_of(step).terms.has_precondition:
        offer(run, world, step)
    else:
        step.send_at = world.now


def offer(run: Run, world: World, step: Step) -> None:
    step.blocker = step.detail = ""
    step.send_at = None
    step.claim_by = world.now + world.action_of(step).terms.claim_within
    run.record(Notice.STEP_CLAIMABLE, step)


def _rests_on_agents_word(run: Run, step: Step) -> bool:
    """An agent could report someone else's charge as its own, or declare any action as its undo."""
    if not step.target:
        return False
    target = run.steps[step.target]
    is_unseen = step.origin == Origin.ROLLBACK and target.by_agent and not step.by_agent
    return is_unseen or bool(target.declaration_id and not step.declaration_id)


def _hold_for(match: RuleMatch) -> Hold:
    reason = f"The rule {match.name} asks for approval. {match.reason}".strip()
    if match.problem:
        reason = f"The rule {match.name} could not be evaluated, so it asks: {match.problem}"
    return Hold(
        HoldKind.RULE,
        reason,
        rule=match.name,
        problem=match.problem,
        group=match.group,
        count=match.count,
        hand_over_after=match.hand_over_after,
        hand_over_group=match.hand_over_group,
        fresh_sign_in=match.fresh_sign_in,
    )


def _holds_from_own_run(run: Run, step: Step) -> list[Hold]:
    def about(other: Step, kind: HoldKind, reason: str) -> Hold:
        return Hold(kind, reason, run_id=str(run.id), step=other.key)

    holds = []
    # Its agent may ask again for a step that a restore has lost, and under another key.
    if run.forgotten_since and not run.planned and step.purpose == Purpose.FORWARD:
        holds.append(AFTER_RESTORE)
    if step.rejected_by:
        holds.append(about(step, HoldKind.AFTER_REJECTION, "This step was rejected before."))
    for other in run.steps.where("intent", step.intent) if step.intent else ():
        if other is step:
            continue
        if other.may_have_effect:
            reason = f"Step {other.key} of this run has the same intent, and may have taken effect."
            holds.append(about(other, HoldKind.DUPLICATE, reason))
        elif other.status == StepStatus.REJECTED:
            reason = f"The same intent was rejected in step {other.key}: {other.detail}"
            holds.append(about(other, HoldKind.AFTER_REJECTION, reason))
    for other in map(run.step, step.failed_before):
        reason = (
            f"The earlier step “{other.title}” {in_words(other.status)}. {other.detail}".strip()
        )
        holds.append(about(other, HoldKind.FAILED_PREDECESSOR, reason))
    return holds


def _holds_for_duplicates(run: Run, world: World, step: Step, window: timedelta) -> list[Hold]:
    return [
        Hold(
            HoldKind.DUPLICATE,
            f"The same request {in_words(other.status)} in another run, “{other.run_title}”.",
            run_id=other.run_id,
            step=other.step,
        )
        for other in world.duplicates_elsewhere(run, step, window)
    ]


def _recent(run: Run, world: World, step: Step, period: timedelta) -> JsonObject:
    """This step included, so that a rule can say where the total must stop."""
    since, own_turn = world.now - period, (step.cleared_at or world.now, step.position)

    def is_counted(other: Step) -> bool:
        if (other.action, other.agent_id) != (step.action, step.agent_id):
            return False
        if other.status == StepStatus.READY and other.cleared_at:
            return (other.cleared_at, other.position) < own_turn
        took_effect = other.status not in NO_EFFECT and other.status not in UNSENT
        return took_effect and other.sent_at is not None and other.sent_at > since

    here = [
        step,
        *(other for other in run.steps.values() if other is not step and is_counted(other)),
    ]
    elsewhere = world.recent_elsewhere(run, step, period)
    amount = sum(other.amount or 0 for other in here if other.currency == step.currency)
    return {"count": elsewhere.count + len(here), "amount": elsewhere.amount + amount}


def _approval_is_stale(world: World, step: Step) -> bool:
    current = world.current_action(step.action, step.agent_id)
    valid_for = current.action.terms.approval_valid_for if current else None
    return bool(valid_for and step.cleared_at and world.now > step.cleared_at + valid_for)


def _is_met(hold: Hold, approved: tuple[Hold, ...]) -> bool:
    if hold.kind in MET_BY_ANY_APPROVAL:
        return bool(approved)
    return any(
        (shown.kind, shown.rule, shown.run_id, shown.step, shown.group)
        == (hold.kind, hold.rule, hold.run_id, hold.step, hold.group)
        and shown.count >= hold.count
        for shown in approved
    )
