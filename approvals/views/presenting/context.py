"""What a shown run and each of its shown steps share."""

from collections.abc import Mapping
from functools import cached_property
from uuid import UUID

from django.urls import reverse

from approvals import models
from approvals.saga.actors import Actor
from approvals.saga.state import Run
from approvals.saga.values import Json
from approvals.selectors.privacy.masking import masked, sees_sensitive
from approvals.selectors.runs import history


class RunContext:
    """A run with sensitive values masked for whoever may not see them.

    Each kind of history costs one query, when a template first asks for it.
    """

    def __init__(self, run: Run, person: Actor) -> None:
        self.state, self.person = run, person
        self.url = reverse("run", args=[run.id])
        self._secretive = (
            [] if sees_sensitive(person) else [s for s in run.steps.values() if s.sensitive]
        )

    def hide(self, value: Json) -> Json:
        """For anything outside a step's own fields that may quote its arguments."""
        for step in self._secretive:
            value = masked(value, step.sensitive, step.args, step.requested_args)
        return value

    @cached_property
    def attempts(self) -> Mapping[UUID, list[models.Attempt]]:
        return history.attempts_by_step(self.person, self.state.id)

    @cached_property
    def decisions(self) -> Mapping[UUID, list[models.Decision]]:
        return history.decisions_by_step(self.person, self.state.id)
