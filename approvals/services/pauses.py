"""The pauses that people set and lift."""

from django.db import transaction

from approvals import models
from approvals.engine import waking
from approvals.engine.pauses import lift_pause, set_pause
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Invalid, NotFound
from approvals.selectors.catalogs import current_catalog

Kind = models.Pause.Kind


@transaction.atomic
def pause_set(
    person: Actor, *, agent: str = "", action: str = "", connection: str = "", note: str = ""
) -> tuple[models.Pause, bool]:
    """The pause, and whether it is new."""
    person.require(Ability.REMEDY)
    _require_known(agent, action, connection)
    return set_pause(Kind.MANUAL, person, note, agent=agent, action=action, connection=connection)


def pause_everything(admin: Actor, note: str) -> None:
    admin.require(Ability.ADMINISTER)
    set_pause(Kind.MANUAL, admin, note)


@transaction.atomic
def pause_lift(person: Actor, pause_id: int) -> models.Pause:
    person.require(Ability.OVERRULE)
    pause = models.Pause.objects.filter(id=pause_id).first()
    if pause is None:
        raise NotFound("There is no such pause.", code="pause_not_found")
    unblocked = lift_pause(pause, person)
    transaction.on_commit(lambda: waking.announce(due=unblocked))
    pause.refresh_from_db()
    return pause


def _require_known(agent: str, action: str, connection: str) -> None:
    """A misspelt name would pause nothing, while the person believes that it did."""
    catalog = current_catalog()
    if agent and not models.Agent.objects.filter(name=agent).exists():
        raise Invalid(f"There is no agent {agent!r}.", field="agent")
    declared = models.Declaration.objects.filter(name=action)
    if action and action not in catalog.actions and not declared.exists():
        raise Invalid(f"There is no action {action!r}.", field="action")
    if connection and connection not in catalog.connections:
        raise Invalid(f"There is no connection {connection!r}.", field="connection")
