"""What the gate would have done with a call that ran without it.

The call is submitted to a run that exists only in memory. Its earlier steps are the calls that were
observed before, as if people had approved all that they were asked.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from approvals.saga.actors import Actor
from approvals.saga.approving.assessing import Assessment, assess
from approvals.saga.errors import Conflict, Refusal
from approvals.saga.intake.intents import identity_of
from approvals.saga.intake.submitting import submit
from approvals.saga.meaning import meant
from approvals.saga.state import Run, Step
from approvals.saga.steps import StepRequest
from approvals.saga.terms import Terms
from approvals.saga.transitions import move_step
from approvals.saga.values import JsonObject, digest
from approvals.saga.vocabulary import Repeat, StepStatus
from approvals.saga.world import World


class Would(StrEnum):
    ALLOWED = "allowed"
    ASKED = "asked"
    DENIED = "denied"
    REPLAYED = "replayed"
    CONFLICT = "conflict"
    REFUSED = "refused"  # its action is unknown, or does not take these arguments


WOULD_RUN = (Would.ALLOWED, Would.ASKED)
WOULD_BE_STEPS = (*WOULD_RUN, Would.DENIED)


@dataclass(frozen=True)
class Judged:
    verdict: Would
    detail: str = ""
    step: Step | None = None  # the one that it would have become
    assessment: Assessment = field(default_factory=Assessment)


def keys_for(terms: Terms, args: JsonObject, call_id: str) -> tuple[str, str]:
    """As the client makes them: the key of the run that a lone call gets, and its step's."""
    alone = own = digest(call_id)
    if terms.repeat == Repeat.REPLAY:
        substance = {name: value for name, value in args.items() if name not in terms.free_text}
        alone, own = identity_of(terms, args), digest(meant(substance, terms.formats))
    return f"{terms.name} {alone}", f"{terms.name}-{own[:12]}"


def judge(run: Run, world: World, agent: Actor, request: StepRequest, outcome: str) -> Judged:
    try:
        submission = submit(run, world, agent, request)
    except Conflict as conflict:
        why = conflict.message.removesuffix(" Nothing new was started.")
        return Judged(Would.CONFLICT, why)
    except Refusal as refusal:
        return Judged(Would.REFUSED, refusal.message)
    step = submission.step
    if not submission.created:
        why = f"It repeats step {step.key} ({step.status}), and would not have run."
        if submission.touched_since:
            why += f" Since then, {'; '.join(submission.touched_since)}."
        return Judged(Would.REPLAYED, why)

    assessment = assess(run, world, step)
    step.settled_at = world.now
    if assessment.denial:
        step.detail = assessment.denial
        move_step(step, StepStatus.REJECTED)
        return Judged(Would.DENIED, assessment.denial, step, assessment)
    step.sent_at = world.now
    move_step(step, StepStatus.RUNNING)
    move_step(step, outcome)
    why = " ".join(dict.fromkeys(hold.reason for hold in assessment.holds))
    return Judged(Would.ASKED if assessment.holds else Would.ALLOWED, why, step, assessment)
