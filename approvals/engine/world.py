"""The saga's `World`, answered from PostgreSQL within one transaction."""

import time
from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Self
from uuid import UUID

from django.utils import timezone

from approvals import connectors, models
from approvals.catalog import Catalog, CatalogAction
from approvals.catalog.missing import require_installed
from approvals.engine import locks, marks, rewinds
from approvals.engine.kin import KinFinder
from approvals.models.sql import query
from approvals.saga.actors import SYSTEM
from approvals.saga.calls.dispatch import LOCK_RECHECK
from approvals.saga.evidence import FileFacts
from approvals.saga.intake.intents import Identity
from approvals.saga.intake.likes import likeness_to, locks_for
from approvals.saga.state import Run, Step
from approvals.saga.steps import step_id
from approvals.saga.terms import STEPS_VERIFIED, RuleMatch, Task, Terms
from approvals.saga.things.kin import Kin, Wanted
from approvals.saga.things.marks import against_mark, sought_by
from approvals.saga.values import Json, JsonObject, canonical
from approvals.saga.vocabulary import IN_FLIGHT, UNSENT, Blocker
from approvals.saga.world import Definition, Duplicate, Obstacle, Rival, Totals
from approvals.selectors import catalogs
from approvals.selectors.books.holding import open_discrepancies_about
from approvals.selectors.gate import other_runs, sent
from approvals.selectors.gate.volume import Volume, is_near_limit, unusual_volume, volume_since
from approvals.selectors.runs.files import files_of
from approvals.selectors.things.touches import touches_of

# Lifting a pause makes its runs due. This is for one that it missed.
MIN_PAUSE_RECHECK, MAX_PAUSE_RECHECK = timedelta(seconds=15), timedelta(minutes=10)
SIGN_OF_LIFE_SECONDS = 1
# After so many steps of one run, the next question is asked for all of them.
ASKED_SINGLY = 20


class DatabaseWorld:
    def __init__(self) -> None:
        self.now: datetime = timezone.now()
        self.unusual_agents: dict[tuple[str, str], str] = {}  # found now: agent and team, and why
        self.first_volumes: dict[tuple[str, str], Volume] = {}  # to tell who is near the limit
        self._sign_of_life_at = time.monotonic()
        self._reserved: set[str] = set()
        self._identities: dict[str, frozenset[Identity]] = {}
        self._declarations: dict[tuple[str, str], int | None] = {}
        self._kin = KinFinder()
        self._files: dict[UUID, Mapping[str, FileFacts]] = {}
        # Answers that hold for many steps. A lock that is waited for makes them void.
        self._recent: dict[Hashable, Totals] = {}
        self._without_duplicates: set[Hashable] = set()
        self._discrepancies: dict[Hashable, Sequence[str]] = {}
        self._volumes: dict[tuple[str, str, datetime], Volume] = {}
        self._asked_for_duplicates: Counter[UUID] = Counter()
        self._unique_intents: dict[UUID, set[str]] = {}
        self.has_due_undos = False  # A rewind has come to the run that is locked.
        self.taken_as_undone: set[str] = set()  # for a preview: ids of steps that go first

    @classmethod
    def knowing(cls, catalog_version: int | None, *, has_pauses: bool) -> Self:
        world = cls()
        world.catalog_version = catalog_version
        if not has_pauses:
            world.pauses = []
        return world

    @cached_property
    def catalog_version(self) -> int | None:
        return catalogs.current_version()

    @property
    def catalog(self) -> Catalog:
        return catalogs.catalog_at(self.catalog_version)

    @cached_property
    def pauses(self) -> list[models.Pause]:
        return other_runs.active_pauses()

    def rules_read(self, variable: str, key: str) -> bool:
        return self.catalog.rules_read(variable, key)

    def current_action(self, name: str, agent: str) -> Definition | None:
        if action := self.catalog.actions.get(name):
            return Definition(action, catalog_version_id=self.catalog_version)
        if (agent, name) not in self._declarations:
            self._declarations[agent, name] = catalogs.current_declaration_id(agent, name)
        found = self._declarations[agent, name]
        return None if found is None else Definition(catalogs.declared(found), declaration_id=found)

    def action_of(self, step: Step) -> CatalogAction:
        action = catalogs.pinned_action(step)
        require_installed(action.connection)
        return action

    def require_connectors(self, run: Run) -> None:
        """So that a plan does not go half way, up to the step that cannot be sent."""
        if self.catalog.missing or catalogs.catalog_at(run.catalog_version_id).missing:
            for step in run.with_status(*UNSENT, *IN_FLIGHT):
                if step.defined:
                    self.action_of(step)

    def identities_of(self, action: str) -> Collection[Identity]:
        if action in self.catalog.actions:
            return catalogs.identities_at(self.catalog_version)[action]
        if action not in self._identities:
            self._identities[action] = catalogs.identities_of(action)
        return self._identities[action]

    def task_of(self, run: Run) -> Task | None:
        if run.task == STEPS_VERIFIED.name:
            return STEPS_VERIFIED
        task = catalogs.catalog_at(run.catalog_version_id).tasks.get(run.task)
        return task.terms if task else None

    def check_input(self, run: Run, step: Step | None = None) -> None:
        tasks = catalogs.catalog_at(run.catalog_version_id).tasks
        reader = self.action_of(step) if step else tasks.get(run.task)
        for use in reader.input_uses if reader else ():
            use.require(run.input)

    def check_request(self, step: Step, scope: JsonObject) -> None:
        if not step.by_agent:
            connectors.check_request(self.action_of(step), scope)

    def files_of(self, run: Run) -> Mapping[str, FileFacts]:
        if run.id not in self._files:
            self._files[run.id] = files_of(SYSTEM, run.id)
        return self._files[run.id]

    def files_sent(self, step: Step, scope: JsonObject) -> Sequence[str]:
        return connectors.files_sent(self.action_of(step), scope)

    def match_rules(self, facts: JsonObject, asked: Collection[str] = ()) -> Sequence[RuleMatch]:
        # Judging many steps takes time, and the server ends a transaction that seems frozen.
        if time.monotonic() > self._sign_of_life_at + SIGN_OF_LIFE_SECONDS:
            query("SELECT")
            self._sign_of_life_at = time.monotonic()
        return self.catalog.match_rules(facts, asked)

    def recent_elsewhere(self, run: Run, step: Step, period: timedelta) -> Totals:
        since = self.now - period
        question = (run.id, step.agent_id, step.action, step.currency, step.ready_at, since)
        if question not in self._recent:
            self._recent[question] = sent.recent_use(run.id, step, since)
        return self._recent[question]

    def duplicates_elsewhere(
        self, run: Run, step: Step, window: timedelta, *, only_rejected: bool = False
    ) -> Sequence[Duplicate]:
        likeness, since = likeness_to(self, step), self.now - window
        self._asked_for_duplicates[run.id] += 1
        if self._asked_for_duplicates[run.id] == ASKED_SINGLY:
            intents = set(run.steps.values_of("intent"))
            self._unique_intents[run.id] = intents - other_runs.also_asked_for(run.id, intents)
        if not likeness.groups and likeness.intents <= self._unique_intents.get(run.id, set()):
            return []
        question = (run.id, likeness, window, only_rejected)
        if question in self._without_duplicates:
            return []
        found = other_runs.duplicates_of(
            run.id, likeness, since, step.ready_at, only_rejected=only_rejected
        )
        if not found and step.ready_at is None:  # Nor will it have any once it is cleared.
            self._without_duplicates.add(question)
        return found

    def unsettled_elsewhere(self, run: Run, step: Step) -> Sequence[Rival]:
        return other_runs.unsettled_like(run.id, likeness_to(self, step))

    def sent_elsewhere_since(self, run: Run, step: Step, since: datetime) -> Sequence[Rival]:
        return other_runs.sent_like(run.id, likeness_to(self, step), since)

    def alike_elsewhere(self, run: Run, step: Step, since: datetime) -> Sequence[Kin]:
        return other_runs.kin_like(run.id, likeness_to(self, step), since)

    def related_to(self, run: Run, step: Step, wanted: Wanted) -> Sequence[Kin]:
        sought = sought_by(marks.current_marks(step, self.catalog))
        own = str(step_id(run.id, step.key))
        found = self._kin.find(run, self.catalog, sought, wanted)
        return [one for one in found if one.id != own and one.id not in self.taken_as_undone]

    def counted_against(self, run: Run, step_id: str) -> Sequence[Kin]:
        found = self._kin.find(run, self.catalog, frozenset([against_mark(step_id)]))
        return [one for one in found if one.id not in self.taken_as_undone]

    def touches_of(self, step: Step) -> tuple[str, ...]:
        return touches_of(step, self.catalog)

    def open_discrepancies(self, run: Run, step: Step) -> Sequence[str]:
        if (
            key := (run.team, step.connection, canonical(step.identifiers))
        ) not in self._discrepancies:
            self._discrepancies[key] = open_discrepancies_about(
                step.connection, step.identifiers, run.team
            )
        return self._discrepancies[key]

    def identified_elsewhere(
        self, run: Run, step: Step, name: str, value: Json
    ) -> Duplicate | None:
        return other_runs.known_as(run.id, step.action, name, value)

    def reserve_identifiers(self, step: Step) -> None:
        locks.take(f"identifiers {step.action}")

    def unusual_volume(self, run: Run, step: Step) -> str:
        if suspension := self.pause_over(run, step, models.Pause.Kind.UNUSUAL_VOLUME):
            return suspension.note
        if not self._is_near_volume_limit(run, step):
            return ""
        guard = self.catalog.guards.unusual_volume
        if why := unusual_volume(step, run.team, guard, self.now, self._volume):
            self.unusual_agents[step.agent_id, run.team] = why
        return why

    def _volume(self, agent: str, team: str, since: datetime) -> Volume:
        if (agent, team, since) not in self._volumes:
            self._volumes[agent, team, since] = volume_since(agent, team, since)
        return self._volumes[agent, team, since]

    def _is_near_volume_limit(self, run: Run, step: Step) -> bool:
        def at_first(agent: str, team: str, since: datetime) -> Volume:
            if (agent, team) not in self.first_volumes:
                self.first_volumes[agent, team] = volume_since(agent, team, since)
            return self.first_volumes[agent, team]

        guard = self.catalog.guards.unusual_volume
        return is_near_limit(step, run.team, guard, self.now, at_first)

    def waits_out_outage(self, connection: str) -> bool:
        current = self.catalog.connections.get(connection)
        if not (outage := current and current.outage):
            return False
        pause = self.pause_on(connection, models.Pause.Kind.UNREACHABLE)
        return pause is None or self.now < pause.created_at + outage

    def resting_until(self, connections: Collection[str]) -> datetime | None:
        return max((self._rests[name] for name in connections if name in self._rests), default=None)

    @cached_property
    def _rests(self) -> dict[str, datetime]:
        return other_runs.resting_connections(self.now)

    def take_turn(self, connection: str, length: timedelta) -> datetime | None:
        name = f"polls {connection}"  # No connection has such a name, so nothing else rests.
        if not locks.try_take(name):
            return self.now + length
        if until := other_runs.resting_connections(self.now).get(name):
            return until
        turn = {"until": timezone.now() + length}
        models.ConnectionRest.objects.update_or_create(connection=name, defaults=turn)
        return None

    def reserve(self, run: Run, step: Step, terms: Terms, accounts: Collection[str] = ()) -> bool:
        is_a_try = any(_try_is_due(pause, self.now) for pause in self.connection_pauses(step))
        names = self.guard_locks(run, step, terms) | {f"account {row_id}" for row_id in accounts}
        if is_a_try:
            names.add(f"connection {step.connection}")
        names -= self._reserved
        if names and not self._lock(names):
            return False
        self._reserved |= names
        if is_a_try:
            del self.pauses  # Another worker may have taken the try meanwhile.
        self.now = max(self.now, timezone.now())  # A lease must not start before the wait did end.
        return True

    def guard_locks(self, run: Run, step: Step, terms: Terms) -> set[str]:
        """Those that can be known before the step's turn has come."""
        is_automatic = step.gated and not step.holds
        shared = {
            f"resource {step.lock}": bool(step.lock),
            f"rate {step.action}": terms.rate_limit is not None,
            f"recent {step.agent_id} {step.action}": self.catalog.rules_use_recent,
            f"volume {step.agent_id}": is_automatic and self._is_near_volume_limit(run, step),
        }
        return {*self.intent_locks(step), *(name for name, needed in shared.items() if needed)}

    def intent_locks(self, step: Step) -> Collection[str]:
        return [f"intent {name}" for name in locks_for(self, step)]

    def _lock(self, names: set[str]) -> bool:
        if not self._reserved:
            locks.take(*names)
        # Waiting while holding others would break the one order that rules out deadlocks.
        elif not locks.try_take(*names):
            return False
        self._forget_answers()
        return True

    def _forget_answers(self) -> None:
        self._kin.forget()
        for answers in (
            self._recent,
            self._volumes,
            self._without_duplicates,
            self._asked_for_duplicates,
            self._unique_intents,
        ):
            answers.clear()

    def obstacle(self, run: Run, step: Step, terms: Terms) -> Obstacle | None:
        if rewinds.is_called_off(run, step):
            return Obstacle(Blocker.PAUSE, "Its rewind was stopped.", self.now + MIN_PAUSE_RECHECK)
        if pause := rewinds.pause_in_the_way(self.pauses, run, step):
            why = f"{pause.created_by} has paused {pause.subject}. {pause.note}".strip()
            gap = min((self.now - pause.created_at) / 2, MAX_PAUSE_RECHECK)
            if step.blocker != Blocker.PAUSE:  # Whoever lifts it now cannot see this step yet.
                gap = MIN_PAUSE_RECHECK
            return Obstacle(Blocker.PAUSE, why, self.now + max(gap, MIN_PAUSE_RECHECK))
        for held in self.connection_pauses(step):
            if held.next_try_at and not _try_is_due(held, self.now):
                return Obstacle(Blocker.CONNECTION, held.note, held.next_try_at)
        if (
            step.lock
            and not step.holds_lock
            and (other := other_runs.lock_holder(run.id, step.lock))
        ):
            team, title = other
            holder = f"A run of the team {team}" if team else f"The run “{title}”"
            why = f"{holder} holds the lock {step.lock}."
            return Obstacle(Blocker.LOCK, why, self.now + LOCK_RECHECK)
        if terms.rate_limit and (
            frees_up_at := other_runs.rate_frees_up_at(step.action, *terms.rate_limit, self.now)
        ):
            why = f"The rate limit of {step.action} is used up for now."
            return Obstacle(Blocker.RATE_LIMIT, why, frees_up_at)
        return None

    def connection_pauses(self, step: Step) -> list[models.Pause]:
        """Those that let one step through now and then. An outage that is too long holds none."""
        refused = self.pause_on(step.connection, models.Pause.Kind.UNAUTHORIZED)
        away = self.pause_on(step.connection, models.Pause.Kind.UNREACHABLE)
        away = away if away and self.waits_out_outage(step.connection) else None
        return [pause for pause in (refused, away) if pause]

    def pause_on(self, connection: str, kind: str) -> models.Pause | None:
        wanted = (kind, connection)
        return next((one for one in self.pauses if (one.kind, one.connection) == wanted), None)

    def pause_over(self, run: Run, step: Step, kind: str) -> models.Pause | None:
        about = (step.agent_id, step.action, step.connection, run.team)
        return next((one for one in self.pauses if one.kind == kind and one.covers(*about)), None)


def _try_is_due(held: models.Pause, now: datetime) -> bool:
    return held.next_try_at is None or held.next_try_at <= now
