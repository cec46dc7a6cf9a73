"""Plays the stories side by side against a running demo."""

import asyncio
import logging
import math
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import httpx

from oversight.demo import cast
from oversight.demo.client import AsyncOversight, Conflict, OversightError, Rejected
from oversight.demo.people import Person, Refused, connect
from oversight.demo.scene import Board, Scene, StoryFailed
from oversight.demo.site import Demo
from oversight.demo.stories import STORIES, Story

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Generous, because only a story that is failing ever uses it up.
PATIENCE_SECONDS = 120
STOP_POLL_SECONDS = 0.1


class Player:
    def __init__(self, demo: Demo, http: httpx.AsyncClient) -> None:
        self.http = http
        self.failures: dict[Story, str] = {}
        self.scripts: dict[Story, asyncio.Task[None]] = {}
        self._demo = demo
        operator, support, manager = (
            Person(http, demo.memory.keys[person.name])
            for person in (cast.OPERATOR, cast.SUPPORT, cast.MANAGER)
        )
        board = Board(support)
        self.scenes = {
            story: Scene(story.key, board, demo.shop, operator, support, manager)
            for story in STORIES
        }

    async def play_openings(self) -> None:
        async def opening(story: Story, scene: Scene) -> None:
            for order in story.orders:
                order.enter(scene.shop)
            await story.prepare(scene)
            self._start_script(story)
            await story.opening(scene)

        await self._play(opening)

    async def play_endings(self) -> None:
        async def ending(story: Story, scene: Scene) -> None:
            await story.ending(scene)
            scene.waiting_for = "its agent to finish."
            await self.scripts[story]

        await self._play(ending)

    def resume_scripts(self) -> None:
        for story in STORIES:
            # A story that is newer than this demo has no opening here to go on from.
            if story.key in self._demo.memory.scripts_open:
                self._start_script(story)

    async def _play(self, part: Callable[[Story, Scene], Awaitable[None]]) -> None:
        async def play(story: Story, scene: Scene) -> None:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await part(story, scene)
            except TimeoutError:
                self.failures.setdefault(story, f"It waited in vain for {scene.waiting_for}")
            except (StoryFailed, Refused) as error:
                self.failures.setdefault(story, str(error))

        sound = (story for story in STORIES if story not in self.failures)
        await asyncio.gather(*(play(story, self.scenes[story]) for story in sound))

    def _start_script(self, story: Story) -> None:
        self.scripts[story] = asyncio.create_task(self._script(story))

    async def _script(self, story: Story) -> None:
        memory = self._demo.memory
        key = memory.keys[story.agent]
        if story.key not in memory.scripts_open:
            memory.scripts_open.append(story.key)
        try:
            # A visitor may take any time to decide.
            async with AsyncOversight(
                self._demo.url, key, wait=math.inf, observe=story.observes
            ) as oversight:
                await story.work(oversight, self._demo.shop)
        except OversightError as error:
            self.failures.setdefault(story, f"Its agent gave up. {error}")
            # These only mean that a visitor has ended the run under the agent.
            if not isinstance(error, Conflict | Rejected):
                logger.warning("The agent of run %s gave up. %s", story.key, error)
                return
        memory.scripts_open.remove(story.key)
        self._demo.folder.remember(memory)


@asynccontextmanager
async def player_for(demo: Demo) -> AsyncIterator[Player]:
    async with connect(demo.url) as http:
        player = Player(demo, http)
        try:
            yield player
        finally:
            for script in player.scripts.values():
                script.cancel()
            await asyncio.gather(*player.scripts.values(), return_exceptions=True)


def run_until(stop: threading.Event, work: Coroutine[Any, Any, T]) -> T | None:
    """None if `stop` was set first."""

    async def race() -> T | None:
        task = asyncio.create_task(work)
        while not task.done():
            await asyncio.wait([task], timeout=STOP_POLL_SECONDS)
            if stop.is_set():
                task.cancel()
        return None if task.cancelled() else task.result()

    return asyncio.run(race())
