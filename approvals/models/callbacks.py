from django.db import models
from django.db.models import Q

from approvals.models.leases import Leased


class Callback(Leased):
    """A provider's call, kept because it may arrive before the reply that identifies its step.

    It is due until it has found its step, or never will.
    """

    connection = models.TextField()
    delivery_id = models.TextField()
    body = models.JSONField(null=True)
    trusted = models.BooleanField()
    received_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["connection", "delivery_id"], name="callback_once")
        ]
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="callback_unmatched"
            )
        ]

    def __str__(self) -> str:
        return f"{self.connection} {self.delivery_id}"
