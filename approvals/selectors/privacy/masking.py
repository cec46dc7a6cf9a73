"""Hiding the values of sensitive arguments, wherever in their run they turn up.

Runs are masked as they are loaded, and rows as `visible_to` fetches them, so no page does it.
"""

import base64
import html
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar
from urllib.parse import quote, quote_plus
from uuid import UUID

from approvals import models
from approvals.catalog.actions import HIDDEN
from approvals.models.personal import Kind, columns_of
from approvals.models.sql import any_value, query
from approvals.saga.actors import SYSTEM, Ability, Actor
from approvals.saga.indexing.steps import Steps
from approvals.saga.state import MASKED, Escalation, Hold, Run, Step
from approvals.saga.steps import step_id
from approvals.saga.teams import TeamsRun, takes_part
from approvals.saga.values import Json
from approvals.saga.vocabulary import Role

State = TypeVar("State", Step, Escalation)

SENSITIVE_VALUES = f"""
    SELECT run_id, name, text FROM approvals_sensitivevalue WHERE id IN (
        SELECT min(id) FROM approvals_sensitivevalue
        UNION ALL
        SELECT id FROM approvals_sensitivevalue WHERE run_id = ANY({any_value("runs", "uuid[]")}))
"""
# The columns in which agents, people and providers write. States have the same names.
WRITTEN = frozenset(
    name
    for table, names in columns_of(Kind.CONTENT, Kind.REMARK, Kind.STEP_KEY, Kind.MESSAGE).items()
    for name in names
    if name != "actor" and table is not models.Observation
)
# Of the values inside a column, such as a hold, all is masked but these.
OUR_OWN = frozenset(
    {"kind", "rule", "run_id", "step", "other_team", "group", "hand_over_group", "team"}
)
# Pages link to steps by their keys, so these get a stand-in that still leads to the step.
STEP_KEYS = frozenset({"target", "replaces", "step_key"})
# How our messages name another run, whose own values may be in its title.
OTHER_RUNS_TITLE = re.compile(r"(?<=another run, “).+(?=”)|(?<=The run “).+(?=” holds)", re.S)
PROVIDERS_VALUE = re.compile(r"(?<=the provider now has ).+", re.S)


class Mask:
    """The sensitive names and values of one run."""

    def __init__(self, run_id: UUID, names: Collection[str], values: Iterable[str]) -> None:
        self._run_id, self._names = run_id, names
        spellings = {spelling for value in values for spelling in _spellings(value)}
        self._secrets = [(one.lower(), one) for one in sorted(spellings, key=len, reverse=True)]

    def hide(self, value: Json) -> Json:
        """Without the sensitive arguments: by name, and wherever their text turns up."""
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, Mapping):
            return {
                self._text(name): HIDDEN if name in self._names else self.hide(item)
                for name, item in value.items()
            }
        if isinstance(value, list | tuple):
            return type(value)(map(self.hide, value))
        if is_dataclass(value):
            return self._part(value)
        if type(value) in (int, float) and self._text(str(value)) == HIDDEN:
            return HIDDEN
        return value

    def state(self, state: State) -> State:
        return replace(state, **self.changes(vars(state), is_step=isinstance(state, Step)))

    def run(self, run: Run) -> Run:
        steps = Steps(Step)
        for step in map(self.state, run.steps.values()):
            if step.target and (step.target.startswith(MASKED) or step.key.startswith(MASKED)):
                # An undo or a completion is found by the key of its target.
                step = replace(step, aliases=(*step.aliases, f"{step.purpose}:{step.target}"))
            steps[step.key] = step
        escalations = list(map(self.state, run.escalations))
        return replace(run, **self.changes(vars(run)), steps=steps, escalations=escalations)

    def changes(self, fields: Mapping[str, Any], *, is_step: bool = False) -> dict[str, Any]:
        """The fields that masking alters."""
        masked: dict[str, Any] = {
            name: self.step_key(value)
            if name in STEP_KEYS or (is_step and name == "key")
            else self.hide(value)
            for name, value in fields.items()
            if value and name in WRITTEN
        }
        if (typed := masked.get("typed")) and typed.record and typed.record.saw is not None:
            # It may be anybody's record, with values that this run does not know to mask.
            masked["typed"] = replace(typed, record=replace(typed.record, saw=HIDDEN))
            if masked.get("result") == typed.record.saw:
                masked |= dict.fromkeys(masked.keys() & {"result", "done", "not_done"}, HIDDEN)
        for name in ("before", "expectation"):
            # The provider may have its own name for a sensitive argument, and an earlier value.
            if fields.get("sensitive") and (seen := masked.get(name)) and seen.saw is not None:
                masked[name] = replace(seen, saw=HIDDEN)
        if self._names and "memo" in masked:
            masked["memo"] = ""  # It may name what is inside a sensitive argument.
        return {name: value for name, value in masked.items() if value != fields[name]}

    def step_key(self, key: str) -> str:
        return key if self._text(key) == key else _stand_in(self._run_id, key)

    def _part(self, part: Any) -> Any:
        fields = {name: value for name, value in vars(part).items() if name not in OUR_OWN}
        if isinstance(part, Hold) and part.step:
            # Only its own run knows what the key of another run's step may hold.
            is_own = part.run_id == str(self._run_id)
            key = self.step_key(part.step) if is_own else _stand_in(UUID(part.run_id), part.step)
            part = replace(part, step=key)
        return replace(part, **{name: self.hide(value) for name, value in fields.items()})

    def _text(self, text: str) -> str:
        if "“" in text:
            text = OTHER_RUNS_TITLE.sub(HIDDEN, text)
        if self._names:
            text = PROVIDERS_VALUE.sub(HIDDEN, text)
        lowered = text.lower()
        found = [re.escape(secret) for sought, secret in self._secrets if sought in lowered]
        return re.sub("|".join(found), HIDDEN, text, flags=re.IGNORECASE) if found else text


class _NoMask(Mask):
    def _text(self, text: str) -> str:
        return text


def sees_sensitive(actor: Actor, run: TeamsRun | None = None) -> bool:
    """In that run, or else in all that they see. An auditor reads other teams as a viewer does."""
    if not actor.can(Ability.REMEDY):
        return actor.is_agent or actor == SYSTEM
    return Role.AUDITOR not in actor.roles or (run is not None and takes_part(actor, run))


def masks_of(run_ids: Collection[UUID]) -> dict[UUID, Mask]:
    """One query. There are none while no run at all has had a sensitive argument."""
    names: dict[UUID, set[str]] = defaultdict(set)
    values: dict[UUID, set[str]] = defaultdict(set)
    for run_id, name, text in query(SENSITIVE_VALUES, {"runs": list(run_ids)}) if run_ids else ():
        names[run_id].add(name)
        values[run_id] |= {text} - {""}
    return {one: Mask(one, names[one], values[one]) for one in run_ids} if names else {}


def mask_of(run_id: UUID) -> Mask:
    return masks_of([run_id]).get(run_id) or _NoMask(run_id, (), ())


def masks_for(actor: Actor, run_ids: Collection[UUID]) -> dict[UUID, Mask]:
    """A run that has none is shown as it is."""
    masks = {} if sees_sensitive(actor) else masks_of(run_ids)
    if masks and actor.can(Ability.REMEDY):
        runs = models.Run.objects.filter(id__in=masks).only("team", "guests")
        return {run.id: masks[run.id] for run in runs if not sees_sensitive(actor, run)}
    return masks


def runs_as_seen_by(actor: Actor, runs: Collection[Run]) -> list[Run]:
    masks = masks_for(actor, [run.id for run in runs])
    return [masks[run.id].run(run) if run.id in masks else run for run in runs]


def _stand_in(run_id: UUID, key: str) -> str:
    return f"{MASKED}{step_id(run_id, key).hex}"


def _spellings(value: str) -> set[str]:
    """As it is, and as it is put into a title, an address, markup, JSON, base64 and errors."""
    quoted = (json.dumps(value), json.dumps(value, ensure_ascii=False), repr(value), ascii(value))
    plain = {value, " ".join(value.split()), html.escape(value)}
    plain.add(base64.b64encode(value.encode()).decode())
    return plain | {quote(value, safe=""), quote_plus(value)} | {one[1:-1] for one in quoted}
