"""Who is calling, and who could approve."""

import hashlib
from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from approvals import models
from approvals.saga.actors import Ability, Actor
from approvals.saga.state import Hold, Vote
from approvals.saga.voting import approvals_missing, satisfies


def key_digest(secret: str) -> str:
    """Keys are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def valid_key(secret: str) -> models.ApiKey | None:
    keys = models.ApiKey.objects.select_related("agent", "user").filter(
        Q(expires_at__isnull=True) | Q(expires_at__gt=timezone.now()),
        Q(agent__is_active=True) | Q(user__is_active=True),
        digest=key_digest(secret),
        revoked_at__isnull=True,
    )
    return next(iter(keys), None)


def deciders() -> list[Actor]:
    people = (user.as_actor() for user in models.User.objects.filter(is_active=True))
    return [person for person in people if person.can(Ability.DECIDE)]


def possible_approvers(
    hold: Hold, votes: Iterable[Vote], requested_by: str, people: Iterable[Actor]
) -> list[Actor]:
    voted = {vote.by for vote in votes}
    return [
        person
        for person in people
        if satisfies(person.groups, hold)
        and person.name not in voted
        and not person.is_named(requested_by)
    ]


def lacks_approvers(
    holds: Iterable[Hold], votes: tuple[Vote, ...], requested_by: str, people: list[Actor]
) -> bool:
    """Whether too few people exist who could still approve. `people` is from `deciders()`."""
    return any(
        len(possible_approvers(hold, votes, requested_by, people)) < approvals_missing(hold, votes)
        for hold in holds
    )
