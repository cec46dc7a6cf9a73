"""What a caller is told when its request started nothing."""

from collections.abc import Sequence

from approvals.saga.state import Run, Step
from approvals.saga.vocabulary import NO_EFFECT, SETTLED, StepStatus

TOUCHES_NAMED = 5


def step_replayed(step: Step, touched_since: Sequence[str]) -> str:
    """It goes before the plain message. For a step that is still to come, that says it all."""
    if step.status not in SETTLED and step.status != StepStatus.UNKNOWN:
        return ""
    at = step.sent_at if step.sent_at and step.status not in NO_EFFECT else step.created_at
    said = f"Nothing was sent now: this repeats step {step.key} of {at:%Y-%m-%d %H:%M:%S} UTC."
    if touched_since:
        earlier = len(touched_since) - TOUCHES_NAMED
        touches = [f"{earlier} other steps were sent"] * (earlier > 0)
        touches += touched_since[-TOUCHES_NAMED:]
        said += f" Since then, {'; '.join(touches)}, so its effect may no longer hold."
    return f"{said} What became of that step:"


def run_replayed(run: Run) -> str:
    return (
        f"Nothing was started now: this repeats the run of {run.created_at:%Y-%m-%d %H:%M:%S} UTC, "
        f"which is {run.status}."
    )
