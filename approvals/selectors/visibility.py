"""Which runs somebody may see. Every read on their behalf starts from `visible_to`."""

from dataclasses import dataclass
from typing import TypeVar

from django.db import connection
from django.db.models import Model, Q, QuerySet

from approvals import models
from approvals.saga.actors import Ability, Actor
from approvals.saga.state import Run

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Visible:
    """`limit` and `includes` are one rule, for rows and for a run that is loaded already."""

    actor: Actor

    @property
    def limit(self) -> Q | None:
        """A filter for runs. None: all of them."""
        name = self.actor.name
        return Q(agent=name) | Q(participants__contains=[name]) if self.actor.is_agent else None

    def includes(self, run: Run) -> bool:
        return not self.actor.is_agent or self.actor.name in (run.agent_id, *run.participants)

    @property
    def runs(self) -> QuerySet[models.Run]:
        return models.Run.objects.filter(self.limit or Q())

    @property
    def steps(self) -> QuerySet[models.Step]:
        return self.rows(models.Step)

    def rows(self, table: type[Row], run: str = "run") -> QuerySet[Row]:
        """Of a table whose rows belong to runs. Those that belong to none are for people."""
        rows = table._default_manager.all()
        if self.limit is None:
            return rows
        seen = Q(**{f"{run}__in": self.runs})
        return rows.filter(seen if self.actor.is_agent else seen | Q(**{run: None}))

    @property
    def tallies(self) -> QuerySet[models.Tally]:
        """They are sums over all runs, so they take sight of all."""
        return models.Tally.objects.all() if self.limit is None else models.Tally.objects.none()

    def sql(self, column: str) -> str:
        """The condition for a statement that has parameters. `column` holds a run's id."""
        if self.limit is None:
            return "TRUE"
        runs = connection.ops.compose_sql(*self.runs.values("id").query.sql_with_params())  # type: ignore[attr-defined]
        return f"{column} IN ({runs.replace('%', '%%')})"


def visible_to(actor: Actor) -> Visible:
    if actor.kind == "person":
        actor.require(Ability.READ)
    return Visible(actor)
