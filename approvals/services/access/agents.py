"""Changing agents and their keys."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from approvals import models
from approvals.engine import locks
from approvals.engine.record import record_system_event
from approvals.saga.actors import Ability, Actor
from approvals.services.access.accounts import key_issue


@transaction.atomic
def agent_set_limits(
    admin: Actor,
    agent: models.Agent,
    *,
    actions: Sequence[str] | None,
    tasks: Sequence[str] | None,
    may_declare: bool,
) -> None:
    _lock_for(admin, agent)
    wanted = {"actions": _names(actions), "tasks": _names(tasks), "may_declare": may_declare}
    before = {
        "actions": _names(agent.actions),
        "tasks": _names(agent.tasks),
        "may_declare": agent.may_declare,
    }
    if wanted != before:
        models.Agent.objects.filter(name=agent.name).update(**wanted)
        record_system_event("agent.changed", admin, agent=agent.name, before=before, after=wanted)


@transaction.atomic
def agent_set_active(admin: Actor, agent: models.Agent, *, active: bool) -> None:
    """Its keys are refused meanwhile. Runs that it has started go on."""
    _lock_for(admin, agent)
    if agent.is_active != active:
        models.Agent.objects.filter(name=agent.name).update(is_active=active)
        kind = "agent.reactivated" if active else "agent.deactivated"
        record_system_event(kind, admin, agent=agent.name)


@transaction.atomic
def keys_rotate(admin: Actor, agent: models.Agent, overlap: timedelta) -> str:
    """Returns a new key. The others work until `overlap` has passed, and no longer than before."""
    _lock_for(admin, agent)
    until = timezone.now() + overlap
    retiring = agent.keys.filter(revoked_at=None).exclude(expires_at__lte=until)
    key_ids = sorted(retiring.values_list("id", flat=True))
    retiring.update(expires_at=until)
    secret = key_issue(admin, agent)
    if key_ids:
        details = {"agent": agent.name, "keys": key_ids, "until": until.isoformat()}
        record_system_event("key.rotated", admin, **details)
    return secret


def _lock_for(admin: Actor, agent: models.Agent) -> None:
    admin.require(Ability.ADMINISTER)
    locks.take("access")
    agent.refresh_from_db()


def _names(names: Sequence[str] | None) -> tuple[str, ...] | None:
    return None if names is None else tuple(sorted({*names}))
