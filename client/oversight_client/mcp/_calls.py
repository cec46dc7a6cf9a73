"""MCP gives a call no name that lasts, so the same words ask again until they have an answer."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from oversight_client import _keys as keys
from oversight_client._api import Api
from oversight_client._models import Action, Step

MAX_OPEN_CALLS = 10_000


@dataclass(eq=False)
class Call:
    run_key: str
    words: str
    key: str
    step: Step | None = None  # once it has been seen pending


class OpenCalls:
    """The calls whose outcome the client has not been told."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._calls: dict[tuple[str, str], Call] = {}

    async def open(self, run_key: str, action: Action, args: Mapping[str, Any]) -> Call:
        """The call that this request picks up, or a new one."""
        words = keys.step_key(action, args)
        earlier = self._calls.get((run_key, words))
        if earlier and earlier.step and await self._was_left_behind(earlier.step):
            self.drop(earlier)
        if len(self._calls) > MAX_OPEN_CALLS:
            self.drop(next(iter(self._calls.values())))
        is_once = getattr(action, "repeat", "replay") == "replay"
        key = words if is_once else f"{keys.safe_name(action.name)}-{uuid.uuid4().hex[:16]}"
        return self._calls.setdefault((run_key, words), Call(run_key, words, key))

    def move(self, call: Call, run_key: str) -> None:
        self.drop(call)
        call.run_key = run_key
        self._calls[run_key, call.words] = call

    def drop(self, call: Call) -> bool:
        """Whether it was still open."""
        if is_open := self._calls.get((call.run_key, call.words)) is call:
            del self._calls[call.run_key, call.words]
        return is_open

    def close(self, step: Step) -> None:
        """The client is being told about this step."""
        for call in [] if step.pending else list(self._calls.values()):
            if call.step and (call.step.run_id, call.step.key) == (step.run_id, step.key):
                self.drop(call)

    async def _was_left_behind(self, step: Step) -> bool:
        """Whether the client went on to other calls after this one had ended."""
        ended = (await self._api.get_step(step.run_id, step.key)).settled_at
        if ended is None:
            return False
        others = (await self._api.get_run(step.run_id)).steps
        return any(other.created_at and other.created_at > ended for other in others)
