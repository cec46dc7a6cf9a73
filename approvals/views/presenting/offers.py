"""The remedies that a state allows and a person's role permits. The saga has the last word."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.urls import reverse

from approvals.forms.remedies import missing_identifiers
from approvals.saga.actors import Ability, Actor
from approvals.saga.flow import escalations
from approvals.saga.remedies import retries, rollback, undoing
from approvals.saga.remedies.resuming import RESUMABLE
from approvals.saga.state import Escalation, Run, Step
from approvals.saga.vocabulary import (
    IN_FLIGHT,
    NO_EFFECT,
    UNSENT,
    EscalationKind,
    Purpose,
    StepStatus,
)
from approvals.selectors.catalogs import pinned_action

Kind = EscalationKind
LABELS = {
    "check": ("Check now", "refresh-cw"),
    "resolve": ("Resolve", "scale"),
    "identify": ("Add identifiers", "tag"),
    "complete": ("Complete the rest", "list-checks"),
    "undo": ("Undo", "undo-2"),
    "accept": ("Accept as it is", "contrast"),
    "retry": ("Retry", "rotate-cw"),
    "withdraw": ("Withdraw", "ban"),
    "clear": ("Clear", "check"),
    "resume": ("Resume", "play"),
    "compensate": ("Compensate", "undo-2"),
    "mark-done": ("Mark done", "user-check"),
    "answer": ("Answer", "message-square"),
}
# The likeliest first.
REMEDIES_FOR: dict[str, tuple[str, ...]] = {
    Kind.QUESTION: ("answer",),
    Kind.UNKNOWN_OUTCOME: ("check", "resolve"),
    Kind.REVERSED: ("resolve", "check"),
    Kind.PARTIAL: ("complete", "undo", "accept"),
    Kind.STEP_FAILED: ("retry", "compensate", "mark-done"),
    Kind.UNDO_FAILED: ("retry", "compensate", "mark-done"),
    Kind.NOT_DONE: ("resume", "compensate", "mark-done"),
    Kind.UNCLAIMED: ("resume", "withdraw"),
    Kind.STUCK: ("resume", "compensate"),
    Kind.BUDGET: ("resume", "compensate", "mark-done"),
}


@dataclass(frozen=True)
class Offer:
    name: str
    url: str
    label: str
    icon: str
    primary: bool = False


def step_offers(person: Actor, run: Run, step: Step) -> dict[str, Offer]:
    if run.erased_at or run.is_sample or not person.can(Ability.REMEDY):
        return {}

    def not_begun(purpose: Purpose) -> bool:
        remedy = run.remedy_of(step, purpose)
        return remedy is None or remedy.status in NO_EFFECT

    unsure = step.status in (StepStatus.UNKNOWN, StepStatus.ACCEPTED) or step.unconfirmed
    allowed = {
        "check": unsure and step.observable and step.sent_at,
        "resolve": step.status == StepStatus.UNKNOWN,
        "identify": step.status == StepStatus.SUCCEEDED and _may_lack_identifiers(step),
        "complete": not undoing.why_no_completion(run, step) and not_begun(Purpose.COMPLETE),
        "undo": not undoing.why_no_undo(run, step) and not_begun(Purpose.UNDO),
        "accept": step.status == StepStatus.PARTIAL and not step.partial_accepted,
        "retry": not retries.why_no_retry(run, step),
        "withdraw": step.status in UNSENT,
        "clear": step.remaining and not step.remaining_cleared and run.ended,
    }
    return {name: _offer(name, "step", run.id, step.key) for name, yes in allowed.items() if yes}


def run_offers(person: Actor, run: Run) -> dict[str, Offer]:
    if run.is_sample:
        return {}
    out_of_budget = escalations.is_open(run, Kind.BUDGET)
    can_roll_back = (
        rollback.effects_to_undo(run) if run.ended else run.halted or not run.rolling_back
    )
    allowed = {
        "resume": any(one.kind in RESUMABLE for one in run.open_escalations)
        and person.can(Ability.OVERRULE if out_of_budget else Ability.DECIDE),
        "compensate": person.can(Ability.REMEDY) and can_roll_back and not run.erased_at,
        "mark-done": person.can(Ability.DECIDE) and not (run.ended or run.with_status(*IN_FLIGHT)),
    }
    return {name: _offer(name, "run", run.id) for name, yes in allowed.items() if yes}


def escalation_offers(person: Actor, run: Run, escalation: Escalation) -> list[Offer]:
    offers = run_offers(person, run)
    if step := run.steps.get(escalation.step_key):
        offers |= step_offers(person, run, step)
    if person.can(Ability.DECIDE):
        offers["answer"] = _offer("answer", "run", run.id, escalation.id)
    wanted = REMEDIES_FOR[escalation.kind]
    found = [offers[name] for name in wanted if name in offers]
    # Undoing everything is never the suggestion just because the role allows nothing milder.
    return [
        replace(one, primary=one is found[0] and one.name in (wanted[0], "resolve"))
        for one in found
    ]


def _may_lack_identifiers(step: Step) -> bool:
    if not (step.vouched and step.defined):
        return False
    return pinned_action(step).identifier_names is None or bool(missing_identifiers(step))


def _offer(name: str, about: str, *place: str | UUID) -> Offer:
    return Offer(name, reverse(f"{about}-{name}", args=place), *LABELS[name])
