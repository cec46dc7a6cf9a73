"""A run's state as a notification tells it, without its sensitive arguments."""

from datetime import datetime

from approvals.catalog.language.templates import as_text
from approvals.catalog.wording import shortened
from approvals.notifications.payload import instant, payload_of
from approvals.saga.messages import message_for
from approvals.saga.rights import approvals_missing, unmet_holds
from approvals.saga.state import Escalation, Run, Step
from approvals.saga.values import Json, JsonObject, leaves
from approvals.selectors.notifying.audiences import Topic
from approvals.selectors.privacy.masking import masked, masked_step
from approvals.selectors.runs.addresses import run_url, step_url

MAX_ARGUMENTS = 12
MAX_ARGUMENT_CHARS = 300


def payload_about(topic: Topic, at: datetime, extra: JsonObject, *, for_people: bool) -> JsonObject:
    """People get a summary of the request. Programs get the run's metadata instead."""
    run, step, escalation = topic.run, topic.step, topic.escalation
    if run is None:
        return payload_of(topic.notice, at, **extra)
    data = {
        "by": None,
        **extra,
        "note": _hidden(run, extra.get("note")) or None,
        "run": _run(run) | ({} if for_people else {"metadata": _hidden(run, run.metadata)}),
        "step": step and _step(run, step),
        "escalation": escalation and _escalation(run, escalation),
    }
    if for_people and step and topic.notice.startswith("approval."):
        data["review"] = _review(run, step)
    return payload_of(topic.notice, at, **data)


def _run(run: Run) -> dict[str, Json]:
    return {
        "id": str(run.id),
        "key": run.key,
        "title": _hidden(run, run.title),
        "status": run.status,
        "agent": run.agent_id,
        "requested_by": run.requested_by or None,
        "url": run_url(run.id),
    }


def _step(run: Run, step: Step) -> JsonObject:
    seen = masked_step(step)
    shows_amount = step.amount is not None and not any(
        leaf == step.amount for name in step.sensitive for _, leaf in leaves(step.args.get(name))
    )
    return {
        "key": step.key,
        "action": step.action,
        "agent": step.agent_id,
        "title": _hidden(run, step.title),
        "status": step.status,
        "revision": step.revision,
        "message": _hidden(run, message_for(seen, run.status)),
        "claimable": step.claimable,
        "vouched": step.vouched,
        "irreversible": step.irreversible,
        "money": {"amount": step.amount, "currency": step.currency} if shows_amount else None,
        "identifiers": _hidden(run, seen.identifiers),
        "expires_at": instant(step.expires_at),
        "url": step_url(run.id, step.key),
    }


def _escalation(run: Run, escalation: Escalation) -> JsonObject:
    return {
        "id": str(escalation.id),
        "key": escalation.key or None,
        "kind": escalation.kind,
        "open": escalation.closed_at is None,
        "reason": _hidden(run, escalation.reason),
        "options": _hidden(run, escalation.options),
        "answer": _hidden(run, escalation.answer),
    }


def _review(run: Run, step: Step) -> JsonObject:
    args = list(_hidden(run, step.args).items())
    return {
        "args": [
            (shortened(name), shortened(as_text(value), MAX_ARGUMENT_CHARS))
            for name, value in args[:MAX_ARGUMENTS]
        ],
        "args_left_out": len(args[MAX_ARGUMENTS:]),
        "reason": shortened(_hidden(run, step.reason), MAX_ARGUMENT_CHARS),
        "reasons": [_hidden(run, hold.reason) for hold in step.holds],
        "missing": [
            {"groups": hold.groups, "count": approvals_missing(hold, step.votes)}
            for hold in unmet_holds(step)
        ],
    }


def _hidden(run: Run, value: Json) -> Json:
    """An agent may quote any step's arguments anywhere in its run."""
    steps = [step for step in run.steps.values() if step.sensitive]
    names = {name for step in steps for name in step.sensitive}
    return masked(value, names, *(args for one in steps for args in (one.args, one.requested_args)))
