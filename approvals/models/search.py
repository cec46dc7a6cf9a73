from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models

from approvals.models.runs import Run
from approvals.models.steps import Step
from approvals.saga.values import Json

MAX_TERM_CHARS = 300


def words_of(text: models.F | models.Value) -> models.Func:
    """As an array. Punctuation at either end leaves an empty word, which is dropped."""
    array: ArrayField[list[str], list[str]] = ArrayField(models.TextField())
    split = models.Func(
        text, models.Value("[^[:alnum:]]+"), function="regexp_split_to_array", output_field=array
    )
    return models.Func(split, models.Value(""), function="array_remove", output_field=array)


class SearchTerm(models.Model):
    """Something by which people and callbacks find a run: an order number, a provider's id."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="terms")
    step = models.ForeignKey(
        Step, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    text = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["text"], name="term_whole"),
            GinIndex(fields=["text"], opclasses=["gin_trgm_ops"], name="term_part"),
            GinIndex(words_of(models.F("text")), name="term_words"),
        ]

    def __str__(self) -> str:
        return self.text

    @staticmethod
    def fold(value: Json) -> str:
        return " ".join(str(value).casefold().split())[:MAX_TERM_CHARS]
