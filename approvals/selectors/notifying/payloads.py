"""A run's state as a notification tells it, without its sensitive arguments."""

from datetime import datetime

from approvals.catalog.language.templates import as_text
from approvals.catalog.wording import shortened
from approvals.notifications.payload import instant, payload_of
from approvals.saga.knowledge import basis_of, caveat_of
from approvals.saga.messages import message_for
from approvals.saga.rights import approvals_missing, unmet_holds
from approvals.saga.state import Escalation, Run, Step
from approvals.saga.values import Json, JsonObject, leaves
from approvals.selectors.notifying.audiences import Topic
from approvals.selectors.privacy.masking import Mask, mask_of
from approvals.selectors.runs.addresses import run_url, step_url

MAX_ARGUMENTS = 12
MAX_ARGUMENT_CHARS = 300


def payload_about(topic: Topic, at: datetime, extra: JsonObject, *, for_people: bool) -> JsonObject:
    """People get a summary of the request. Programs get the run's metadata instead.

    Keys are not masked, because programs go by them. No message to a person shows them.
    """
    run, step, escalation = topic.run, topic.step, topic.escalation
    if run is None:
        return payload_of(topic.notice, at, **extra)
    mask = mask_of(run.id)
    data = {
        "by": None,
        **extra,
        "note": mask.hide(extra.get("note")) or None,
        "run": _run(run, mask) | ({} if for_people else {"metadata": mask.hide(run.metadata)}),
        "step": step and _step(run, step, mask),
        "escalation": escalation and _escalation(escalation, mask),
    }
    if for_people and "remaining_effects" in extra:
        data["remaining_effects"] = mask.hide(extra["remaining_effects"])
        data["vouched"] = [mask.hide(one.title) for one in run.steps.values() if one.vouched]
    if for_people and step and topic.notice.startswith("approval."):
        data["review"] = _review(step, mask)
    return payload_of(topic.notice, at, **data)


def _run(run: Run, mask: Mask) -> dict[str, Json]:
    return {
        "id": str(run.id),
        "key": run.key,
        "title": mask.hide(run.title),
        "status": run.status,
        "left_behind": run.left_behind or None,
        "agent": run.agent_id,
        "requested_by": mask.hide(run.requested_by) or None,
        "url": run_url(run.id),
    }


def _step(run: Run, step: Step, mask: Mask) -> JsonObject:
    seen = mask.state(step)
    shows_amount = step.amount is not None and not any(
        leaf == step.amount for name in step.sensitive for _, leaf in leaves(step.args.get(name))
    )
    return {
        "key": step.key,
        "action": step.action,
        "agent": step.agent_id,
        "title": seen.title,
        "status": step.status,
        "revision": step.revision,
        "message": message_for(seen, run.status),
        "claimable": step.claimable,
        "vouched": step.vouched,
        "basis": basis_of(step),
        "caveat": caveat_of(step) or None,
        "irreversible": step.irreversible,
        "money": {"amount": step.amount, "currency": step.currency} if shows_amount else None,
        "identifiers": seen.identifiers,
        "expires_at": instant(step.expires_at),
        "url": step_url(run.id, seen.key),
    }


def _escalation(escalation: Escalation, mask: Mask) -> JsonObject:
    return {
        "id": str(escalation.id),
        "key": escalation.key or None,
        "kind": escalation.kind,
        "open": escalation.closed_at is None,
        "reason": mask.hide(escalation.reason),
        "options": mask.hide(escalation.options),
        "answer": mask.hide(escalation.answer),
    }


def _review(step: Step, mask: Mask) -> JsonObject:
    args = list(mask.hide(step.args).items())
    return {
        "args": [
            (shortened(name), shortened(as_text(value), MAX_ARGUMENT_CHARS))
            for name, value in args[:MAX_ARGUMENTS]
        ],
        "args_left_out": len(args[MAX_ARGUMENTS:]),
        "reason": shortened(mask.hide(step.reason), MAX_ARGUMENT_CHARS),
        "reasons": [mask.hide(hold.reason) for hold in step.holds],
        "missing": [
            {"groups": hold.groups, "count": approvals_missing(hold, step.votes)}
            for hold in unmet_holds(step)
        ],
    }
