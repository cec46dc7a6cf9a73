"""What one call's trouble with its connection means for the steps that share it."""

from datetime import datetime

from approvals.saga.calls.work import Probe, Result, Send, Work
from approvals.saga.readings import Finding, Reading, Trouble, TroubleKind
from approvals.saga.state import Run, Step
from approvals.saga.vocabulary import ProbeKind
from approvals.saga.world import World


def note_troubles(run: Run, world: World, work: Work, result: Result) -> None:
    parts: list[Reading | Finding] = [result] if isinstance(result, Reading) else list(result)
    troubles = [part.trouble for part in parts if part.trouble]
    run.journal.troubles += [one for one in troubles if one.kind == TroubleKind.THROTTLED]
    # A pause ends when a step gets through, so only a call on the way to sending one may set it.
    if isinstance(work, Send) or (isinstance(work, Probe) and work.kind == ProbeKind.PRECONDITION):
        step = run.steps[work.step]
        run.journal.troubles += [one for one in troubles if pauses(world, step, one)]
        if _was_answered(world, step, parts[0]):
            run.journal.reached.append(step.connection)


def pauses(world: World, step: Step, trouble: Trouble | None) -> bool:
    """Whether the step's connection is paused for this, so that the step loses nothing by it."""
    if trouble is None or trouble.connection != step.connection:
        return False
    if trouble.kind == TroubleKind.UNREACHABLE:
        return world.waits_out_outage(step.connection)
    return trouble.kind == TroubleKind.UNAUTHORIZED


def resting_until(world: World, step: Step, kind: str) -> datetime | None:
    return world.resting_until(world.action_of(step).terms.probe_connections.get(kind, ()))


def _was_answered(world: World, step: Step, part: Reading | Finding) -> bool:
    if isinstance(part, Reading):
        return part.status_code is not None or bool(part.identifiers)
    asked = world.action_of(step).terms.probe_connections.get(ProbeKind.PRECONDITION, ())
    return part.passed is not None and step.connection in asked
