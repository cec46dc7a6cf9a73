"""The one place where a status gets its word, icon and colour."""

from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html

from approvals.saga.vocabulary import (
    IN_FLIGHT,
    EscalationKind,
    Purpose,
    Remaining,
    RunStatus,
    StepStatus,
)
from approvals.templatetags.components import icon

register = template.Library()


class Look(NamedTuple):
    word: str
    icon: str
    tone: str
    meaning: str


STEPS: dict[str, Look] = {
    StepStatus.WAITING: Look("Not started", "circle-dashed", "grey", "Its turn has not come."),
    StepStatus.NEEDS_APPROVAL: Look("Needs approval", "hand", "amber", "Nothing has been sent."),
    StepStatus.READY: Look("Ready", "clock", "blue", "It may go, and has not been sent yet."),
    StepStatus.RUNNING: Look("Sending", "clock", "blue", "It may already have taken effect."),
    StepStatus.ACCEPTED: Look(
        "Verifying", "clock", "blue", "The provider has it. The outcome is not confirmed yet."
    ),
    StepStatus.UNKNOWN: Look(
        "Outcome unknown", "circle-question-mark", "violet", "It may or may not have happened."
    ),
    StepStatus.SUCCEEDED: Look("Verified", "check", "green", "It happened."),
    StepStatus.PARTIAL: Look("Partly done", "contrast", "amber", "Only part of it happened."),
    StepStatus.COMPENSATED: Look("Undone", "undo-2", "teal", "It happened and was then undone."),
    StepStatus.FAILED: Look("Failed", "triangle-alert", "red", "It did not take effect."),
    StepStatus.REJECTED: Look("Rejected", "ban", "grey", "A person or a rule refused it."),
    StepStatus.EXPIRED: Look("Expired", "ban", "grey", "Nobody decided in time."),
    StepStatus.CANCELLED: Look("Cancelled", "ban", "grey", "It was withdrawn before being sent."),
}
UNDOING = Look("Undoing", "undo-2", "teal", "Effects are being undone, newest first.")
VOUCHED = Look(
    "Confirmed by a person", "user-check", "outline", "The provider has not said that it happened."
)
UNDO_FAILED = Look("Undo failed", "triangle-alert", "red", "The effect still stands.")

RUNS: dict[str, Look] = {
    RunStatus.RUNNING: Look(
        "Running", "clock", "blue", "Working, or waiting for an approval, a provider or the agent."
    ),
    RunStatus.COMPENSATING: UNDOING,
    RunStatus.ESCALATED: Look("Escalated", "siren", "red", "Halted until a person acts."),
    RunStatus.STOPPED_ON_BUDGET: Look(
        "Stopped on budget", "gauge", "amber", "It ran out of budget before the work was done."
    ),
    RunStatus.COMPLETED: Look(
        "Completed", "check", "green", "Every step settled and its definition of done passed."
    ),
    RunStatus.COMPENSATED: Look(
        "Undone", "undo-2", "teal", "Its effects were undone, apart from any listed as remaining."
    ),
    RunStatus.CANCELLED: Look("Cancelled", "ban", "grey", "It ended without any effect."),
    RunStatus.MARKED_DONE: Look(
        "Marked done", "user-check", "outline", "A person closed it. No check confirmed the result."
    ),
}

ESCALATIONS: dict[str, Look] = {
    EscalationKind.QUESTION: Look(
        "Question", "message-square", "blue", "The agent waits for an answer."
    ),
    EscalationKind.UNKNOWN_OUTCOME: STEPS[StepStatus.UNKNOWN]._replace(
        meaning="It may have happened, so Oversight will not send it again by itself."
    ),
    EscalationKind.REVERSED: Look(
        "Outcome changed", "history", "violet", "The provider now contradicts what was recorded."
    ),
    EscalationKind.PARTIAL: STEPS[StepStatus.PARTIAL]._replace(
        meaning="Finish the rest, undo what happened, or accept it as it is."
    ),
    EscalationKind.STEP_FAILED: Look(
        "Step failed", "triangle-alert", "red", "Try the step again, or undo the run."
    ),
    EscalationKind.UNDO_FAILED: UNDO_FAILED._replace(
        meaning="Try the undo again, or compensate once more to skip it and go on."
    ),
    EscalationKind.NOT_DONE: Look(
        "Not done", "list-x", "red", "The run stopped, and nothing confirms that its work is done."
    ),
    EscalationKind.UNCLAIMED: Look(
        "Not picked up", "hourglass", "amber", "Start the agent again, then resume."
    ),
    EscalationKind.BLOCKED: Look(
        "Cannot be sent", "hourglass", "amber", "Oversight keeps trying, and goes on by itself."
    ),
    EscalationKind.STUCK: Look(
        "Stuck", "wrench", "red", "The run was set aside after repeated errors."
    ),
    EscalationKind.BUDGET: RUNS[RunStatus.STOPPED_ON_BUDGET]._replace(
        meaning="The work is not done. A manager can resume it with more budget."
    ),
}

REMAINING: dict[str, str] = {
    Remaining.UNKNOWN: "It may have happened.",
    Remaining.PARTIAL: "Part of it happened.",
    Remaining.UNCONFIRMED: "It is taken not to have happened. The provider has not confirmed.",
    Remaining.IRREVERSIBLE: "It happened and cannot be undone.",
    Remaining.NOT_UNDONE: "It happened, and its undo did not succeed.",
}
LEFT_OVER: dict[str, Look] = {
    Remaining.UNKNOWN: STEPS[StepStatus.UNKNOWN],
    Remaining.NOT_UNDONE: UNDO_FAILED._replace(word="Not undone"),
    Remaining.PARTIAL: STEPS[StepStatus.PARTIAL],
    Remaining.UNCONFIRMED: STEPS[StepStatus.UNKNOWN]._replace(word="Unconfirmed"),
    Remaining.IRREVERSIBLE: Look("Cannot be undone", "lock", "grey", "The effect still stands."),
}


@register.filter
def step_look(step: Any) -> Look:
    """Takes a step, or only its status."""
    if isinstance(step, str):
        return STEPS[step]
    if step.purpose == Purpose.UNDO and step.status in IN_FLIGHT:
        return UNDOING._replace(meaning="The undo is not confirmed yet.")
    if step.purpose == Purpose.UNDO and step.status == StepStatus.FAILED:
        return UNDO_FAILED
    if step.status == StepStatus.SUCCEEDED and step.vouched:
        return VOUCHED
    return STEPS[step.status]


@register.filter
def run_look(run: Any) -> Look:
    return RUNS[getattr(run, "status", run)]


@register.filter
def escalation_look(escalation: Any) -> Look:
    return ESCALATIONS[getattr(escalation, "kind", escalation)]


@register.filter
def left_over_look(step: Any) -> Look:
    return LEFT_OVER.get(step.remaining) or step_look(step)


@register.filter
def why_remaining(step: Any) -> str:
    return REMAINING.get(step.remaining, "")


@register.filter
def badge(look: Look) -> str:
    """As in `run|run_look|badge`."""
    tag = '<span class="badge {}" title="{}">{}{}</span>'
    return format_html(tag, look.tone, look.meaning, icon(look.icon), look.word)
