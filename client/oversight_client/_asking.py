"""Asking for a call: under which key, in which run, and whether it was asked for already."""

import threading
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from oversight_client import _keys as keys
from oversight_client._api import Api
from oversight_client._calls import Call, memo_of
from oversight_client._errors import Conflict, Misconfigured, Unavailable
from oversight_client._models import ENDED, Action, Step
from oversight_client._reports import logger

MAX_LONE_RUNS_PER_INTENT = 100
MAX_CALLS_REMEMBERED = 10_000
ALONE = ""


@dataclass(frozen=True)
class Asked:
    """Once the caller has been told how the step stands, pass this to `Asking.told`."""

    step: Step
    slot: tuple[str, str]
    key: str


class Asking:
    """Remembers the calls that were left without an answer, since their callers come back."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By run and `exact_key`: the key that was used, and the step's address if it is known.
        self._left: OrderedDict[tuple[str, str], tuple[str, tuple[str, str] | None]] = OrderedDict()
        self._newest: OrderedDict[str, datetime] = OrderedDict()
        # By run and identity, the `exact_key`s of two updates: the newest request, the last call.
        self._updates: OrderedDict[tuple[str, str], tuple[str, str]] = OrderedDict()

    async def ask(
        self,
        api: Api,
        action: Action,
        call: Call,
        run_id: str = ALONE,
        *,
        title: str = "",
        inherited: Collection[str] = (),
    ) -> Asked:
        """The step is `replayed` only if this is not the caller picking up its own call.

        `inherited` are the keys of the run's steps that an earlier process left pending.
        """
        slot = (run_id, keys.exact_key(action, call.chosen))
        kept = self._left.get(slot, ("",))[0]
        if action.keyed_per_call and call.id:
            kept = kept if kept == keys.call_key(slot[1], call.id) else ""
        elif action.keyed_per_call and not kept:
            kept = await _left_by_another_process(api, slot, inherited)

        key = kept or keys.call_key(slot[1], call.id)
        step = await self._add(api, action, call, slot, key, title)
        thing = (run_id, keys.lone_run_key(action, keys.meaning(action, call.chosen)))
        if kept and (self._is_overtaken(run_id, step) or self._insists(thing, slot[1], step)):
            kept, key = "", keys.call_key(slot[1], call.id)
            step = await self._add(api, action, call, slot, key, title)
        if action.repeat == "update" and not call.id:
            self._note_update(thing, slot[1], step, is_picked_up=bool(kept))
        self.saw(run_id, step)

        is_own = kept or (step.pending and step.key in inherited)
        if step.replayed and (is_own or (call.id and memo_of(step).get("call") == call.mark)):
            step = await api.get_step(step.run_id, step.key)
        return Asked(step, slot, key)

    def told(self, asked: Asked, step: Step) -> None:
        if step.pending or step.status == "unknown":
            self._keep(self._left, asked.slot, (asked.key, (step.run_id, step.key)))
        else:
            with self._lock:
                self._left.pop(asked.slot, None)

    def answered(self, step: Step) -> None:
        """For a caller who heard the outcome in another way: its next such call is a new one."""
        if not step.pending and step.status != "unknown":
            with self._lock:
                for slot, (_, address) in list(self._left.items()):
                    if address == (step.run_id, step.key):
                        del self._left[slot]

    def saw(self, run_id: str, step: Step) -> None:
        if at := step.created_at:
            self._keep(self._newest, run_id, max(at, self._newest.get(run_id, at)))

    def _is_overtaken(self, run_id: str, step: Step) -> bool:
        """A caller who asked for something else after the step had ended is not waiting for it."""
        newest = self._newest.get(run_id)
        return bool(not step.pending and step.settled_at and newest and newest > step.settled_at)

    def _insists(self, thing: tuple[str, str], exact: str, step: Step) -> bool:
        """After A, B, A, the first A does not answer for the caller's last word."""
        newest, last = self._updates.get(thing, (exact, exact))
        return step.status == "succeeded" and last == exact != newest

    def _note_update(
        self, thing: tuple[str, str], exact: str, step: Step, *, is_picked_up: bool
    ) -> None:
        newest = self._updates.get(thing, (exact,))[0] if is_picked_up else exact
        self._keep(self._updates, thing, (newest, exact))
        if newest != exact and step.pending and not step.claimable:
            logger.warning(
                "“%s” was asked for already, and another update of it since, which will come "
                "last. To end in this state, call it again once both have ended.",
                step.title,
            )

    def _keep(self, memory: OrderedDict[Any, Any], name: Any, value: Any) -> None:
        with self._lock:
            memory[name] = value
            memory.move_to_end(name)
            if len(memory) > MAX_CALLS_REMEMBERED:
                memory.popitem(last=False)

    async def _add(
        self, api: Api, action: Action, call: Call, slot: tuple[str, str], key: str, title: str
    ) -> Step:
        own_key = key if action.keyed_per_call else ""
        try:
            if slot[0] == ALONE:
                return await _add_alone(api, action, call, own_key, title)
            return await api.add_call(slot[0], action, call, own_key)
        except Unavailable:
            self._keep(self._left, slot, (key, None))
            raise


async def _left_by_another_process(
    api: Api, slot: tuple[str, str], inherited: Collection[str]
) -> str:
    run_id, stem = slot
    if run_id == ALONE and (run := await api.latest_run(f"{stem}-")):
        inherited = [step.key for step in run.steps if step.pending or step.status == "unknown"]
    return min((key for key in inherited if key.startswith(f"{stem}-")), default="")


async def _add_alone(api: Api, action: Action, call: Call, key: str, title: str) -> Step:
    """The run is told at once that it is finished, so it ends whoever performs the step."""
    first_key = key or await _lone_run_key(api, action, call)
    if call.flaw and not await api.latest_run(first_key):
        raise Misconfigured(call.flaw)
    for number in range(1, MAX_LONE_RUNS_PER_INTENT + 1):
        run_key = first_key if number == 1 else f"{first_key}:{number}"
        run = await api.start_run(run_key, title=title, on_failure="compensate")
        try:
            step = await api.add_call(run.id, action, call, key)
        except Conflict as conflict:
            # That run has ended, and this request differs from its own.
            if conflict.code == "run_closed":
                continue
            raise
        if step.run_status not in ENDED:
            await api.finish(run.id)
        return step
    why = f"{action.name} was asked for in too many forms. Call it inside a run."
    raise Conflict(409, "run_closed", why)


async def _lone_run_key(api: Api, action: Action, call: Call) -> str:
    by_meaning = keys.lone_run_key(action, keys.meaning(action, call.chosen))
    by_spelling = keys.lone_run_key(action, call.in_full or call.args)  # as version 1 made it
    run = await api.latest_run(by_spelling) if by_spelling != by_meaning else None
    # A spelling that was refused left an empty run, and may have been corrected since.
    was_used = run and (run.steps or run.key != by_spelling)
    return by_spelling if was_used else by_meaning
