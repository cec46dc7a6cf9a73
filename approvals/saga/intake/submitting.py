"""Adding a step to an open run, unless the run has that intent already."""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from approvals.saga.actors import Actor
from approvals.saga.errors import Conflict, Invalid
from approvals.saga.intake.intents import differing, identity_of, intent_of
from approvals.saga.intake.references import filled, has_references, references_in
from approvals.saga.state import Run, Step
from approvals.saga.steps import StepRequest, append, definition_for, new_step, pin, set_args
from approvals.saga.terms import Action, Terms
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import NO_EFFECT, StepStatus
from approvals.saga.world import World

MAX_STEPS = 5000
MAX_ALIASES = 500
RESERVED_PREFIXES = ("undo:", "complete:")


@dataclass(frozen=True)
class Submission:
    step: Step
    created: bool
    wording_unused: bool = False


def submit(run: Run, world: World, agent: Actor, request: StepRequest) -> Submission:
    agent.require_action(request.action, "action")
    run.idle_at = None
    named = run.find(request.key) if request.key else None
    if named is not None and (named.action != request.action or not named.defined):
        raise Conflict(
            f"The key {request.key!r} already names a {named.action} step in this run.",
            code="step_key_reused",
            field="key",
        )
    if named is not None:
        action = world.action_of(named)
        return _replay(run, agent, named, request, action.terms, _spellings(run, action, request))

    action = definition_for(world, request.action, agent.name).action
    terms, spellings = action.terms, _spellings(run, action, request)
    same_intent = _with_identity(run, terms, spellings)
    earlier = _to_replay(run, terms, same_intent, spellings)
    if earlier is not None:
        return _replay(run, agent, earlier, request, terms, spellings)

    _require_room(run)
    taken = {*run.steps, *(key for step in run.steps.having("aliases") for key in step.aliases)}
    step = build_step(run, world, agent, request, request.key or free_key(request.action, taken))
    link(world, step, run.find)
    step.replaces = same_intent[-1].key if same_intent else ""
    append(run, step, agent)
    run.stop = ""
    return Submission(step, created=True)


def build_step(run: Run, world: World, agent: Actor, request: StepRequest, key: str) -> Step:
    if key.startswith(RESERVED_PREFIXES):
        raise Invalid("Keys that start with undo: or complete: are reserved.", field="key")
    definition = definition_for(world, request.action, agent.name)
    agent.require_action(request.action, "action")
    step = new_step(run, world, key, request.action, agent.name)
    pin(step, definition)
    world.check_input(run, step)
    set_args(run, world, step, request.args)
    step.requested_args = step.args
    step.reason = request.reason
    step.after = request.after
    return step


def link(world: World, step: Step, find: Callable[[str], Step | None]) -> None:
    """Check what `after` and `$from` name, and note it in `needs`."""
    named = [(f"after.{index}", key, "") for index, key in enumerate(step.after or ())]
    needs = []
    for field, key, identifier in [*named, *references_in(step.args)]:
        source = find(key)
        if source is None:
            raise Invalid(f"This run has no step {key!r}.", code="unknown_step", field=field)
        known = world.action_of(source).terms.identifiers if source.defined else ()
        if identifier and known is not None and identifier not in known:
            raise Invalid(
                f"{source.action} returns no identifier {identifier!r}. "
                f"It returns: {', '.join(known) or 'none'}.",
                code="unknown_identifier",
                field=field,
            )
        needs.append(source.key)
    step.needs = tuple(dict.fromkeys(needs))


def free_key(action: str, taken: Container[str]) -> str:
    candidates = (action if number == 1 else f"{action}-{number}" for number in count(1))
    return next(key for key in candidates if key not in taken)


def takes_new_steps(run: Run) -> bool:
    return not (run.planned or run.ended or run.rolling_back or run.earlier_ending)


def _require_room(run: Run) -> None:
    if run.planned:
        raise Conflict("A planned run takes no further steps.", code="run_is_planned")
    if not takes_new_steps(run):
        raise Conflict(f"This run is {run.status} and takes no further steps.", code="run_closed")
    if len(run.steps) >= MAX_STEPS:
        raise Conflict(f"A run has at most {MAX_STEPS} steps.", code="too_many_steps")


def _spellings(run: Run, action: Action, request: StepRequest) -> list[JsonObject]:
    """The arguments as given and, where that is possible yet, with their references filled in."""
    spellings = [action.describe(request.args).args]
    if list(references_in(request.args)):
        with suppress(Invalid):
            spellings.append(action.describe(filled(run, request.args)).args)
    return spellings


def _with_identity(run: Run, terms: Terms, spellings: list[JsonObject]) -> list[Step]:
    wanted = {identity_of(terms, args) for args in spellings}
    intents = ["", *(intent_of(terms, args) for args in spellings)]
    candidates = list(run.steps.where("intent", *intents))
    if any(map(has_references, spellings)):
        candidates = list(run.steps.values())  # A reference is no part of any step's `intent`.
    return [
        step
        for step in candidates
        if step.action == terms.name
        and step.defined
        and any(identity_of(terms, args) in wanted for args in (step.args, step.requested_args))
    ]


def _differences(step: Step, spellings: list[JsonObject], ignoring: tuple[str, ...]) -> list[str]:
    """The fewest arguments in which the request differs from the step, as asked or as edited."""
    return min(
        (
            differing(args, known, ignoring)
            for args in spellings
            for known in (step.args, step.requested_args)
        ),
        key=len,
    )


def _to_replay(
    run: Run, terms: Terms, same_intent: list[Step], spellings: list[JsonObject]
) -> Step | None:
    """The step that answers for this request, or that it conflicts with. None: it is new."""
    newest_first = same_intent[::-1]
    spent = NO_EFFECT | {StepStatus.COMPENSATED}
    current = [step for step in newest_first if step.status not in spent]
    equal = [step for step in newest_first if not _differences(step, spellings, terms.free_text)]
    rejected = [
        step
        for step in equal
        if step.status == StepStatus.REJECTED and not _differences(step, spellings, ())
    ]
    candidates = [step for step in equal if step.status not in spent] + rejected + current
    if not takes_new_steps(run):
        candidates += equal
    return candidates[0] if candidates else None


def _replay(
    run: Run,
    agent: Actor,
    step: Step,
    request: StepRequest,
    terms: Terms,
    spellings: list[JsonObject],
) -> Submission:
    if changed := _differences(step, spellings, terms.free_text):
        raise Conflict(
            f"Step {step.key} ({step.status}) already stands for this request, with another "
            f"{', '.join(changed)}. Nothing new was started.",
            code="intent_conflict",
            field=f"args.{changed[0]}",
        )
    key = request.key
    is_new_name = key and key != step.key and key not in step.aliases
    if key and is_new_name and not key.startswith(RESERVED_PREFIXES):
        if len(step.aliases) >= MAX_ALIASES:
            raise Conflict(
                f"This is step {step.key}, asked for under {MAX_ALIASES} keys already.",
                code="too_many_aliases",
                field="key",
            )
        step.aliases += (key,)
        run.record("step.replayed", step, by=agent, key=key)
    return Submission(step, created=False, wording_unused=bool(_differences(step, spellings, ())))
