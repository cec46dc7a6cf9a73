from django.db import models


class FormReceipt(models.Model):
    """What came of a form, kept briefly so that a second click gets the same answer."""

    digest = models.TextField(primary_key=True)
    sealed = models.TextField()  # It may hold a new key. Only the sender's browser can open it.
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Receipt of {self.at}"
