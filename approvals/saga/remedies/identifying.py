"""A person gives a step the provider's identifiers, or corrects those that were typed."""

import unicodedata
from contextlib import suppress

from approvals.saga.actors import Ability, Actor
from approvals.saga.approving import gate
from approvals.saga.calls import typed
from approvals.saga.calls.settling import absorb, settle
from approvals.saga.errors import Conflict, Invalid
from approvals.saga.flow import escalations
from approvals.saga.intake.references import has_references, replaced, taken_from
from approvals.saga.readings import Reading, Verdict
from approvals.saga.remedies import allowed, counterparts
from approvals.saga.remedies.allowed import Remedy
from approvals.saga.state import Run, Step
from approvals.saga.steps import set_args
from approvals.saga.values import Json, JsonObject
from approvals.saga.vocabulary import UNSENT, EscalationKind, Purpose, StepStatus
from approvals.saga.world import World


def identify(
    run: Run, world: World, person: Actor, step: Step, identifiers: JsonObject, note: str
) -> None:
    person.require(Ability.REMEDY)
    if not note.strip():
        raise Invalid("Say what you found, and where.", field="note")
    allowed.require(Remedy.IDENTIFY, run, step)
    identifiers = as_meant(identifiers)
    if not is_news(step, identifiers):
        why = "Give an identifier that the step lacks, or correct one that a person typed."
        raise Conflict(why, code="wrong_status")
    verdict = Verdict(step.status)
    run.record(
        "step.resolved", step, by=person, outcome=verdict, identifiers=identifiers, note=note
    )
    absorb_typed(run, world, step, verdict, identifiers)
    typed.ask_provider(world, step)


def as_meant(identifiers: JsonObject) -> JsonObject:
    """Without the spaces and invisible marks that come along with a paste."""

    def tidy(value: Json) -> Json:
        if not isinstance(value, str):
            return value
        return "".join(one for one in value if unicodedata.category(one) != "Cf").strip()

    return {name: tidied for name, value in identifiers.items() if (tidied := tidy(value)) != ""}


def is_news(step: Step, identifiers: JsonObject) -> bool:
    """Something is added or corrected, and nothing that the provider said is changed."""
    changed = {name for name, value in identifiers.items() if step.identifiers.get(name) != value}
    providers = step.identifiers.keys() - typed.identifiers_of(step).keys()
    return bool(changed) and changed.isdisjoint(providers)


def absorb_typed(run: Run, world: World, step: Step, verdict: Verdict, given: JsonObject) -> None:
    before, slips = step.identifiers, typed.identifiers_of(step)
    typed.take(run, world, step, given)
    absorb(step, Reading(verdict, identifiers=given, done=step.done, not_done=step.not_done))
    changed = {name for name, value in before.items() if step.identifiers.get(name) != value}
    if not changed:
        return
    sent = next((one for one in _remedies_of(run, step) if one.may_have_effect), None)
    # An unknown step may take the provider's other identifier, as when it happened twice.
    if sent and (step.status != StepStatus.UNKNOWN or changed & slips.keys()):
        why = f"Step {sent.key} has gone out with the earlier identifier, so that stays."
        raise Conflict(why, code="already_sent")
    _make_anew_what_relied_on(run, world, step)
    _follow_slips(run, world, step, {name: slips[name] for name in changed & slips.keys()})


def forget_typed(run: Run, world: World, step: Step) -> None:
    """So that nothing more is concluded from them, or sent with them. The log still has them."""
    if given := typed.identifiers_of(step):
        typed.forget_record(step)
        kept = {name: value for name, value in step.identifiers.items() if name not in given}
        step.identifiers, step.typed = kept, None
        _make_anew_what_relied_on(run, world, step)


def _remedies_of(run: Run, step: Step) -> list[Step]:
    remedies = (run.remedy_of(step, one) for one in (Purpose.UNDO, Purpose.COMPLETE))
    return [remedy for remedy in remedies if remedy]


def _make_anew_what_relied_on(run: Run, world: World, step: Step) -> None:
    for remedy in _remedies_of(run, step):
        if remedy.may_have_effect:
            continue
        if remedy.status not in UNSENT:
            remedy.intent = ""  # A retry makes it anew.
            continue
        _recall(run, remedy)
        counterparts.derive(run, world, remedy)
        if remedy.detail:
            remedy.intent = ""  # Or a retry would send the arguments that hold the slip.
            settle(run, world, remedy, StepStatus.FAILED, remedy.detail)
    for later in run.with_status(StepStatus.NEEDS_APPROVAL, StepStatus.READY):
        if step.key in later.needs and has_references(later.requested_args):
            _recall(run, later)


def _follow_slips(run: Run, world: World, step: Step, slips: JsonObject) -> None:
    """Into the later steps that are not filled in anew."""
    for later in run.steps.values():
        fields = {
            path: step.identifiers.get(name, value)
            for path, name, value in taken_from(step, later)
            if name in slips and str(value) == str(slips[name])
        }
        if fields and later.may_have_effect:
            why = (
                f"“{later.title}” was sent before the identifier of “{step.title}” was corrected, "
                "so it may have reached somebody else's record. Put that right at the provider."
            )
            escalations.escalate(run, world, EscalationKind.NOT_DONE, why, later)
        elif fields and later.edited and later.status in UNSENT and not later.key_first_used_at:
            with suppress(Invalid):  # It is then held for the difference.
                set_args(run, world, later, replaced(later.args, fields))


def _recall(run: Run, step: Step) -> None:
    gate.return_to_waiting(step)
    run.record("step.recalled", step, detail="An identifier that it uses was corrected.")
