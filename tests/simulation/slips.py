"""People who mistype identifiers and correct them, at a provider that has other customers."""

from dataclasses import dataclass, replace
from datetime import timedelta

from approvals.saga.calls import evidence, typed
from approvals.saga.errors import Invalid
from approvals.saga.readings import Reading, Verdict
from approvals.saga.remedies import identifying, resolving, undoing
from approvals.saga.terms import Call
from approvals.saga.vocabulary import STANDING, ProbeKind
from tests.simulation.judge import Judge, require
from tests.simulation.moves import PEOPLE, Simulation
from tests.simulation.provider import ACTIONS, Effect, SimulatedAction

# Where an undo or a completion takes the record's name from.
SOURCES = [("identifiers", "id"), ("identifiers", "payment"), ("result", "id")]
STRANGERS = ["stranger0", "stranger1", "stranger2", "stranger3"]
UNSEEN = "No stranger's effect is touched unless a person saw its record"
UNDONE = "A step that is called undone names what was undone"
MARKED = "Nothing of a stranger's passes as the provider's word"


@dataclass(frozen=True, eq=False)
class ActionOnRecords(SimulatedAction):
    source: tuple = SOURCES[0]

    def _call(self, action, scope):
        part, name = self.source
        if name not in (scope[part] or {}):
            raise Invalid(f"There is no {name}.")
        return Call(action, {"order": scope[part][name], "shop": "main"})


def in_full(reading):
    """With a body, and a second identifier."""
    if not (isinstance(reading, Reading) and reading.identifiers):
        return reading
    name = reading.identifiers["id"]
    return replace(reading, identifiers={"id": name, "payment": name}, result={"id": name})


class JudgeOfSlips(Judge):
    def __init__(self, provider):
        super().__init__(provider)
        self.seen = set()  # by run, the records that a person had before them, and went on

    def review(self, world, before, run):
        shown = [entry.step for entry in run.journal.entries if entry.kind == "step.record_seen"]
        for decided in run.journal.decisions:
            if decided.decision == "approve":
                holds = before.steps[decided.step].holds
                shown += [hold.step for hold in holds if hold.kind == "typed_identifier"]
        for step in map(before.steps.get, shown) if shown else ():
            if typed.has_record(step):
                self.seen.add((run.id, step.typed.record.saw["id"]))
        for start in run.journal.attempts_started:
            self._review_subject(run, run.steps[start.step])

    def inspect(self, world):
        for run in world.runs.values():
            self._inspect_run(run)
            for step in run.steps.values():
                self._inspect_identifiers(run, step)

    def _review_subject(self, run, step):
        if (name := step.args["order"]) not in STRANGERS or step.tries > 1:
            return
        sources = [run.steps[key] for key in (step.target, *step.needs) if key]
        # Without a verify there is no record to see. A slip that was corrected has no such excuse.
        unverifiable = any(
            name in typed.identifiers_of(one).values() and not ACTIONS[one.action].terms.has_verify
            for one in sources
        )
        require((run.id, name) in self.seen or unverifiable or step.edited, UNSEEN, step, sources)

    def _inspect_identifiers(self, run, step):
        given = typed.identifiers_of(step)
        trusted = [value for name, value in step.identifiers.items() if name not in given]
        if not given and step.result:
            trusted.append(step.result["id"])
        require(not {*trusted} & {*STRANGERS}, MARKED, step)
        undo = run.find(f"undo:{step.key}")
        if step.status == "compensated" and undo.args["order"] in STRANGERS:
            named = step.identifiers.values()
            require(not named or undo.args["order"] in named, UNDONE, step, undo)


class Slips(Simulation):
    def __init__(self, source):
        super().__init__()
        self.judge = self.world._judge = JudgeOfSlips(self.provider)
        self.world.catalogs = [
            {name: ActionOnRecords(**vars(one), source=source) for name, one in ACTIONS.items()}
        ]
        self.strangers = {
            name: Effect(name, (), "", {}, "", self.world.now, Verdict.SUCCEEDED)
            for name in STRANGERS
        }
        self.moves = [move for move in self.moves if move != self.apply_catalog]
        self.moves += [self.person_types] * 6
        self.moves += [self.stranger_changes, self.stranger_is_heard, self.person_undoes] * 2

    def person_types(self):
        self.world.now += timedelta(seconds=1)  # Later than any look that is under way.
        with self._any_run("unknown") as run:
            steps = [one for one in run.steps.values() if one.status == "unknown" or one.vouched]
            step = self.dice.choice(steps or [self._any_step(run)])
            own = self.provider.find(step.idempotency_key).identifiers.get("id", "nobody")
            given = {"id": self.dice.choice([own, own, "nobody", *STRANGERS])}
            if self.dice.random() < 0.3:
                given = {**step.identifiers, **given}  # They send back what they were shown.
            if step.status in STANDING:
                identifying.identify(run, self.world, PEOPLE[0], step, given, "A slip.")
                return
            verdict = self.dice.choice([*[Verdict.SUCCEEDED] * 3, Verdict.PARTIAL, Verdict.FAILED])
            resolving.resolve(run, self.world, PEOPLE[0], step, verdict, given, "Seen.")

    def person_undoes(self):
        """In the console, whose form shows the record, or through the API."""
        with self._any_run(*STANDING) as run:
            steps = [one for one in run.steps.values() if one.typed]
            step = self.dice.choice(steps or [self._any_step(run)])
            if self.dice.random() < 0.3:
                resolving.records_seen(run, PEOPLE[0], [step])
            self.dice.choice([undoing.undo, undoing.complete])(run, self.world, PEOPLE[0], step, "")

    def stranger_changes(self):
        verdict = self.dice.choice([Verdict.SUCCEEDED, Verdict.PARTIAL, Verdict.FAILED])
        self.strangers[self.dice.choice(STRANGERS)].become(verdict)

    def stranger_is_heard(self):
        for run_id, stored in list(self.world.runs.items()):
            for key in [one.key for one in stored.steps.values() if self._stranger_of(one)]:
                with self.world.changing(run_id) as run:
                    step = run.steps[key]
                    if (terms := ACTIONS[step.action].terms).has_verify or terms.has_callback:
                        reading = in_full(self._stranger_of(step).reading())
                        evidence.receive_callback(run, self.world, step, reading)

    def _stranger_of(self, step):
        return self.strangers.get(step.identifiers.get("id"))

    def _make(self, call, faults):
        """Replies are lost often, and a verify finds whatever has the step's identifier."""
        result, kind = super()._make(call, faults), getattr(call.work, "kind", "send")
        if not isinstance(result, Reading):
            return result
        step = call.run.steps[call.work.step]
        verifies = kind == ProbeKind.OBSERVE and ACTIONS[step.action].terms.has_verify
        if verifies and (stranger := self._stranger_of(step)):
            return in_full(stranger.reading())
        if faults and not step.identifiers and self.dice.random() < 0.6:
            lost = Verdict.NOT_FOUND if kind == ProbeKind.OBSERVE else Verdict.IN_DOUBT
            return Reading(lost, may_resend=False)
        return in_full(result)
