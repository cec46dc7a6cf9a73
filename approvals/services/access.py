"""Adding people and agents, and giving them keys."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone

from approvals import models
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Conflict, Invalid
from approvals.saga.vocabulary import Role
from approvals.selectors.access import key_digest, valid_key
from approvals.services import locks
from approvals.services.record import record_system_event

# Whoever can run commands on the server holds the database's credentials anyway.
COMMAND_LINE = Actor("system", "command line", roles=frozenset({Role.ADMIN}))
NAME = re.compile(r"\w[\w.@+-]{0,149}")
LAST_USE_PRECISION = timedelta(minutes=5)


@transaction.atomic
def agent_add(
    admin: Actor,
    name: str,
    *,
    actions: Sequence[str] | None = None,
    tasks: Sequence[str] | None = None,
    may_declare: bool = False,
) -> str:
    """Returns the agent's key, which cannot be read again later."""
    admin.require(Ability.ADMINISTER)
    _require_name(name, "name")
    locks.take("access")
    if models.Agent.objects.filter(name__iexact=name).exists():
        raise Conflict(f"There is an agent {name} already.", code="name_taken", field="name")
    limits = {"actions": actions, "tasks": tasks, "may_declare": may_declare}
    agent = models.Agent.objects.create(name=name, **limits)
    record_system_event("agent.added", admin, agent=name, **limits)
    return key_issue(admin, agent)


@transaction.atomic
def user_add(
    admin: Actor,
    name: str,
    *,
    roles: Sequence[str],
    groups: Sequence[str] = (),
    email: str = "",
    password: str | None = None,
) -> models.User:
    admin.require(Ability.ADMINISTER)
    _require_name(name, "name")
    for group in groups:
        _require_name(group, "groups")
    if not roles or not set(roles) <= set(Role):
        raise Invalid(f"Give one or more of these roles: {', '.join(Role)}.", field="roles")
    locks.take("access")
    if models.User.objects.filter(username__iexact=name).exists():
        raise Conflict(f"There is a person {name} already.", code="name_taken", field="name")
    user = models.User(
        username=name, email=email, roles=tuple(sorted({*roles})), groups=tuple(sorted({*groups}))
    )
    try:
        if email:
            validate_email(email)
    except ValidationError:
        raise Invalid(f"{email!r} is not an email address.", field="email") from None
    _set_password(user, password)
    user.save()
    record_system_event("user.added", admin, user=name, roles=user.roles, groups=user.groups)
    return user


@transaction.atomic
def user_set_password(admin: Actor, user: models.User, password: str) -> None:
    admin.require(Ability.ADMINISTER)
    _set_password(user, password)
    user.save(update_fields=["password"])
    record_system_event("user.password_set", admin, user=user.username)


@transaction.atomic
def key_issue(admin: Actor, owner: models.Agent | models.User) -> str:
    admin.require(Ability.ADMINISTER)
    kind, prefix = ("agent", "ova") if isinstance(owner, models.Agent) else ("user", "ovp")
    secret = f"{prefix}_{secrets.token_hex(24)}"
    key = models.ApiKey.objects.create(digest=key_digest(secret), hint=secret[:10], **{kind: owner})
    record_system_event("key.issued", admin, key=key.id, **{kind: str(owner)})
    return secret


def key_use(secret: str) -> Actor | None:
    """Whose key this is, if it is valid."""
    key, now = valid_key(secret), timezone.now()
    if key is None:
        return None
    if key.last_used_at is None or now - key.last_used_at > LAST_USE_PRECISION:
        models.ApiKey.objects.filter(id=key.id).update(last_used_at=now)
    return key.owner


def _set_password(user: models.User, password: str | None) -> None:
    try:
        if password is not None:
            validate_password(password, user)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages), field="password") from None
    user.set_password(password)


def _require_name(name: str, field: str) -> None:
    if not NAME.fullmatch(name):
        raise Invalid(
            f"{name!r} will not do as a name: use up to 150 letters, digits and . @ + - _",
            field=field,
        )
