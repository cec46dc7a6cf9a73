"""What a story can see and do apart from its agent: watch runs, and play the people."""

import asyncio
import time
from dataclasses import dataclass

from oversight.demo.people import Person, Reply
from oversight.demo.shop import Shop

LOOK_GAP_SECONDS = 0.2


class StoryFailed(Exception):
    """Something other than the story happened."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise StoryFailed(otherwise)


class Board:
    """All runs, fetched once for all the stories that are waiting to look."""

    def __init__(self, reader: Person) -> None:
        self._reader = reader
        self._runs: dict[str, Reply] = {}
        self._fetched_at = 0.0
        self._turn = asyncio.Lock()

    async def look(self) -> dict[str, Reply]:
        """By key, and never older than this call."""
        asked_at = time.monotonic()
        async with self._turn:
            if self._fetched_at <= asked_at:
                await asyncio.sleep(LOOK_GAP_SECONDS)
                started_at = time.monotonic()
                page = await self._reader.call("GET", "/runs?limit=200")
                self._runs = {run["key"]: run for run in page["items"]}
                self._fetched_at = started_at
            return self._runs


@dataclass
class Scene:
    """One story's view. `run` and `step` wait for a state of the story's run, or of run `key`."""

    key: str
    board: Board
    shop: Shop
    operator: Person
    support: Person
    manager: Person
    waiting_for: str = "Oversight to answer."  # for the report, should it never come

    async def run(self, status: str, *, key: str = "") -> Reply:
        key = key or self.key
        while True:
            run = (await self.board.look()).get(key)
            if run and run["status"] == status:
                return run
            self.waiting_for = f"run {key} to be {status}. {_describe(run)}"

    async def step(self, name: str, status: str, *, key: str = "", having: str = "key") -> Reply:
        """`having` names a field that must be filled in as well."""
        key = key or self.key
        while True:
            run = (await self.board.look()).get(key)
            for step in run["steps"] if run else ():
                if (step["key"], step["status"]) == (name, status) and step[having]:
                    return dict(step)
            self.waiting_for = f"step {name} of run {key} to be {status}. {_describe(run)}"

    async def escalation(self, kind: str) -> Reply:
        run = await self.run("escalated")
        found = {one["kind"]: one for one in run["escalations"] if one["open"]}
        require(kind in found, f"The run is escalated for {', '.join(found)}, not for {kind}.")
        return dict(found[kind])

    async def approve(self, name: str, note: str = "", *, key: str = "") -> None:
        await self.operator.approve(await self.step(name, "needs_approval", key=key), note)


def _describe(run: Reply | None) -> str:
    if run is None:
        return "It has not started."
    steps = (f"{step['key']} is {step['status']}. {step['detail']}" for step in run["steps"])
    return " ".join([f"It is {run['status']}:", *map(str.strip, steps)])
