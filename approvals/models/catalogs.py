"""Definitions of actions. Steps pin them, so no row ever changes."""

import pgtrigger
from django.db import models
from django.utils import timezone

from approvals.models.access import Agent


class CatalogVersion(models.Model):
    number = models.IntegerField(primary_key=True)
    source = models.TextField()
    filename = models.TextField()
    applied_by = models.TextField()
    applied_at = models.DateTimeField(default=timezone.now)

    class Meta:
        triggers = [
            pgtrigger.Protect(name="immutable", operation=pgtrigger.Update | pgtrigger.Delete)
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"


class Declaration(models.Model):
    """An action that an agent has declared. The newest row of a name is the current one."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="declarations", db_index=False)
    name = models.TextField()
    body = models.TextField()  # JSON as text, since jsonb would reorder the schema's properties
    declared_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["agent", "name", "-id"], name="declaration_current")]
        triggers = [
            pgtrigger.Protect(name="immutable", operation=pgtrigger.Update | pgtrigger.Delete)
        ]

    def __str__(self) -> str:
        return self.name
