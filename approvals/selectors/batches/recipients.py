"""Whom a batch's steps go to, and whether the same action has gone to them before.

Oversight cannot know which argument names a payee, so every answer says what was compared.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from approvals import models
from approvals.models.sql import query
from approvals.saga.actors import Actor
from approvals.saga.things.marks import MarkKind, argument_marks, touch_mark
from approvals.selectors.catalogs import current_catalog, pinned_action
from approvals.selectors.things.touches import touches_of
from approvals.selectors.visibility import visible_to

RECIPIENTS, TOUCHES = "@recipients", "@touches"  # Anything else is the name of an argument.
# An argument whose name has one of these words is compared first.
LIKELY = (
    *("iban", "recipient", "payee", "beneficiary", "destination", "to", "account", "email"),
    *("supplier", "vendor", "customer"),
)
COMPARED_FIELDS = (
    *("run", "action", "connection", "catalog_version", "declaration", "sensitive"),
    *("args", "identifiers", "recipients", "amount", "currency"),
)
EARLIER = """
    step.id = known.step_id AND step.run_id <> %(run)s AND step.action = %(action)s
    AND step.status IN ('succeeded', 'partial') AND {visible}
"""
# A subquery with a limit stops at the first, however often a recipient was paid.
BY_MARK = f"""
    SELECT sought FROM unnest(%(sought)s::bigint[]) AS sought, LATERAL (
        SELECT FROM approvals_mark AS known, approvals_step AS step
        WHERE known.digest = sought AND known.kind = %(kind)s AND {EARLIER} LIMIT 1) AS found
"""
BY_TERM = f"""
    SELECT sought FROM unnest(%(sought)s::text[]) AS sought, LATERAL (
        SELECT FROM approvals_searchterm AS known, approvals_step AS step
        WHERE known.text = sought AND {EARLIER} AND EXISTS(
            SELECT FROM jsonb_array_elements_text(step.recipients) AS one WHERE lower(one) = sought)
        LIMIT 1) AS found
"""


@dataclass
class Comparison:
    bases: dict[str, str] = field(default_factory=dict)  # by action
    choices: dict[str, None] = field(default_factory=dict)
    new: set[UUID] = field(default_factory=set)
    alike: set[UUID] = field(default_factory=set)  # another has its recipient and its amount
    not_compared: int = 0


def compare(person: Actor, steps: Iterable[models.Step], wanted: str = "") -> Comparison:
    """For steps of one run, unmasked. `wanted` is the basis for the actions that have it."""
    by_action, comparison = defaultdict(list), Comparison()
    for step in steps:
        by_action[step.action].append(step)
    for action, some in by_action.items():
        if not (choices := _bases_for(some[0])):
            comparison.not_compared += len(some)
            continue
        comparison.choices |= dict.fromkeys(choices)
        comparison.bases[action] = basis = wanted if wanted in choices else choices[0]
        _compare(person, some, basis, comparison)
    return comparison


def _bases_for(step: models.Step) -> list[str]:
    """The best first. They follow from the action, so that every page of a batch agrees."""
    if step.catalog_version_id is None and step.declaration_id is None:
        return []
    action = pinned_action(step)
    terms, words = action.terms, LIKELY
    names = [
        name
        for name, value in step.args.items()
        if name not in terms.free_text and argument_marks("", {name: value})
        if isinstance(value, str) or name.endswith("id")
    ]

    def rank(name: str) -> tuple[int, bool, str]:
        hints = (words.index(part) for part in name.lower().split("_") if part in words)
        return min(hints, default=len(words)), name in terms.identity, name

    # A sensitive recipient has no search term, so only its argument can be compared.
    has_recipients = step.recipients and not any(
        one in str(step.args.get(name)) for one in step.recipients for name in step.sensitive
    )
    touches = touches_of(step, current_catalog())
    names.sort(key=rank)
    likely = [name for name in names if rank(name)[0] < len(words)]
    return [
        *([RECIPIENTS] if has_recipients else []),
        *likely,
        *([TOUCHES] if touches else []),  # often an invoice, which is always new
        *names[len(likely) :],
    ]


def _compare(person: Actor, steps: Sequence[models.Step], basis: str, into: Comparison) -> None:
    catalog = current_catalog()

    def sought_for(step: models.Step) -> frozenset[object]:
        if basis == RECIPIENTS:
            return frozenset(one.lower() for one in step.recipients)
        if basis == TOUCHES:
            return frozenset(touch_mark(one).digest for one in touches_of(step, catalog))
        marks = argument_marks(step.connection, {basis: step.args.get(basis)})
        return frozenset(one.digest for one in marks)

    sought = {step.id: sought_for(step) for step in steps}
    values = {"run": steps[0].run_id, "action": steps[0].action}
    values["sought"] = list(frozenset().union(*sought.values()))
    values["kind"] = str(MarkKind.TOUCH if basis == TOUCHES else MarkKind.ARGUMENT)
    statement = BY_TERM if basis == RECIPIENTS else BY_MARK
    statement = statement.format(visible=visible_to(person).sql("step.run_id"))
    known = {one for (one,) in query(statement, values)}
    twins = defaultdict(list)
    for step in steps:
        if not (own := sought[step.id]):
            into.not_compared += 1
            continue
        # Of the things that a payment touches, its invoice is new each time.
        if own.isdisjoint(known) if basis == TOUCHES else not own <= known:
            into.new.add(step.id)
        if step.amount is not None:
            twins[own, step.amount, step.currency].append(step.id)
    into.alike.update(one for ids in twins.values() if len(ids) > 1 for one in ids)
