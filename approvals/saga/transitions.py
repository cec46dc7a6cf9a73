"""Every change of status that may happen. `docs/architecture.md` draws these two tables."""

from collections.abc import Collection, Mapping

from approvals.saga.state import Run, Step
from approvals.saga.vocabulary import ENDED, NO_EFFECT, STANDING, UNSENT, RunStatus
from approvals.saga.vocabulary import StepStatus as Status

# An earlier request turns up at the provider while its step waits to be sent again.
_FOUND = STANDING | {Status.ACCEPTED}
# A step goes from any unsent status to `running` when a restore puts it in doubt.
_FROM_ANY_UNSENT = _FOUND | {Status.RUNNING, Status.REJECTED, Status.CANCELLED} | UNSENT
_OPEN = frozenset(RunStatus) - ENDED

STEP_MOVES: Mapping[str, Collection[str]] = {
    Status.WAITING: _FROM_ANY_UNSENT | {Status.FAILED},
    Status.NEEDS_APPROVAL: _FROM_ANY_UNSENT | {Status.EXPIRED},
    Status.READY: _FROM_ANY_UNSENT | {Status.FAILED},
    Status.RUNNING: _FOUND | {Status.READY, Status.FAILED, Status.UNKNOWN},
    Status.ACCEPTED: STANDING | {Status.FAILED, Status.UNKNOWN},
    Status.UNKNOWN: _FOUND | {Status.FAILED},
    Status.SUCCEEDED: {Status.PARTIAL, Status.COMPENSATED, Status.UNKNOWN},
    Status.PARTIAL: {Status.SUCCEEDED, Status.COMPENSATED, Status.UNKNOWN},
    Status.COMPENSATED: STANDING | {Status.UNKNOWN},
    **dict.fromkeys(NO_EFFECT, (Status.WAITING, Status.UNKNOWN)),
}
RUN_MOVES: Mapping[str, Collection[str]] = {
    **dict.fromkeys(_OPEN, frozenset(RunStatus)),
    **dict.fromkeys(ENDED, (RunStatus.RUNNING,)),
}


class IllegalMove(RuntimeError):
    """A fault in Oversight, and no refusal: nothing of the transition is stored."""


def move_step(step: Step, status: str) -> None:
    _require_listed(STEP_MOVES, f"Step {step.key}", step.status, status)
    step.status = status


def move_run(run: Run, status: str) -> None:
    _require_listed(RUN_MOVES, f"Run {run.id}", run.status, status)
    run.status = status


def _require_listed(moves: Mapping[str, Collection[str]], who: str, old: str, new: str) -> None:
    if new != old and new not in moves[old]:
        raise IllegalMove(f"{who} cannot go from {old} to {new}.")
