"""Changing several short runs in one transaction, with a few statements for all of them.

Each run meets what it would meet in a transaction of its own, beside the others. Only where two
want the same lock does the later one see what the earlier has done. A convoy waits once, briefly,
before its members' turns. A run that would have to wait later is left behind, to be changed alone.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from approvals.engine import locks, waking
from approvals.engine.changes import follow_up
from approvals.engine.loading import lock_and_load_short
from approvals.engine.store import Store
from approvals.engine.world import DatabaseWorld
from approvals.models.writes import Writes
from approvals.saga.calls.dispatch import current_terms
from approvals.saga.state import Run, Step
from approvals.saga.terms import Terms
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import StepStatus
from approvals.selectors.gate.other_runs import asked_for_more_than_once
from approvals.selectors.gate.volume import Volume

Outcome = TypeVar("Outcome")
Transition = Callable[[Store, DatabaseWorld], Outcome]


class _LeftBehindError(Exception):
    """Nothing of the run has been written."""


def change_together(transitions: Mapping[UUID, Transition[Outcome]]) -> dict[UUID, Outcome]:
    """By run. Those left behind are missing, so no transition may write before it reserves."""
    outcomes, convoy = {}, _Convoy()
    with transaction.atomic():
        members = []
        for loaded in lock_and_load_short(transitions):
            world = _MemberWorld.knowing(loaded.catalog_version, has_pauses=loaded.has_pauses)
            world.has_due_undos, world.convoy = loaded.has_due_undos, convoy
            world.first_volumes = convoy.first_volumes
            members.append((Store(loaded.run, loaded.bookkeeping, convoy.writes), world))
        convoy.look_ahead([(store.run, world) for store, world in members])
        for store, world in members:
            world.now = timezone.now()
            with suppress(_LeftBehindError):
                outcomes[store.run.id] = transitions[store.run.id](store, world)
                store.save(world.now, world.catalog)
        convoy.writes.flush()
        # Last, since it may make another member due, which saving that one would overwrite.
        changed, due = set[UUID](), set[UUID]()
        for store, world in members:
            if store.run.id in outcomes:
                also_changed, also_due = follow_up(store, world)
                changed |= also_changed
                due |= also_due
        transaction.on_commit(lambda: waking.announce(changed=changed, due=due))
    return outcomes


class _Convoy:
    def __init__(self) -> None:
        self.writes = Writes()
        self.held: set[str] = set()  # the locks that were taken before any member's turn
        self.used: set[str] = set()  # those that a member has asked for
        self.first_volumes: dict[tuple[str, str], Volume] = {}

    def look_ahead(self, members: Collection[tuple[Run, "_MemberWorld"]]) -> None:
        """Takes the locks that the next steps will want, and finds which can have no duplicate."""
        upcoming = [(run, world, step) for run, world in members for step in _upcoming(run)]
        for run, world, step in upcoming:
            self.held |= world.guard_locks(run, step, current_terms(world, step))
        if self.held:
            # Only trying would lose a busy lock every time, to the runs that were left behind.
            locks.take(*self.held)
            repeated = asked_for_more_than_once({step.intent for *_, step in upcoming})
            for run, world, step in upcoming:
                if step.intent not in repeated:
                    world.take_as_unique(run, step.intent)


def _upcoming(run: Run) -> list[Step]:
    """A guess. A wrong one costs only time."""
    steps = run.with_status(StepStatus.READY)
    if run.steps.has("status", StepStatus.RUNNING, StepStatus.ACCEPTED):
        steps += islice(run.steps.where("status", StepStatus.WAITING), 1)
    return [step for step in steps if step.intent and step.defined and not step.by_agent]


class _MemberWorld(DatabaseWorld):
    convoy: _Convoy

    def __init__(self) -> None:
        super().__init__()
        self._intent_locks: dict[str, tuple[JsonObject, Collection[str]]] = {}

    def take_as_unique(self, run: Run, intent: str) -> None:
        self._unique_intents.setdefault(run.id, set()).add(intent)

    def intent_locks(self, step: Step) -> Collection[str]:
        args, names = self._intent_locks.get(step.key, (None, ()))
        if args is not step.args:
            names = super().intent_locks(step)
            self._intent_locks[step.key] = step.args, names
        return names

    def reserve(self, run: Run, step: Step, terms: Terms, accounts: Collection[str] = ()) -> bool:
        if self.connection_pauses(step):
            raise _LeftBehindError  # A pause's one try is only marked as used by the follow-up.
        return super().reserve(run, step, terms, accounts)

    def _lock(self, names: set[str]) -> bool:
        convoy = self.convoy
        is_shared, is_held = not convoy.used.isdisjoint(names), names <= convoy.held
        convoy.used |= names
        if not (is_held or locks.try_take(*names)):
            raise _LeftBehindError
        if is_shared:
            convoy.writes.flush()
        if is_shared or not is_held:
            self._forget_answers()
        return True
