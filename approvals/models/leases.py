"""Work that belongs to no run. `engine.leases` hands it out."""

from django.db import models

from approvals.models.fields import moment


class Leased(models.Model):
    """A row that one worker at a time works on. Give its table an index for `due_at`."""

    due_at = moment()  # null: nothing is left to do. While it is leased: the end of the lease
    lease = models.UUIDField(null=True)  # new with every taking

    class Meta:
        abstract = True


class SharedChore(Leased):
    """When a chore that any one worker does for all of them comes round again."""

    name = models.TextField(primary_key=True)

    def __str__(self) -> str:
        return self.name
