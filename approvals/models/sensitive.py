from django.db import models

from approvals.models.runs import Run


class SensitiveValue(models.Model):
    """A value that a sensitive argument has, or once had. It is masked throughout its run."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    name = models.TextField()
    text = models.TextField()  # empty: too short to look for
    term = models.TextField()  # as a search term would hold it

    def __str__(self) -> str:
        return self.name
