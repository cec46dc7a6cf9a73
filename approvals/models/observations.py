"""Calls that ran without the gate. They belong to no run, and nothing acts on them."""

from django.db import models

from approvals.models.access import Agent
from approvals.models.catalogs import CatalogVersion, Declaration
from approvals.models.fields import names, one_of, text
from approvals.saga.observing import Would


class Observation(models.Model):
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+", db_index=False)
    call_id = models.TextField()
    at = models.DateTimeField(db_index=True)
    action = models.TextField()
    catalog_version = models.ForeignKey(
        CatalogVersion, models.PROTECT, null=True, related_name="+", db_index=False
    )
    declaration = models.ForeignKey(
        Declaration, models.PROTECT, null=True, related_name="+", db_index=False
    )
    session = models.UUIDField()  # the same for the calls that would have shared a run
    run = models.JSONField(default=dict)  # what rules see of it. Empty for a call on its own
    step_key = text()
    title = text()
    args = models.JSONField()
    sensitive = names()
    secrets = names()  # the values of those arguments
    intent = text()
    amount = models.BigIntegerField(null=True)
    currency = text()

    outcome = models.TextField()
    error = text()
    error_kind = text()  # the same for errors that differ only in numbers and arguments

    verdict = models.TextField()
    detail = text()
    rules = names()
    holds = names()  # their kinds

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["agent", "call_id"], name="observation_once"),
            one_of("verdict", Would, "observation_verdict"),
        ]
        indexes = [
            models.Index(fields=["session", "id"], name="observation_session"),
            models.Index(fields=["intent", "at"], name="observation_intent"),
            models.Index(fields=["agent", "action", "at"], name="observation_tool"),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.call_id}"


class DroppedReports(models.Model):
    """How many calls one process of an agent has failed to report."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+", db_index=False)
    reporter = models.UUIDField()
    count = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["agent", "reporter"], name="reporter_once")]

    def __str__(self) -> str:
        return f"{self.count} of {self.agent_id}"
