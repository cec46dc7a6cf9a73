"""Finding runs by a word, without reading every match of a common one."""

import re
from contextlib import suppress
from uuid import UUID

from django.db.models import F, Func, Max, OuterRef, Q, QuerySet, Subquery, TextField, Value

from approvals import models

LATEST_TERMS = 2000
COMMON_AMONG_THE_LATEST = 40
MOST_MATCHES_READ = 2000
# A trigram index can serve nothing else.
HAS_TRIGRAM = re.compile(r"[^\W_]{3}|[^\W_][\W_]+[^\W_]")


def wanted_text(q: str) -> str:
    """Without the punctuation that comes along when `#1073.` is pasted from a ticket."""
    text = models.SearchTerm.fold(q)
    return text.strip("#.,;:()<>\"' ") or text


def matching(q: str, *, whole_words: bool = False) -> Q:
    """A filter for runs that are then read newest first, a page at a time.

    The matches of a rare word come from the index. For a common word it is quicker to go through
    the runs until the page is full.
    """
    text, terms = wanted_text(q), models.SearchTerm.objects.all()
    with suppress(ValueError):
        # A run's id, or a step's idempotency key.
        by_id = models.Step.objects.filter(id=UUID(text)).values_list("run", flat=True)
        named = terms.filter(text__contains=text).values_list("run", flat=True)
        return Q(id__in=[UUID(text), *by_id, *named[:MOST_MATCHES_READ]])

    # `plain` is the text in a form that no index serves, so the planner has nothing to get wrong.
    terms = terms.alias(
        plain=Func(F("text"), Value(""), function="CONCAT", output_field=TextField())
    )
    # An address is made of common trigrams, which cost more with every customer.
    is_known_address = whole_words and "@" in text and terms.filter(text=text).exists()
    if is_known_address or not HAS_TRIGRAM.search(text):
        indexed, unindexed = Q(text=text), Q(plain=text)
    else:
        indexed, unindexed = Q(text__contains=text), Q(plain__contains=text)
        if whole_words:
            unindexed &= Q(plain__regex=rf"(^|[^[:alnum:]]){_literal(text)}($|[^[:alnum:]])")
            indexed &= unindexed

    if not _is_common_lately(terms.filter(unindexed)):
        run_ids = list(terms.filter(indexed).values_list("run", flat=True)[: MOST_MATCHES_READ + 1])
        if len(run_ids) <= MOST_MATCHES_READ:
            return Q(id__in=set(run_ids))
    return Q(id=Subquery(terms.filter(unindexed, run=OuterRef("id")).values("run")[:1]))


def _is_common_lately(matches: QuerySet[models.SearchTerm]) -> bool:
    latest = models.SearchTerm.objects.aggregate(latest=Max("id"))["latest"] or 0
    return matches.filter(id__gt=latest - LATEST_TERMS).count() >= COMMON_AMONG_THE_LATEST


def _literal(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
