"""The MCP server: catalog actions, an upstream server's tools, and the controls."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from pydantic import ValidationError

from oversight_client._client import AsyncOversight, session_of
from oversight_client._errors import ApiError, Conflict, Misconfigured, OversightError, Unavailable
from oversight_client._models import ENDED, Action, Step
from oversight_client._performing import Outcome
from oversight_client._runs import ask
from oversight_client._session import Session
from oversight_client._signatures import explained
from oversight_client.mcp import _controls as controls
from oversight_client.mcp import _replies as replies
from oversight_client.mcp._calls import Call, OpenCalls
from oversight_client.mcp._config import Config
from oversight_client.mcp._connection import Unreachable
from oversight_client.mcp._follower import Follower
from oversight_client.mcp._offers import Offers
from oversight_client.mcp._upstream import Upstream, connected

RUN_META = "oversight/run"
UNSENT = ("waiting", "needs_approval", "ready")


@asynccontextmanager
async def serving(oversight: AsyncOversight, config: Config) -> AsyncIterator[Server[Any]]:
    async with AsyncExitStack() as stack:
        session, upstream = session_of(oversight), None
        if config.upstream:
            upstream = await stack.enter_async_context(connected(config.upstream))
        offers = Offers(session, config, upstream)
        if missing := sorted(set(config.actions or ()) - (await offers.read_catalog()).keys()):
            raise Misconfigured(f"actions: the catalog offers this agent no action {missing[0]}.")
        await offers.tools()
        follower = Follower(session, upstream)
        gateway = Gateway(session, config, upstream, offers, follower)
        stack.push_async_callback(follower.stop)
        stack.callback(asyncio.create_task(offers.announce_changes()).cancel)
        if config.upstream and any(tool.undo for tool in config.upstream.tools.values()):
            stack.callback(asyncio.create_task(follower.pick_up_undos()).cancel)
        yield Server(
            "oversight",
            instructions=controls.INSTRUCTIONS,
            on_list_tools=offers.list_tools,
            on_subscriptions_listen=offers.listen,
            on_call_tool=gateway.call_tool,
        )


class Gateway:
    def __init__(
        self,
        session: Session,
        config: Config,
        upstream: Upstream | None,
        offers: Offers,
        follower: Follower,
    ) -> None:
        self._api = session.awaiting
        self._config, self._upstream = config, upstream
        self._offers, self._follower = offers, follower
        self._own_run_key = _new_run_key()
        self._calls = OpenCalls(self._api)

    async def call_tool(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        # The configuration wins, so that a client cannot leave the run's budget behind.
        run_key = self._config.run or str((context.meta or {}).get(RUN_META) or "")
        try:
            return await self._answer(params.name, params.arguments or {}, run_key)
        except Unavailable as error:
            return replies.refusal(f"{error} Making the same call again is safe.", "unavailable")
        except Unreachable as error:
            return replies.refusal(f"{error} Nothing was sent.", "unavailable")
        except OversightError as error:
            return replies.refusal(str(error))

    async def _answer(self, name: str, args: dict[str, Any], run_key: str) -> types.CallToolResult:
        if name in controls.CONTROLS:
            try:
                control = controls.CONTROLS[name].model_validate(args)
            except ValidationError as error:
                return replies.refusal(explained(error))
            return await self._control(control, run_key)
        upstream, offers = self._upstream, self._offers
        if upstream and name not in offers.catalog:
            await upstream.glance()
            if name in upstream.tools and upstream.is_read_only(name):
                return await upstream.connection.call(name, args)
            if name in upstream.tools:
                request = await upstream.request(self._api, name, args)
                return await self._call(*request, run_key)
        if name not in offers.catalog and name not in await offers.read_catalog():
            return replies.refusal(f"There is no tool {name}.")
        return await self._call(*await offers.catalog[name].request(self._api, args), run_key)

    async def _control(self, control: controls.Control, run_key: str) -> types.CallToolResult:
        api, wait = self._api, self._config.wait
        if isinstance(control, controls.AboutStep):
            step = await api.get_step(*control.id.split("/"))
            if isinstance(control, controls.Undo):
                remedy = api.cancel if step.status in UNSENT else api.undo
                step = await remedy(step.run_id, step.key, control.note)
            elif isinstance(control, controls.Complete):
                step = await api.complete(step.run_id, step.key, control.note)
            outcome = await self._follower.wait_for(step, wait)
            self._calls.close(outcome.step)
            return self._about(outcome)
        run_id = await self._run_id(run_key or self._own_run_key, is_own=not run_key)
        if isinstance(control, controls.Escalate):
            question = await ask(api, run_id, control.reason, control.options, "", wait)
            return replies.about_question(question)
        assert isinstance(control, controls.Finish)
        await api.finish(run_id, control.stop)
        run = await api.get_run(run_id, wait=wait)
        if run.status in ENDED and run.key == self._own_run_key:
            self._own_run_key = _new_run_key()
        return replies.about_run(run)

    async def _call(
        self, action: Action, args: dict[str, Any], reason: str, run_key: str
    ) -> types.CallToolResult:
        call = await self._calls.open(run_key or self._own_run_key, action, args)

        async def add(run_id: str) -> Step:
            return await self._api.add_step(run_id, action.name, args, key=call.key, reason=reason)

        try:
            step = await self._submit(add, call, is_own_run=not run_key)
        except ApiError:
            self._calls.drop(call)
            raise
        if not step.pending and call.step:
            step = await self._api.get_step(step.run_id, step.key)
        elif step.pending:
            call.step = step
        outcome = await self._follower.wait_for(step, self._config.wait)
        if not outcome.step.pending and not self._calls.drop(call):
            # Two requests waited for one step, and the other has had its answer.
            outcome = Outcome(await add(step.run_id))
        return self._about(outcome)

    async def _submit(
        self, add: Callable[[str], Awaitable[Step]], call: Call, *, is_own_run: bool
    ) -> Step:
        run_key = call.run_key
        run_id = await self._run_id(run_key, is_own=is_own_run)
        try:
            return await add(run_id)
        except Conflict as conflict:
            # A quiet session's run completes by itself. One that a person ended stays ended.
            if not is_own_run or conflict.code != "run_closed":
                raise
            if (await self._api.get_run(run_id)).status != "completed":
                raise
        if self._own_run_key == run_key:
            self._own_run_key = _new_run_key()
        self._calls.move(call, self._own_run_key)
        return await add(await self._run_id(call.run_key, is_own=True))

    def _about(self, outcome: Outcome) -> types.CallToolResult:
        upstream = self._upstream
        if upstream and upstream.performer_for(outcome.step):
            return replies.about_step(outcome, is_upstream=True, obstacle=upstream.trouble)
        return replies.about_step(outcome, is_upstream=False)

    async def _run_id(self, key: str, *, is_own: bool) -> str:
        config = self._config
        run = await self._api.start_run(
            key,
            title=config.title if is_own else key,
            task=config.task,
            input=config.input,
        )
        self._follower.own_runs.add(run.id)
        return run.id


def _new_run_key() -> str:
    return f"mcp-{uuid.uuid4().hex}"
