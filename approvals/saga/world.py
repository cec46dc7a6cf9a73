"""What a transition may ask about things outside its own run."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from approvals.saga.state import Run, Step
from approvals.saga.terms import Action, RuleMatch, Task, Terms
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import Blocker

MAX_DUPLICATES_NAMED = 10


@dataclass(frozen=True)
class Definition:
    """An action, and where it is defined, so that a step can pin it."""

    action: Action
    catalog_version_id: int | None = None
    declaration_id: int | None = None


@dataclass(frozen=True)
class Duplicate:
    run_id: str
    run_title: str
    step: str
    status: str


@dataclass(frozen=True)
class Totals:
    count: int = 0
    amount: int = 0


@dataclass(frozen=True)
class Obstacle:
    blocker: Blocker
    reason: str
    retry_at: datetime


class World(Protocol):
    @property
    def now(self) -> datetime: ...

    @property
    def rules_use_recent(self) -> bool: ...

    def current_action(self, name: str, agent: str) -> Definition | None: ...

    def action_of(self, step: Step) -> Action:
        """The definition that the step has pinned."""

    def task_of(self, run: Run) -> Task | None: ...

    def check_input(self, run: Run, step: Step | None = None) -> None:
        """Raise `Invalid` if the input lacks what the step's action, or else the task, reads."""

    def check_request(self, step: Step, scope: JsonObject) -> None:
        """Raise `Invalid` if the scope's arguments cannot be encoded into the step's request."""

    def match_rules(self, facts: JsonObject) -> Sequence[RuleMatch]: ...

    def recent_elsewhere(self, run: Run, step: Step, period: timedelta) -> Totals:
        """This agent's use of this action in other runs: sent, or cleared before this step."""

    def duplicates_elsewhere(self, run: Run, step: Step, window: timedelta) -> Sequence[Duplicate]:
        """Other runs' steps with this intent, newest first.

        Those that stand, or that a person rejected, count within the window. Doubt counts until
        somebody has cleared it.
        """

    def unusual_volume(self, run: Run, step: Step) -> str:
        """Why automatic approval is suspended for the step's agent, if it is."""

    def reserve(self, step: Step, terms: Terms) -> bool:
        """Keep the answers about this step true until the commit. False: ask again shortly."""

    def obstacle(self, run: Run, step: Step, terms: Terms) -> Obstacle | None:
        """A pause, else a held connection, a lock held by another run, or the rate limit."""
