"""Which runs somebody may see, and what of them. Every read for them starts from `visible_to`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db import connection
from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet
from django.db.models.functions import Length, StrIndex
from django.db.models.lookups import Exact, GreaterThan

from approvals import models
from approvals.models.search import MAX_TERM_CHARS
from approvals.saga.actors import Ability, Actor
from approvals.saga.state import Run
from approvals.selectors.privacy.masked_rows import MaskedRows, mask_rows
from approvals.selectors.privacy.masking import sees_sensitive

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
        return self._table(models.Run).filter(self.limit or Q())

    @property
    def steps(self) -> QuerySet[models.Step]:
        return self.rows(models.Step)

    def rows(self, table: type[Row], run: str = "run") -> QuerySet[Row]:
        """Of a table whose rows belong to runs. Those that belong to none are for people."""
        rows = self._table(table)
        if run != "run" and not sees_sensitive(self.actor):
            rows = rows.annotate(run_id=F(run))  # which says whose mask applies
        if self.limit is None:
            return rows
        seen = Q(**{f"{run}__in": self.runs})
        return rows.filter(seen if self.actor.is_agent else seen | Q(**{run: None}))

    def fetched(self, rows: Iterable[Row]) -> list[Row]:
        """For rows that a statement of its own has read."""
        return list(rows) if sees_sensitive(self.actor) else mask_rows(list(rows))

    @property
    def terms(self) -> QuerySet[models.SearchTerm]:
        """Without those that hold a masked value, which a search would spell out bit by bit."""
        terms = models.SearchTerm.objects.all()
        if sees_sensitive(self.actor):
            return terms
        holds_it = Q(GreaterThan(StrIndex(OuterRef("text"), "term"), 0))
        may_end_in_it = Q(Exact(Length(OuterRef("text")), MAX_TERM_CHARS))
        values = models.SensitiveValue.objects.filter(run=OuterRef("run")).exclude(term="")
        return terms.filter(~Exists(values.filter(holds_it | may_end_in_it)))

    def with_key(self, key: str) -> Q:
        """A filter for runs that confirms no guess at a masked key."""
        if sees_sensitive(self.actor):
            return Q(key=key)
        return Q(key=key, id__in=self.terms.filter(text=models.SearchTerm.fold(key)).values("run"))

    @property
    def tallies(self) -> QuerySet[models.Tally]:
        """They are sums over all runs, so they take sight of all."""
        return models.Tally.objects.all() if self.limit is None else models.Tally.objects.none()

    @property
    def observations(self) -> QuerySet[models.Observation]:
        """Not masked yet: `selectors.observations` does that."""
        return self.of_agents(models.Observation)

    def of_agents(self, table: type[Row]) -> QuerySet[Row]:
        """Of a table whose rows belong to an agent, and to no run. It takes sight of all runs."""
        rows = table._default_manager.all()
        return rows if self.limit is None else rows.none()

    def sql(self, column: str) -> str:
        """The condition for a statement that has parameters. `column` holds a run's id."""
        if self.limit is None:
            return "TRUE"
        runs = connection.ops.compose_sql(*self.runs.values("id").query.sql_with_params())  # type: ignore[attr-defined]
        return f"{column} IN ({runs.replace('%', '%%')})"

    def _table(self, table: type[Row]) -> QuerySet[Row]:
        return table._default_manager.all() if sees_sensitive(self.actor) else MaskedRows(table)


def visible_to(actor: Actor) -> Visible:
    if actor.kind == "person":
        actor.require(Ability.READ)
    return Visible(actor)
