"""The saga's `World` and its transactions, in memory."""

from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime, timedelta

from approvals.saga.errors import Refusal
from approvals.saga.flow import progress, timers
from approvals.saga.journal import Journal
from approvals.saga.state import Step
from approvals.saga.step_index import Steps
from approvals.saga.terms import STEPS_VERIFIED, RuleMatch, Task
from approvals.saga.vocabulary import POSSIBLE, STANDING, Blocker
from approvals.saga.world import Definition, Duplicate, Obstacle
from tests.simulation.provider import ACTIONS

TASKS = {"steps_verified": STEPS_VERIFIED, "checked": Task("checked", {"done": timedelta(0)})}
LARGE = 500


class MemoryWorld:
    rules_use_recent = False

    def __init__(self, judge):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.runs = {}
        self.paused = False
        self.denied = ""
        self._judge = judge

    @contextmanager
    def changing(self, run_id, *, advances=True):
        """Commits unless the change is refused, as the services do."""
        before = self.runs[run_id]
        run = copy(before)
        changed = sorted(before.steps.touched.values(), key=lambda step: step.position)
        stored = before.steps.stored.updated(dict(vars(step)) for step in changed)
        run.steps = Steps(Step, stored)
        run.escalations, run.journal = [copy(one) for one in before.escalations], Journal()
        try:
            if advances:
                timers.fire(run, self)
            yield run
        except Refusal:
            return
        if advances:
            progress.advance(run, self)
        self.commit(before, run)

    def commit(self, before, run):
        self.runs[run.id] = run
        self._judge.review(self, before, run)

    def current_action(self, name, agent):
        return Definition(ACTIONS[name], catalog_version_id=1) if name in ACTIONS else None

    def action_of(self, step):
        return ACTIONS[step.action]

    def task_of(self, run):
        return TASKS.get(run.task)

    def check_input(self, run, step=None):
        pass

    def check_request(self, step, scope):
        pass

    def match_rules(self, facts):
        matches = [RuleMatch("frozen", "deny")] if facts["action"] == self.denied else []
        if facts["args"].get("amount", 0) >= LARGE:
            matches.append(RuleMatch("large", "ask", count=2, expires=timedelta(hours=4)))
        return matches

    def duplicates_elsewhere(self, run, step, window):
        def counts(other):
            stands = other.status in STANDING or (other.status, other.rejected_by) == (
                "rejected",
                "person",
            )
            in_doubt = other.status in POSSIBLE or other.unconfirmed
            return in_doubt or (stands and other.settled_at > self.now - window)

        return [
            Duplicate(str(other_run.id), other_run.title, other.key, other.status)
            for other_run, other in self._elsewhere(run)
            if other.intent == step.intent and counts(other)
        ]

    def unusual_volume(self, run, step):
        return ""

    def reserve(self, step, terms):
        return True

    def obstacle(self, run, step, terms):
        later = self.now + timedelta(hours=6)
        if self.paused:
            return Obstacle(Blocker.PAUSE, "Paused.", later)
        if any(other.holds_lock and other.lock == step.lock for _, other in self._elsewhere(run)):
            return Obstacle(Blocker.LOCK, "Locked.", later)
        return None

    def _elsewhere(self, run):
        others = (other for other in self.runs.values() if other.id != run.id)
        return ((other, step) for other in others for step in other.steps.values())
