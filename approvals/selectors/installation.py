"""How far an installation has come, and whether anything has happened in it lately."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max, Min
from django.utils import timezone

from approvals import models
from approvals.saga.actors import Ability
from approvals.selectors.catalogs import current_version
from approvals.selectors.due import live_workers

LATEST_EVENTS = 500


@dataclass(frozen=True)
class Setup:
    has_worker: bool
    catalog_version: int | None
    agent: str | None
    has_approver: bool
    first_run: models.Run | None


def setup() -> Setup:
    agents = models.Agent.objects.filter(is_active=True).order_by("created_at")
    return Setup(
        has_worker=bool(live_workers()),
        catalog_version=current_version(),
        agent=agents.values_list("name", flat=True).first(),
        has_approver=bool(people_able_to(Ability.DECIDE)),
        first_run=models.Run.objects.order_by("created_at").first(),
    )


def has_runs() -> bool:
    return models.Run.objects.exists()


def has_agents() -> bool:
    return models.Agent.objects.exists()


def people_able_to(ability: Ability) -> list[str]:
    people = models.User.objects.filter(is_active=True).order_by("username")
    return [one.username for one in people if one.as_actor().can(ability)]


def longest_overdue() -> timedelta:
    """How far the workers are behind."""
    now = timezone.now()
    return now - (
        models.Run.objects.filter(due_at__lt=now).aggregate(at=Min("due_at"))["at"] or now
    )


def record_mark() -> str:
    """Changes with every event, also with one that commits after a later one."""
    latest = models.Event.objects.aggregate(latest=Max("id"))["latest"] or 0
    return f"{latest}.{models.Event.objects.filter(id__gt=latest - LATEST_EVENTS).count()}"


def catalog_versions(most: int) -> list[models.CatalogVersion]:
    return list(models.CatalogVersion.objects.defer("source").order_by("-number")[:most])


def catalog_version(number: int | None) -> models.CatalogVersion | None:
    return models.CatalogVersion.objects.defer("source").filter(number=number or 0).first()


def declared_names() -> list[tuple[str, str]]:
    """Each agent's own actions, as agent and name."""
    names = models.Declaration.objects.order_by("agent", "name").values_list("agent", "name")
    return list(names.distinct()[:200])
