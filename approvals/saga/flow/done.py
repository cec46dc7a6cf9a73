"""Deciding whether a run that has stopped is finished."""

from collections.abc import Sequence
from datetime import timedelta

from approvals.saga.actors import Actor
from approvals.saga.calls import connections, typed
from approvals.saga.calls.work import Checks
from approvals.saga.flow import budget, escalations
from approvals.saga.flow.ending import end
from approvals.saga.flow.failures import escalate_partials
from approvals.saga.flow.sequencing import failure_pending
from approvals.saga.knowledge import in_brief
from approvals.saga.readings import Finding
from approvals.saga.state import Run, Step
from approvals.saga.terms import PROBE_PATIENCE, STEPS_VERIFIED
from approvals.saga.vocabulary import (
    ACTIVE,
    IN_FLIGHT,
    STANDING,
    EscalationKind,
    Purpose,
    RunStatus,
    StepStatus,
    Stop,
)
from approvals.saga.world import World

ALL_SUCCEEDED = "All steps succeeded"
ALL_VERIFIED = "Every step succeeded or was declined"
MIN_CHECK_GAP = timedelta(seconds=1)
DECLINED = (StepStatus.REJECTED, StepStatus.EXPIRED, StepStatus.CANCELLED)


def finish(run: Run, agent: Actor, stop: Stop) -> None:
    if not run.ended and run.stop != stop:
        run.stop = stop
        run.record("run.finish_requested", by=agent, stop=stop)


def consider_ending(run: Run, world: World) -> None:
    if run.earlier_ending:
        _return_to_earlier_ending(run, world)
        return
    _watch_for_silence(run, world)
    if not _is_time_to_judge(run, world):
        run.checking_since = run.check_at = None
        return
    escalate_partials(run, world, at_end=True)
    if run.halted:
        return
    task = world.task_of(run)
    if task is None or task is STEPS_VERIFIED:
        _judge(run, world, _built_in_checks(run))
    elif run.checking_since is None:
        run.checking_since = run.check_at = world.now
    elif connections.is_put_off_again(
        world, task.connections, run.check_at, run.checking_since + max(task.checks.values())
    ):
        unasked = [Finding(name, None, detail=connections.SENT_AWAY) for name in task.checks]
        _judge(run, world, unasked)


def lease_checks(run: Run, world: World) -> Checks | None:
    task = world.task_of(run)
    if task is None or run.check_at is None or run.check_at > world.now:
        return None
    if until := world.resting_until(task.connections):
        run.check_at = until
        return None
    run.check_at = world.now + task.probe_lease
    return Checks(tuple(task.checks), world.now)


def record_checks(run: Run, world: World, work: Checks, findings: Sequence[Finding]) -> None:
    task, since = world.task_of(run), run.checking_since
    if task is None or since is None or work.started_at < since:
        return  # Something has happened since, so these findings are old.
    unmet = [finding for finding in findings if not finding.passed]
    deadline = since + min((task.checks[finding.name] for finding in unmet), default=timedelta(0))
    if unmet and all(map(connections.rest_asked_for, unmet)):
        deadline += PROBE_PATIENCE  # "Ask later" is no answer.
    if unmet and work.started_at < deadline and deadline > since:
        run.checks, run.checked_at = tuple(findings), world.now
        run.check_at = min(world.now + max(MIN_CHECK_GAP, (world.now - since) / 4), deadline)
    else:
        _judge(run, world, findings)


def budget_shortfall(run: Run, world: World) -> str:
    for step in run.steps.having("over_budget"):
        if step.status == StepStatus.WAITING:
            return step.over_budget
    if budget.out_of_time(run, world.now):
        return "The run has used up its time."
    return "The agent reached its own limit." if run.stop == Stop.BUDGET else ""


def _pending(run: Run) -> list[Step]:
    return run.with_status(*ACTIVE)


def _watch_for_silence(run: Run, world: World) -> None:
    if run.planned or run.stop or run.halted or _pending(run):
        run.idle_at = None
    elif run.idle_at is None:
        run.idle_at = world.now + (world.task_of(run) or STEPS_VERIFIED).idle
    elif run.idle_at <= world.now:
        run.idle_at, run.stop = None, Stop.SILENT
        run.record("run.agent_silent")


def _is_time_to_judge(run: Run, world: World) -> bool:
    if run.halted or failure_pending(run):
        return False
    if any(typed.is_awaited(world, step) for step in run.steps.having("probes")):
        return False  # A step that waits for that record is not stranded.
    pending = _pending(run)
    if not budget_shortfall(run, world):
        return not pending and (run.planned or bool(run.stop))
    # Steps within the budget get to finish, unless they wait for someone.
    may_start = not budget.out_of_time(run, world.now)
    return not any(
        step.status in IN_FLIGHT
        or (may_start and step.status == StepStatus.READY and not (step.blocker or step.by_agent))
        for step in pending
    )


def _built_in_checks(run: Run) -> list[Finding]:
    steps = [step for step in run.steps.values() if step.purpose == Purpose.FORWARD]
    if run.task:
        tried_again = {step.replaces for step in steps if step.status != StepStatus.CANCELLED}
        fine = (StepStatus.SUCCEEDED, StepStatus.COMPENSATED, *DECLINED)
        name = ALL_VERIFIED
        unmet = [step for step in steps if step.status not in fine and step.key not in tried_again]
    elif run.planned:
        name = ALL_SUCCEEDED
        unmet = [step for step in steps if step.status != StepStatus.SUCCEEDED]
    else:
        return []
    detail = "; ".join(f"{step.key} {in_brief(step)}" for step in unmet[:10])
    return [Finding(name, passed=not unmet, detail=detail)]


def _judge(run: Run, world: World, findings: Sequence[Finding]) -> None:
    run.checks, run.checked_at = tuple(findings), world.now
    run.checking_since = run.check_at = None
    run.record("run.checked", checks={finding.name: finding.passed for finding in findings})
    shortfall = budget_shortfall(run, world)
    unmet = ", ".join(finding.name for finding in findings if not finding.passed)
    stranded = [] if shortfall else run.with_status(StepStatus.WAITING)
    # That its steps were verified does not show that an agent which was cut off had finished.
    cut_off = bool(shortfall) and run.task == STEPS_VERIFIED.name and not run.planned
    cut_off = cut_off and run.stop != Stop.DONE
    if findings and not (unmet or stranded or cut_off or _pending(run)):
        end(run, world, RunStatus.COMPLETED)
        return
    if not findings:
        why = "The run has no definition of done, so a person reviews it."
    elif unmet:
        why = f"Not met: {unmet}."
    elif cut_off:
        why = "Only its steps were checked, and the agent had not said that it was done."
    else:
        why = f"Step {(stranded or _pending(run))[0].key} has not been sent."
    if shortfall:
        escalations.escalate(run, world, EscalationKind.BUDGET, f"{shortfall} {why}")
    else:
        lead = {Stop.DONE: "The agent says it is done. ", Stop.SILENT: "The agent went silent. "}
        said = lead.get(Stop(run.stop), "") if run.stop else ""
        escalations.escalate(run, world, EscalationKind.NOT_DONE, said + why)


def _return_to_earlier_ending(run: Run, world: World) -> None:
    if run.halted or any(step.live for step in run.steps.values()):
        return
    effects = [step for step in run.steps.values() if step.purpose != Purpose.UNDO]
    all_undone = any(step.status == StepStatus.COMPENSATED for step in effects) and not any(
        step.status in STANDING or step.status == StepStatus.UNKNOWN for step in effects
    )
    undone_since_checked = any(
        step.settled_at and run.checked_at and step.settled_at > run.checked_at
        for step in run.with_status(StepStatus.COMPENSATED)
    )
    if run.earlier_ending == RunStatus.COMPLETED and undone_since_checked and not all_undone:
        run.earlier_ending, run.stop = "", run.stop or ("" if run.planned else Stop.DONE)
        run.record("run.checks_outdated")
        return
    run.rolling_back = run.rolling_back or all_undone
    end(run, world, RunStatus.COMPENSATED if all_undone else run.earlier_ending)
