"""What a transition may ask about things outside its own run."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Protocol

from approvals.saga.evidence import FileFacts
from approvals.saga.intake.intents import Identity
from approvals.saga.state import Run, Step
from approvals.saga.terms import Action, RuleMatch, Task, Terms
from approvals.saga.things.kin import Kin, Wanted
from approvals.saga.values import Json, JsonObject
from approvals.saga.vocabulary import WORKING, Blocker, Purpose, StepStatus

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
    team: str = ""


@dataclass(frozen=True)
class Rival:
    """A step that is like the one in question, as much of it as decides their order."""

    run_id: str
    status: str
    asked: tuple[datetime, int]
    cleared: tuple[datetime, str, int]
    is_forward: bool
    is_about_to_go: bool  # An agent may never claim its step, so nothing waits for that.
    is_written_off: bool
    team: str = ""

    @classmethod
    def of(cls, run: Any, step: Any) -> "Rival":
        """Of the saga's run and step, or of their rows."""
        is_free = step.blocker in ("", Blocker.UPDATE, Blocker.RATE_LIMIT) and run.status in WORKING
        return cls(
            str(run.id),
            step.status,
            asked=(step.created_at, step.position),
            cleared=(step.ready_at or step.created_at, str(run.id), step.position),
            is_forward=step.purpose == Purpose.FORWARD,
            is_about_to_go=step.status == StepStatus.READY and bool(step.connection) and is_free,
            is_written_off=step.remaining_cleared,
            team=run.team,
        )


@dataclass(frozen=True)
class Totals:
    count: int = 0
    amount: int = 0


@dataclass(frozen=True)
class Obstacle:
    blocker: Blocker
    reason: str
    retry_at: datetime
    patience: timedelta | None = None  # None: it ends by itself, or people know of it already


class World(Protocol):
    @property
    def now(self) -> datetime: ...

    def rules_read(self, variable: str, key: str) -> bool: ...

    @property
    def taken_as_undone(self) -> Collection[str]:
        """Ids of steps. Empty, except in a preview of undos that follow one another."""

    def current_action(self, name: str, agent: str) -> Definition | None: ...

    def action_of(self, step: Step) -> Action:
        """The definition that the step has pinned."""

    def identities_of(self, action: str) -> Collection[Identity]:
        """Those of every version of the action, in any catalog or declaration."""

    def task_of(self, run: Run) -> Task | None: ...

    def check_input(self, run: Run, step: Step | None = None) -> None:
        """Raise `Invalid` if the input lacks what the step's action, or else the task, reads."""

    def check_request(self, step: Step, scope: JsonObject) -> None:
        """Raise `Invalid` if the scope's arguments cannot be encoded into the step's request."""

    def files_of(self, run: Run) -> Mapping[str, FileFacts]:
        """By id: those that earlier transactions have stored."""

    def files_sent(self, step: Step, scope: JsonObject) -> Sequence[str]:
        """The ids of the files that would go with the step's request."""

    def match_rules(self, facts: JsonObject, asked: Collection[str] = ()) -> Sequence[RuleMatch]:
        """For an undo, `asked` names the rules that asked about its step."""

    def recent_elsewhere(self, run: Run, step: Step, period: timedelta) -> Totals:
        """This agent's use of this action in other runs: sent, or cleared before this step."""

    def duplicates_elsewhere(
        self, run: Run, step: Step, window: timedelta, *, only_rejected: bool = False
    ) -> Sequence[Duplicate]:
        """Other runs' steps that are like this one, newest first.

        Those that stand, or that a person rejected, count within the window. Doubt counts until
        somebody has cleared it. So does a scheduled step that was cleared before this one.
        """

    def unsettled_elsewhere(self, run: Run, step: Step) -> Sequence[Rival]:
        """Other runs' steps that are like this one, and are unsent, in flight or unknown."""

    def sent_elsewhere_since(self, run: Run, step: Step, since: datetime) -> Sequence[Rival]:
        """Other runs' steps that are like this one, and were sent then or later."""

    def alike_elsewhere(self, run: Run, step: Step, since: datetime) -> Sequence[Kin]:
        """The same steps, for the questions that are asked of related ones."""

    def related_to(self, run: Run, step: Step, wanted: Wanted) -> Sequence[Kin]:
        """In any run, this one too. At most `MAX_KIN` of other runs, the standing ones first."""

    def counted_against(self, run: Run, step_id: str) -> Sequence[Kin]:
        """The undo and all the offsets of a step. Each of them may be in any run."""

    def touches_of(self, step: Step) -> tuple[str, ...]: ...

    def open_discrepancies(self, run: Run, step: Step) -> Sequence[str]:
        """In words: where the provider's books disagree about one of its identifiers."""

    def identified_elsewhere(
        self, run: Run, step: Step, name: str, value: Json
    ) -> Duplicate | None:
        """Another run's step of this action that has, or has had, this identifier."""

    def reserve_identifiers(self, step: Step) -> None:
        """Keep others from typing an identifier for this action until the commit."""

    def unusual_volume(self, run: Run, step: Step) -> str:
        """Why automatic approval is suspended for the step's agent, if it is."""

    def waits_out_outage(self, connection: str) -> bool:
        """Whether it has an `outage`, and has not been unreachable for longer than that."""

    def resting_until(self, connections: Collection[str]) -> datetime | None:
        """When all of them may be asked again, if one has sent a probe away with `Retry-After`."""

    def take_turn(self, connection: str, length: timedelta) -> datetime | None:
        """Have a connection's polls to oneself for so long, or else learn when it is free."""

    def reserve(self, run: Run, step: Step, terms: Terms, accounts: Collection[str] = ()) -> bool:
        """Keep the answers about this step true until the commit. False: ask again shortly."""

    def obstacle(self, run: Run, step: Step, terms: Terms) -> Obstacle | None:
        """A pause, else a paused connection, a lock held by another run, or the rate limit."""
