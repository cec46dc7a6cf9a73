"""People, agents and their keys."""

from datetime import datetime
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from approvals.models.fields import flag, moment, names, shaped, text
from approvals.saga.actors import Actor


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    roles: tuple[str, ...] = names()
    groups: tuple[str, ...] = names()  # as the catalog's rules name them
    time_zone = text()  # empty: UTC
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="user_name_in_any_case")]

    def as_actor(self, signed_in_at: datetime | None = None) -> Actor:
        roles, groups = frozenset(self.roles), frozenset(self.groups)
        return Actor("person", self.username, self.email, roles, groups, signed_in_at)


class Agent(models.Model):
    name = models.TextField(primary_key=True)
    actions: tuple[str, ...] | None = shaped(tuple[str, ...], null=True)  # null: any
    tasks: tuple[str, ...] | None = shaped(tuple[str, ...], null=True)
    may_declare = flag()
    is_active = models.BooleanField(default=True)
    feed_length = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def as_actor(self) -> Actor:
        return Actor(
            "agent",
            self.name,
            actions=None if self.actions is None else frozenset(self.actions),
            tasks=None if self.tasks is None else frozenset(self.tasks),
        )


class ApiKey(models.Model):
    """An agent's key or a person's token. Only its digest is kept."""

    agent = models.ForeignKey(Agent, models.CASCADE, null=True, related_name="keys")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="keys")
    digest = models.TextField(unique=True)
    hint = models.TextField()  # its first characters, to tell keys apart
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = moment()
    expires_at = moment()
    revoked_at = moment()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(agent__isnull=True) ^ models.Q(user__isnull=True),
                name="key_has_one_owner",
            )
        ]

    def __str__(self) -> str:
        return f"{self.hint}…"
