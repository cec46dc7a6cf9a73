"""How far an installation has come, and whether anything has happened in it lately."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max, Min
from django.utils import timezone

from approvals import models
from approvals.models.sql import query
from approvals.saga.actors import Ability, Actor
from approvals.selectors.catalogs import catalog_at, current_version
from approvals.selectors.counts import Capped
from approvals.selectors.operations.due import SILENT_WORKER_IS_GONE_AFTER, live_workers
from approvals.selectors.paging import first_of_each
from approvals.selectors.pauses import in_force_sql
from approvals.selectors.requests import requestable
from approvals.selectors.runs.lists import groups_asked_as
from approvals.selectors.teams import TEAMS
from approvals.selectors.visibility import visible_to

LATEST_EVENTS = 500
GLANCE = f"""
    SELECT (SELECT team FROM approvals_run WHERE {{run}} ORDER BY team LIMIT 1) IS NOT NULL,
        EXISTS(SELECT FROM approvals_workerheartbeat WHERE seen_at > %(since)s),
        EXISTS(SELECT FROM {{pauses}}),
        EXISTS(SELECT FROM approvals_agent AS agent WHERE {{of_run}} AND (
            (SELECT call_id FROM approvals_observation WHERE agent_id = agent.name
                ORDER BY call_id LIMIT 1) IS NOT NULL
            OR EXISTS(SELECT FROM approvals_droppedreports WHERE agent_id = agent.name))),
        (SELECT count(*) FROM (
            SELECT FROM approvals_escalation WHERE closed_at IS NULL AND {{of_run}}
            AND "group" = ANY(%(asked_as)s) ORDER BY opened_at, id LIMIT %(most)s) AS open),
        (SELECT count(*) FROM (
            SELECT FROM approvals_step
            WHERE NOT remaining = '' AND NOT remaining_cleared AND item = 0 AND {{of_run}}
            ORDER BY created_at LIMIT %(most)s) AS left_over)
        + (SELECT count(DISTINCT run_id) FROM approvals_step
            WHERE NOT remaining = '' AND NOT remaining_cleared AND item > 0 AND {{of_run}}),
        (SELECT count(*) FROM (
            SELECT FROM approvals_discrepancy
            WHERE closed_at IS NULL AND {{of_run}}
            ORDER BY id LIMIT %(most)s) AS discrepancies),
        (SELECT lock FROM approvals_step WHERE blocker = 'clock' AND {{of_run}}
            ORDER BY blocker, lock LIMIT 1) IS NOT NULL,
        EXISTS(SELECT FROM approvals_rewind AS rewind WHERE team <> '' AND {{of_run}} OR team = ''
            AND EXISTS(SELECT FROM approvals_agent WHERE name = rewind.agent_id AND {{of_run}})),
        %(administers)s AND EXISTS(SELECT FROM approvals_user WHERE groups <> '[]'),
        (SELECT max(number) FROM approvals_catalogversion),
        {TEAMS}
"""


@dataclass(frozen=True)
class Glance:
    """What the frame of every page shows."""

    is_new: bool  # They see no run, and there is no other team that may have some.
    has_worker: bool
    has_pauses: bool
    has_observations: bool
    escalations: Capped
    left_over: Capped  # all of the work list
    discrepancies: Capped
    has_books: bool
    has_scheduled: bool
    has_rewinds: bool
    notices: frozenset[str]  # the events of which the catalog tells somebody
    has_groups: bool  # Members are looked for only on an admin's behalf.
    may_request: bool
    catalog_version: int | None
    teams: list[str]  # all that there are, whoever is looking
    sees_a_share: bool  # Their lists are limited by team, and are best found through that.


@dataclass(frozen=True)
class Setup:
    has_worker: bool
    catalog_version: int | None
    agent: str | None
    has_approver: bool
    first_run: models.Run | None


def setup(actor: Actor) -> Setup:
    own = visible_to(actor).own
    agents = own.agents.filter(is_active=True).order_by("created_at")
    return Setup(
        has_worker=bool(live_workers()),
        catalog_version=current_version(),
        agent=agents.values_list("name", flat=True).first(),
        has_approver=bool(people_able_to(Ability.DECIDE)),
        first_run=first_of_each(own.teams, own.runs, ("created_at",), 1)
        .order_by("created_at")
        .first(),
    )


def glance(actor: Actor, most_counted: int) -> Glance:
    values = {"most": most_counted + 1, "since": timezone.now() - SILENT_WORKER_IS_GONE_AFTER}
    values["asked_as"] = groups_asked_as(actor)
    values["administers"] = actor.can(Ability.ADMINISTER)
    visible = visible_to(actor)
    statement = GLANCE.format(
        run=visible.team_sql(), of_run=visible.listed.team_sql(), pauses=in_force_sql(visible)
    )
    ((has_runs, has_worker, has_pauses, has_observations, *rest),) = query(statement, values)
    escalations, steps, discrepancies, has_scheduled, has_rewinds, has_members, version, teams = (
        rest
    )
    catalog = catalog_at(version)
    return Glance(
        not has_runs and all(map(actor.sees, teams)),
        has_worker,
        has_pauses,
        has_observations,
        escalations=Capped(escalations, most_counted),
        left_over=Capped(steps + discrepancies, most_counted),
        discrepancies=Capped(discrepancies, most_counted),
        has_books=bool(catalog.books),
        has_scheduled=has_scheduled,
        has_rewinds=has_rewinds,
        notices=frozenset(entry.event for entry in catalog.notify),
        has_groups=bool(has_members or teams or any(rule.groups for rule in catalog.rules)),
        may_request=bool(requestable(actor, catalog)),
        catalog_version=version,
        teams=teams,
        sees_a_share=bool(teams and visible.listed.teams),
    )


def has_agents() -> bool:
    return models.Agent.objects.exists()


def people_able_to(ability: Ability, teams: Collection[str] = ()) -> list[str]:
    """In each of these teams."""
    people = models.User.objects.filter(is_active=True).order_by("username")
    return [
        one.username
        for one in people
        if one.alone.can(ability) and all(map(one.alone.works_in, teams))
    ]


def longest_overdue(actor: Actor) -> timedelta:
    """How far the workers are behind."""
    now = timezone.now()
    return now - (
        visible_to(actor).runs.filter(due_at__lt=now).aggregate(at=Min("due_at"))["at"] or now
    )


def record_mark(actor: Actor) -> str:
    """Changes with every event, also with one that commits after a later one."""
    own = visible_to(actor).own
    events = own.rows(models.Event)
    latest = first_of_each(own.teams, events, ("-id",), 1).aggregate(at=Max("id"))["at"] or 0
    return f"{latest}.{events.filter(id__gt=latest - LATEST_EVENTS).count()}"


def catalog_versions(most: int) -> list[models.CatalogVersion]:
    return list(models.CatalogVersion.objects.defer("source").order_by("-number")[:most])


def catalog_version(number: int | None) -> models.CatalogVersion | None:
    return models.CatalogVersion.objects.defer("source").filter(number=number or 0).first()


def declared_names(actor: Actor) -> list[tuple[str, str]]:
    """Each agent's own actions, as agent and name."""
    declared = visible_to(actor).of_agents(models.Declaration)
    names = declared.order_by("agent", "name").values_list("agent", "name")
    return list(names.distinct()[:200])
