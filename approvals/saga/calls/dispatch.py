"""The last checks before an attempt, and the attempt's lease."""

from collections.abc import Sequence
from datetime import timedelta

from approvals.saga.approving import gate
from approvals.saga.approving.assessing import assess
from approvals.saga.calls import attempts, connections, restoring, updates
from approvals.saga.calls.settling import schedule, settle, stand_down, watch
from approvals.saga.calls.work import Probe, Send
from approvals.saga.flow import escalations
from approvals.saga.journal import AttemptStart
from approvals.saga.readings import Finding
from approvals.saga.state import Run, Step
from approvals.saga.terms import LOOKUP_KEYS, PROBE_PATIENCE, Terms
from approvals.saga.things import accounts, balancing, glances
from approvals.saga.transitions import move_step
from approvals.saga.vocabulary import (
    WAITING_FOR_PEOPLE,
    Blocker,
    EscalationKind,
    Glance,
    ProbeKind,
    StepStatus,
)
from approvals.saga.world import Obstacle, World

LOCK_RECHECK = timedelta(seconds=2)
PRECONDITION_RECHECK = timedelta(seconds=5)
CONTENTION_RECHECK = timedelta(milliseconds=50)

GLANCES_IN_ROUND = {
    ProbeKind.PRECONDITION: glances.before_sending,
    ProbeKind.CONTEXT: glances.for_reviewers,
}
UNREAD = {
    Glance.PRECONDITION: "The precondition could not be checked.",
    Glance.BEFORE: "What it would change could not be read.",
    Glance.EXPECT: "It could not be checked whether this has changed.",
    Glance.OUTSTANDING: "The provider could not be asked how much is left.",
}
UNMET = {
    Glance.PRECONDITION: "the precondition does not hold.",
    Glance.BEFORE: "what it would change cannot be read.",
    Glance.OUTSTANDING: "the provider does not say how much is left.",
}


def dispatch(
    run: Run, world: World, step: Step, *, precondition_met: bool = False
) -> Send | Probe | None:
    """Take a ready step as far as it can go now."""
    if not may_go(run, world, step):
        return None
    if not precondition_met and glances.before_sending(run, world, step):
        if until := connections.resting_until(world, step, ProbeKind.PRECONDITION):
            why = "The provider wants to be left alone, so the last checks cannot be made yet."
            patience = until - world.now + PROBE_PATIENCE
            hold_back(run, world, step, Obstacle(Blocker.PRECONDITION, why, until, patience))
            return None
        # The lock comes first, or two steps could both pass on the same facts.
        step.holds_lock = bool(step.lock) and not step.by_agent
        step.send_at, step.blocker = None, ""
        return lease_probe(run, world, step, ProbeKind.PRECONDITION)
    if step.by_agent:
        gate.offer(run, world, step)
        return None
    return start_attempt(run, world, step)


def may_go(run: Run, world: World, step: Step) -> bool:
    """Whether the gate still stands open and nothing is in the way. If not, the step says why."""
    if not restoring.may_go_on(run, world, step):
        return False
    if not _reserve(run, world, step) or updates.cancel_if_overtaken(run, world, step):
        return False
    if not (balancing.stands_as_stated(run, world, step) and gate.still_stands(run, world, step)):
        return False
    if attempts.run_is_out_of_attempts(run, world, step):
        why = f"Not sent: this run has used up its attempts at {step.action}."
        step.provoked = True
        settle(run, world, step, StepStatus.FAILED, why)
        return False
    if obstacle := _obstacle(run, world, step):
        hold_back(run, world, step, obstacle)
        return False
    return True


def resend(run: Run, world: World, step: Step) -> Send | None:
    if not _reserve(run, world, step):
        return None
    obstacle = _obstacle(run, world, step)
    refusal = assess(run, world, step).denial
    if refusal := refusal or attempts.why_no_resend(run, world, step, world.now):
        attempts.give_up(run, world, step, refusal)
    elif obstacle:
        if step.in_doubt and step.blocker != obstacle.blocker:
            watch(step, world)  # Asking may settle what sending would have.
        hold_back(run, world, step, obstacle)
    else:
        return start_attempt(run, world, step)
    return None


def start_attempt(run: Run, world: World, step: Step) -> Send:
    if step.status == StepStatus.READY:
        step.sent_at = world.now
        balancing.fix_what_is_offset(run, world, step)
    stand_down(step)
    escalations.close(run, world, EscalationKind.BLOCKED, step=step)
    move_step(step, StepStatus.RUNNING)
    step.sending, step.holds_lock = True, bool(step.lock)
    step.sends, step.attempts, step.tries = step.sends + 1, step.attempts + 1, step.tries + 1
    step.key_first_used_at = step.key_first_used_at or world.now
    step.lease_until = world.now + world.action_of(step).terms.lease
    run.journal.attempts_started.append(AttemptStart(step.key, step.sends, step.lease_until))
    run.record("attempt.started", step, number=step.sends, idempotency_key=step.idempotency_key)
    return Send(step.key, step.sends, step.lease_until)


def lease_probe(run: Run, world: World, step: Step, kind: ProbeKind) -> Probe:
    """Should the worker die, the probe is simply due again when its lease has passed."""
    terms, further_keys = world.action_of(step).terms, len(step.earlier_keys[: LOOKUP_KEYS - 1])
    lease_until = world.now + terms.probe_lease + further_keys * terms.lookup_time
    choose = GLANCES_IN_ROUND.get(kind)
    wanted = choose(run, world, step) if choose else ()
    if Glance.EXPECT in wanted or Glance.OUTSTANDING in wanted:
        lease_until += world.action_of(run.steps[step.target]).terms.probe_lease
    schedule(step, kind, lease_until)
    closes = kind == ProbeKind.OBSERVE and attempts.may_close_key(world, step)
    return Probe(step.key, kind, step.revision, world.now, lease_until, wanted, closes)


def record_last_glances(
    run: Run, world: World, probe: Probe, findings: Sequence[Finding]
) -> Step | None:
    """Returns the step if it has passed, which counts only within this transaction."""
    step, seen = run.steps[probe.step], dict(zip(probe.glances, findings, strict=True))
    if step.probes.get(ProbeKind.PRECONDITION) != probe.lease_until:
        return None
    schedule(step, ProbeKind.PRECONDITION, None)
    step.holds_lock, step.send_at = False, world.now
    is_paused = any(connections.pauses(world, step, one.trouble) for one in findings)
    # An `expect` that cannot be read holds the undo, unless it can simply be read later.
    if (expected := seen.get(Glance.EXPECT)) and (
        is_paused or connections.rest_asked_for(expected)
    ):
        glances.keep(step, {glance: one for glance, one in seen.items() if glance != Glance.EXPECT})
    else:
        glances.keep(step, seen)
        seen.pop(Glance.EXPECT, None)
    if is_paused:
        return None  # It is due, and finds the pause.
    if not gate.shows_every_change(run, world, step):
        return None  # It is due, and is put to people.
    for glance, finding in seen.items():
        if finding.passed is None:
            why, rest = f"{UNREAD[glance]} {finding.detail}", connections.rest_asked_for(finding)
            again = world.now + _gap_before_asking_again(world, step, glance, rest)
            obstacle = Obstacle(Blocker.PRECONDITION, why.strip(), again, rest + PROBE_PATIENCE)
            hold_back(run, world, step, obstacle)
            return None
        if glance == Glance.PRECONDITION:
            run.record("step.precondition_checked", step, passed=finding.passed, saw=finding.saw)
        if not finding.passed:
            why = f"Not sent: {UNMET[glance]} {finding.detail}".strip()
            settle(run, world, step, StepStatus.FAILED, why)
            return None
    if glances.is_outdated(run, world, step, probe.started_at):
        return None
    step.precondition_met_at, step.blocked_until = world.now, None
    return step


def _gap_before_asking_again(
    world: World, step: Step, glance: Glance, rest: timedelta
) -> timedelta:
    if glance == Glance.OUTSTANDING:  # A refund at the provider can be pending for days.
        waited = world.now - (step.ready_at or world.now)
        return max(PRECONDITION_RECHECK, min(waited / 10, PROBE_PATIENCE))
    return rest if glance == Glance.EXPECT else PRECONDITION_RECHECK


def hold_back(run: Run, world: World, step: Step, obstacle: Obstacle) -> None:
    if step.blocker != obstacle.blocker:
        run.record("step.blocked", step, blocker=obstacle.blocker, detail=obstacle.reason)
    if obstacle.blocker in WAITING_FOR_PEOPLE:
        step.blocked_until = None  # They have been told of the pause.
    elif obstacle.patience is not None and step.blocked_until is None:
        step.blocked_until = world.now + obstacle.patience
    step.blocker, step.claim_by = obstacle.blocker, None
    step.send_at = min(filter(None, [obstacle.retry_at, attempts.key_trusted_until(world, step)]))
    if step.status == StepStatus.READY:
        step.detail, step.holds_lock = obstacle.reason, False


def _reserve(run: Run, world: World, step: Step) -> bool:
    def needed() -> frozenset[str]:
        is_first = step.status == StepStatus.READY
        return accounts.accounts_to_lock(run, world, step) if is_first else frozenset()

    # Another step that it may offset can turn up while it waits for the locks.
    locked = needed()
    if world.reserve(run, step, current_terms(world, step), locked) and needed() <= locked:
        return True
    step.send_at = world.now + CONTENTION_RECHECK
    return False


def _obstacle(run: Run, world: World, step: Step) -> Obstacle | None:
    if obstacle := world.obstacle(run, step, current_terms(world, step)):
        return obstacle
    if step.lock and any(
        other.lock == step.lock and other is not step for other in run.steps.having("holds_lock")
    ):
        why = f"Another step of this run holds the lock {step.lock}."
        return Obstacle(Blocker.LOCK, why, world.now + LOCK_RECHECK)
    return updates.obstacle(run, world, step) or balancing.obstacle(run, world, step)


def current_terms(world: World, step: Step) -> Terms:
    """Guards follow the current catalog, though the request itself is pinned."""
    current = world.current_action(step.action, step.agent_id)
    return (current.action if current else world.action_of(step)).terms
