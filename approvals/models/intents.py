"""What recognises a request after its action's `identity` has changed."""

from django.db import models

from approvals.models.fields import shaped
from approvals.models.steps import Step
from approvals.saga.intake.intents import Identity


class KnownIdentity(models.Model):
    """Every way in which steps of an action have been fingerprinted."""

    action = models.TextField(db_index=True)
    identity: Identity = shaped(Identity)

    def __str__(self) -> str:
        return f"{self.action} by {', '.join(self.identity.names)}"


class IntentPart(models.Model):
    """A further fingerprint of a step: see `Identity.parts`."""

    step = models.ForeignKey(
        Step, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    digest = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["digest", "step"], name="intent_part")]

    def __str__(self) -> str:
        return str(self.digest)
