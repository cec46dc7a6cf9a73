"""What a rewind does within one run. Which step's turn it is, across runs, is decided outside."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from approvals.saga.actors import Actor
from approvals.saga.approving.assessing import assess
from approvals.saga.calls import attempts
from approvals.saga.calls.settling import settle
from approvals.saga.flow import escalations
from approvals.saga.flow.ending import end, serves_undo
from approvals.saga.remedies import allowed, counterparts, retries
from approvals.saga.remedies.allowed import Remedy
from approvals.saga.state import Run, Step
from approvals.saga.things import accounts
from approvals.saga.vocabulary import (
    FAILURES,
    IN_FLIGHT,
    STANDING,
    UNSENT,
    Blocker,
    EscalationKind,
    Origin,
    Purpose,
    RunStatus,
    StepStatus,
)
from approvals.saga.world import World

# The values of `Step.rewind`. A run is not judged while a step that stands is awaited.
AWAITED, REACHED = "awaited", "reached"
REASON_CHARS = 200
NEEDLESS = "All of it has been given back already, so nothing is sent."
# These ask how the run should go on, which no longer matters once all of it is taken back.
MOOT = (
    *(EscalationKind.QUESTION, EscalationKind.STEP_FAILED, EscalationKind.NOT_DONE),
    *(EscalationKind.BUDGET, EscalationKind.UNCLAIMED, EscalationKind.BLOCKED),
    *(EscalationKind.OPEN_ITEMS, EscalationKind.TOO_MANY_OPEN),
)


class Group(StrEnum):
    UNDO = "undo"
    NEEDS_APPROVAL = "needs_approval"
    IN_DOUBT = "in_doubt"
    IRREVERSIBLE = "irreversible"


class Stays(StrEnum):
    """Why a rewind does not try to undo a step."""

    IRREVERSIBLE = "irreversible"
    ERASED = "erased"
    DEALT_WITH = "dealt_with"
    NO_UNDO = "no_undo"
    DENIED = "denied"


WHY_IT_STAYS: dict[str, str] = {
    Stays.IRREVERSIBLE: "Its action has no undo.",
    Stays.ERASED: "Its run was erased, and with it what an undo would need.",
    Stays.DEALT_WITH: "A person has dealt with it another way.",
    Stays.NO_UNDO: "Its undo cannot be made.",
    Stays.DENIED: "Its undo is not allowed.",
}


@dataclass(frozen=True)
class Order:
    """A manager's confirmation."""

    number: int
    agent: str
    by: Actor
    at: datetime
    note: str

    @property
    def reason(self) -> str:
        """It is copied to every undo, so it is short."""
        cut = "…" * (len(self.note) > REASON_CHARS)
        return f"Rewind {self.number}: {self.note[:REASON_CHARS]}{cut}"


@dataclass(frozen=True)
class Forecast:
    group: Group
    undo: Step | None = None  # as it would be sent, or the step that is its undo already
    stays: str = ""
    detail: str = ""


def foresee(run: Run, world: World, step: Step) -> Forecast:
    """What a rewind would do with the step as things stand. It changes nothing."""
    existing = run.remedy_of(step, Purpose.UNDO)
    if step.status not in STANDING:
        return Forecast(Group.IN_DOUBT, stays=Stays.ERASED if run.erased_at else "")
    if stays := _why_it_stays(run, step):
        return Forecast(Group.IRREVERSIBLE, stays=stays)
    if existing and existing.live and not (existing.status in UNSENT and _is_agents(existing)):
        waits = existing.status == StepStatus.NEEDS_APPROVAL
        return Forecast(Group.NEEDS_APPROVAL if waits else Group.UNDO, existing)
    if existing and existing.may_have_effect:
        return Forecast(Group.IN_DOUBT, existing)
    undo = counterparts.draft(run, world, step, Purpose.UNDO)
    if accounts.leaves_nothing(undo, step):
        return Forecast(
            Group.UNDO, replace(undo, amount=0, currency=step.currency), detail=NEEDLESS
        )
    if undo.detail:
        return Forecast(Group.IRREVERSIBLE, stays=Stays.NO_UNDO, detail=undo.detail)
    if (adopted := counterparts.adoptable(run, world, undo)) and adopted.may_have_effect:
        return Forecast(Group.UNDO, adopted)
    undo.origin, undo.gated = Origin.REWIND, False
    assessment = assess(run, world, undo)
    if assessment.denial:
        return Forecast(Group.IRREVERSIBLE, stays=Stays.DENIED, detail=assessment.denial)
    reasons = " ".join(hold.reason for hold in assessment.holds)
    return Forecast(Group.NEEDS_APPROVAL if assessment.holds else Group.UNDO, undo, detail=reasons)


def cover(run: Run, order: Order, is_to_come: Mapping[str, bool]) -> None:
    """Tell the run, by key, which of its steps the rewind has, and which it is yet to come to."""
    is_news = False
    for key, awaited in is_to_come.items():
        step = run.steps[key]
        mark = AWAITED if awaited else step.rewind or REACHED
        step.rewind, is_news = mark, is_news or mark != step.rewind
    if is_news:
        run.record("run.rewound", by=order.by, rewind=order.number)


def withdraw(run: Run, world: World, order: Order) -> None:
    """Nothing more is sent of what the agent had asked for."""
    for step in run.with_status(*UNSENT, StepStatus.RUNNING):
        if not (_is_agents(step) and step.agent_id == order.agent and step.created_at <= order.at):
            continue
        if step.status in UNSENT:
            why = f"Withdrawn by {order.by.name}. {order.reason}"
            settle(run, world, step, StepStatus.CANCELLED, why, order.by)
        elif step.send_at and step.purpose != Purpose.UNDO:
            attempts.give_up(run, world, step, "Not tried again: its agent is being rewound.")
            step.handled = True  # Or `on_failure` would undo steps that nobody was shown.
        if step.purpose == Purpose.FORWARD and not step.live:
            step.rewind = step.rewind or REACHED


def is_ripe(run: Run, step: Step) -> bool:
    completion = run.remedy_of(step, Purpose.COMPLETE)
    return step.status in STANDING and not (completion and completion.status in IN_FLIGHT)


def undo(run: Run, world: World, order: Order, step: Step) -> Step | None:
    """The step's turn has come. Returns its undo, whoever has made it."""
    step.rewind = REACHED
    existing = run.remedy_of(step, Purpose.UNDO)
    if existing and existing.live:
        _take_over(run, world, order, existing)
    if _why_it_stays(run, step) or (existing and not _may_try_again(order, existing)):
        return existing
    step.undo_wanted = True
    if allowed.why_not(Remedy.UNDO, run, step):
        step.undo_skipped = True
        return existing
    escalations.reopen(run, order.by)
    step.undo_skipped = False
    if existing:
        existing.origin, existing.gated, existing.reason = Origin.REWIND, False, order.reason
        retries.revive(run, world, existing, order.by, order.reason)
    else:
        drafted = counterparts.draft(run, world, step, Purpose.UNDO)
        drafted.reason, drafted.gated = order.reason, False
        if drafted.intent:  # Judged under its locks now, it need not be looked up again to be sent.
            locked = accounts.accounts_to_lock(run, world, drafted)
            world.reserve(run, drafted, world.action_of(drafted).terms, locked)
        counterparts.add(run, world, drafted, Origin.REWIND, gated=False, by=order.by)
    return run.remedy_of(step, Purpose.UNDO)


def let_go(step: Step) -> None:
    step.rewind = step.rewind and REACHED


def call_off(run: Run, world: World, step: Step, by: Actor) -> None:
    """The rewind was stopped. An undo that has been sent goes on to its end."""
    let_go(step)
    unsent = run.remedy_of(step, Purpose.UNDO)
    if unsent and unsent.status in UNSENT and unsent.origin == Origin.REWIND:
        settle(run, world, unsent, StepStatus.CANCELLED, f"{by.name} stopped the rewind.", by)
        step.undo_wanted = False


def is_awaited(run: Run) -> bool:
    return any(
        step.rewind == AWAITED and step.status in STANDING and not step.irreversible
        for step in run.steps.where("rewind")
    )


def decides_ending(run: Run, world: World) -> bool:
    """A run that is rewound as a whole ends like a rollback. Any other is judged as usual."""
    if not run.steps.has("rewind"):
        return False
    if is_awaited(run):
        run.checking_since = run.check_at = run.idle_at = None
        return True
    if not (
        (run.planned or run.stop or run.earlier_ending)
        and not run.has_live_step
        and any(
            step.rewind for step in run.with_status(StepStatus.COMPENSATED, StepStatus.CANCELLED)
        )
        and all(one.kind in MOOT for one in run.open_escalations)
        and not any(_is_left_out(run, step) for step in run.steps.values())
    ):
        return False
    run.rolling_back, run.checks, run.checked_at = True, (), None
    touched = any(step.may_have_effect or step.status_before_undo for step in run.steps.values())
    end(run, world, RunStatus.COMPENSATED if touched else RunStatus.CANCELLED)
    return True


def _is_agents(step: Step) -> bool:
    return step.origin == Origin.AGENT


def _is_left_out(run: Run, step: Step) -> bool:
    return step.may_have_effect and not step.rewind and not serves_undo(run, step)


def _why_it_stays(run: Run, step: Step) -> str:
    if step.irreversible:
        return Stays.IRREVERSIBLE
    if run.erased_at:
        return Stays.ERASED
    return Stays.DEALT_WITH if step.remaining_cleared else ""


def _may_try_again(order: Order, undo: Step) -> bool:
    """The manager has overruled only the failures and rejections that came before."""
    if undo.live or undo.may_have_effect:
        return False
    return not (undo.status in FAILURES and undo.settled_at and undo.settled_at > order.at)


def _take_over(run: Run, world: World, order: Order, undo: Step) -> None:
    counterparts.take_over(run, undo, Origin.REWIND, order.by)
    if undo.origin == Origin.ROLLBACK and undo.status in UNSENT and run.halted:
        undo.origin = Origin.REWIND  # Unlike a rollback's, it does not wait for the halt.
    if undo.blocker == Blocker.PAUSE:
        undo.send_at = world.now
