"""The saga's `World` and its transactions, in memory."""

from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime, timedelta

from approvals.saga.approving.facts import COUNTED_ONCE_SENT
from approvals.saga.errors import Refusal
from approvals.saga.flow import progress, timers
from approvals.saga.indexing.steps import Steps
from approvals.saga.intake.intents import Identity
from approvals.saga.intake.likes import is_like, likeness_to
from approvals.saga.journal import Journal
from approvals.saga.readings import TURNED_BACK
from approvals.saga.state import Step
from approvals.saga.steps import step_id
from approvals.saga.terms import STEPS_VERIFIED, RuleMatch, Task
from approvals.saga.things.kin import Kin
from approvals.saga.things.marks import marks_of, sought_by
from approvals.saga.vocabulary import POSSIBLE, SETTLED, STANDING, Blocker
from approvals.saga.world import (
    MAX_DUPLICATES_NAMED,
    Definition,
    Duplicate,
    Obstacle,
    Rival,
    Totals,
)
from tests.simulation.provider import ACTIONS

TASKS = {"steps_verified": STEPS_VERIFIED, "checked": Task("checked", {"done": timedelta(0)})}
LARGE = 500
TWO_STAGES = RuleMatch("large", "ask", later_stages=(("finance", 1),), expires=timedelta(hours=4))


class MemoryWorld:
    taken_as_undone = ()

    def __init__(self, judge):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.tick = timedelta(0)  # what each transaction takes
        self.runs = {}
        self.paused = False
        self.denied = ""
        self.catalogs = [ACTIONS]  # every version, oldest first
        self.outage = False  # whether unreachable providers are waited for
        self.rests_until = None
        self.attempts = {}  # those that count towards a rate limit, each as its action and its time
        self._judge = judge

    @contextmanager
    def changing(self, run_id, *, advances=True):
        """Commits unless the change is refused, as the services do."""
        before, self.now = self.runs[run_id], self.now + self.tick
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
        for start in run.journal.attempts_started:
            self.attempts[run.id, start.step, start.number] = run.steps[start.step].action, self.now
        for end in run.journal.attempts_ended:
            if end.reading.verdict in TURNED_BACK and not (end.reading.status_code or end.late):
                del self.attempts[run.id, end.step, end.number]
        for trouble in run.journal.troubles:
            if trouble.wait:
                self.rests_until = self.now + trouble.wait
        self._judge.review(self, before, run)

    def current_action(self, name, agent):
        action = self.catalogs[-1].get(name)
        return action and Definition(action, catalog_version_id=len(self.catalogs))

    def action_of(self, step):
        return self.catalogs[step.catalog_version_id - 1][step.action]

    def identities_of(self, action):
        return {Identity.of(catalog[action].terms) for catalog in self.catalogs}

    def task_of(self, run):
        return TASKS.get(run.task)

    def check_input(self, run, step=None):
        pass

    def check_request(self, step, scope):
        pass

    def files_of(self, run):
        return {}

    def files_sent(self, step, scope):
        return ()

    def match_rules(self, facts, asked=()):
        matches = [RuleMatch("frozen", "deny")] if facts["action"] == self.denied else []
        if facts["args"].get("amount", 0) >= LARGE:
            matches.append(TWO_STAGES)
        return matches

    def rules_read(self, variable, key):
        return False

    def recent_elsewhere(self, run, step, period):
        def counts(other):
            if other.status == "ready":
                return step.ready_at is None or other.ready_at < step.ready_at
            sent = other.sent_at is not None and other.sent_at > self.now - period
            return sent and other.status in COUNTED_ONCE_SENT

        used = [
            other
            for _, other in self._elsewhere(run)
            if (other.agent_id, other.action) == (step.agent_id, step.action) and counts(other)
        ]
        return Totals(
            len(used), sum(one.amount or 0 for one in used if one.currency == step.currency)
        )

    def duplicates_elsewhere(self, run, step, window, *, only_rejected=False):
        def is_recent(moment):
            return moment is not None and moment > self.now - window

        def counts(other):
            if only_rejected and other.status != "rejected":
                return False
            if other.status == "ready" and other.scheduled_for and not other.unconfirmed:
                return step.ready_at is None or other.ready_at < step.ready_at
            if other.status in POSSIBLE or other.unconfirmed:
                return not other.remaining_cleared or is_recent(other.sent_at)
            refused = (other.status, other.rejected_by) == ("rejected", "person")
            return (other.status in STANDING or refused) and is_recent(other.settled_at)

        found = sorted(self._alike(run, step), key=lambda pair: pair[1].created_at, reverse=True)
        return [
            Duplicate(str(other_run.id), other_run.title, other.key, other.status)
            for other_run, other in found
            if counts(other)
        ][:MAX_DUPLICATES_NAMED]

    def unsettled_elsewhere(self, run, step):
        return [Rival.of(*pair) for pair in self._alike(run, step) if pair[1].status not in SETTLED]

    def sent_elsewhere_since(self, run, step, since):
        return [
            Rival.of(other_run, other)
            for other_run, other in self._alike(run, step)
            if other.attempts and other.sent_at >= since
        ]

    def alike_elsewhere(self, run, step, since):
        return [
            Kin.of(other_run.id, step_id(other_run.id, other.key), other)
            for other_run, other in self._alike(run, step)
            if other.sent_at and other.sent_at >= since
        ]

    def related_to(self, run, step, wanted):
        sought, found = sought_by(marks_of(step, self.touches_of(step))), []
        for other_run, other in self._anywhere(run):
            if other is step or not wanted.includes(other):
                continue
            if kinds := {mark.kind for mark in marks_of(other, self.touches_of(other)) & sought}:
                links = {"is_named": "identifier" in kinds, "names_it": "argument" in kinds}
                found.append(Kin.of(other_run.id, step_id(other_run.id, other.key), other, **links))
        return found

    def counted_against(self, run, row_id):
        return [
            Kin.of(other_run.id, step_id(other_run.id, other.key), other)
            for other_run, other in self._anywhere(run)
            if row_id in other.counts_against
        ]

    def touches_of(self, step):
        return self.action_of(step).touches(step.args, step.identifiers) if step.defined else ()

    def open_discrepancies(self, run, step):
        return ()

    def waits_out_outage(self, connection):
        return self.outage

    def resting_until(self, connections):
        is_resting = connections and self.rests_until and self.rests_until > self.now
        return self.rests_until if is_resting else None

    def take_turn(self, connection, length):
        return None  # No simulated action limits its polls.

    def identified_elsewhere(self, run, step, name, value):
        for other_run, other in self._elsewhere(run):
            if other.action == step.action and other.is_known_as(name, value):
                return Duplicate(str(other_run.id), other_run.title, other.key, other.status)
        return None

    def reserve_identifiers(self, step):
        pass

    def unusual_volume(self, run, step):
        return ""

    def reserve(self, run, step, terms, accounts=()):
        return True

    def obstacle(self, run, step, terms):
        later = self.now + timedelta(hours=6)
        if self.paused:
            return Obstacle(Blocker.PAUSE, "Paused.", later)
        held = (other.lock for _, other in self._elsewhere(run) if other.holds_lock)
        if not step.holds_lock and step.lock in held:
            return Obstacle(Blocker.LOCK, "Locked.", later)
        if terms.rate_limit:
            count, per = terms.rate_limit
            starts = (at for name, at in self.attempts.values() if name == step.action)
            used = [at for at in starts if at > self.now - per]
            if len(used) >= count:
                return Obstacle(Blocker.RATE_LIMIT, "Used up.", used[-count] + per)
        return None

    def _alike(self, run, step):
        likeness = likeness_to(self, step)
        return [
            pair for pair in self._elsewhere(run) if is_like(self, pair[1], step.action, likeness)
        ]

    def _anywhere(self, run):
        return [*((run, step) for step in run.steps.values()), *self._elsewhere(run)]

    def _elsewhere(self, run):
        others = (other for other in self.runs.values() if other.id != run.id)
        return ((other, step) for other in others for step in other.steps.values())
