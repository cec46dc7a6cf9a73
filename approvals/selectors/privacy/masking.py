"""Arguments that the catalog marks as sensitive."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from uuid import UUID

from approvals import models
from approvals.catalog.actions import HIDDEN
from approvals.saga.actors import Ability, Actor
from approvals.saga.readings import Finding
from approvals.saga.state import Step
from approvals.saga.values import Json, JsonObject, leaves
from approvals.selectors.visibility import visible_to

Hide = Callable[[Json], Json]

# Shorter values, such as a flag, would blot out unrelated text.
MIN_MASKED_CHARS = 4
MAY_QUOTE_ARGUMENTS = (
    *("args", "requested_args", "reason", "recipients", "lock", "detail", "observation"),
    *("identifiers", "result", "done", "not_done", "problems"),
)


def sees_sensitive(actor: Actor) -> bool:
    return actor.is_agent or actor.can(Ability.REMEDY)


def step_as_seen_by(actor: Actor, step: Step) -> Step:
    return step if sees_sensitive(actor) else masked_step(step)


def hider(actor: Actor, steps: Iterable[Step | models.Step]) -> Hide:
    """For anything in a run, since an agent may quote any step's arguments anywhere in it."""
    secretive = [] if sees_sensitive(actor) else [step for step in steps if step.sensitive]
    names = {name for step in secretive for name in step.sensitive}
    sources = [args for step in secretive for args in (step.args, step.requested_args)]
    return lambda value: masked(value, names, *sources)


def hiders(actor: Actor, run_ids: Iterable[UUID | None]) -> Mapping[UUID | None, Hide]:
    """The `hider` of each of these runs, for one query."""
    steps: dict[UUID | None, list[models.Step]] = defaultdict(list)
    wanted = set(run_ids)
    if not sees_sensitive(actor):
        rows = visible_to(actor).steps.filter(run__in=wanted - {None}).exclude(sensitive=[])
        for step in rows.only("run", "sensitive", "args", "requested_args"):
            steps[step.run_id].append(step)
    return {run_id: hider(actor, steps[run_id]) for run_id in wanted}


def masked_step(step: Step) -> Step:
    if not step.sensitive:
        return step

    def hide(value: Json) -> Json:
        return masked(value, step.sensitive, step.args, step.requested_args)

    def hide_in(finding: Finding) -> Finding:
        return replace(finding, saw=hide(finding.saw), detail=hide(finding.detail))

    return replace(
        step,
        **{name: hide(getattr(step, name)) for name in MAY_QUOTE_ARGUMENTS},
        context=tuple(map(hide_in, step.context)),
        preview=step.preview and hide_in(step.preview),
        precondition=step.precondition and hide_in(step.precondition),
    )


def masked(value: Json, sensitive: Collection[str], *sources: JsonObject) -> Json:
    """The value without the sensitive arguments: by name, and wherever their text turns up.

    `sources` are the arguments whose values are looked for.
    """
    if not sensitive:
        return value
    secrets = {
        str(leaf)
        for args in sources
        for name in sensitive
        for _, leaf in leaves(args.get(name))
        if leaf is not None and len(str(leaf)) >= MIN_MASKED_CHARS
    }
    return _masked(value, sensitive, sorted(secrets, key=len, reverse=True))


def _masked(value: Json, names: Collection[str], secrets: list[str]) -> Json:
    if isinstance(value, Mapping):
        return {
            name: HIDDEN if name in names else _masked(item, names, secrets)
            for name, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_masked(item, names, secrets) for item in value]
    if not isinstance(value, str):
        return HIDDEN if str(value) in secrets else value
    for secret in secrets:
        value = value.replace(secret, HIDDEN)
    return value
