"""The connection to the upstream server, which is renewed when it has died or expired."""

import asyncio
import os
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from oversight_client._errors import Misconfigured, NothingHappened
from oversight_client._reports import logger
from oversight_client.mcp._config import UpstreamConfig
from oversight_client.mcp._failures import first_of

MAX_PAGES = 1000
MAX_START_SECONDS = 120.0
MAX_SUBSCRIBE_SECONDS = 5.0


class Unreachable(NothingHappened):
    """The upstream server does not answer, and was sent no call."""


class Connection:
    """`on_change` is called when the server says that its tools have changed."""

    def __init__(self, config: UpstreamConfig, on_change: Callable[[], None]) -> None:
        self._config, self._on_change = config, on_change
        self._headers = _authorization(config)
        self._link: _Link | None = None
        self._links: set[_Link] = set()

    async def look(self, patience: float) -> list[types.Tool] | None:
        """The server's tools, or None if it is busy or will not say. Asking shows a dead link."""
        if link := self._link:
            try:
                async with link.in_use() as client, asyncio.timeout(patience):
                    return await _all_tools(client)
            except TimeoutError:
                return None
            except Exception as error:
                # A process that can refuse lives. A session may expire in any words.
                if self._config.command and type(error) is MCPError:
                    return None
        return await self._renew(link)

    async def call(self, name: str, args: dict[str, Any] | None) -> types.CallToolResult:
        link = self._link
        try:
            return await self._call(name, args)
        except SessionNotFoundError:
            # The one error by which the protocol says that a call was not looked at.
            await self._renew(link)
            return await self._call(name, args)

    async def close(self) -> None:
        await asyncio.gather(*(link.close() for link in self._links))

    async def _call(self, name: str, args: dict[str, Any] | None) -> types.CallToolResult:
        assert self._link
        async with self._link.in_use() as client:
            return await client.call_tool(name, args)

    async def _renew(self, stale: "_Link | None") -> list[types.Tool]:
        if self._link is stale:
            if stale:
                logger.warning("Connecting to the upstream server again.")
                stale.retire()
            self._link = _Link(self._config, self._headers, self._on_change)
            self._links = {self._link, *(one for one in self._links if not one.task.done())}
        assert self._link
        try:
            async with asyncio.timeout(MAX_START_SECONDS), self._link.in_use() as client:
                return await _all_tools(client)
        except Exception as error:
            what = "at that url" if self._config.url else self._config.command[0]
            why = str(first_of(error)) or type(first_of(error)).__name__
            raise Unreachable(f"The upstream server {what} does not answer: {why}") from error


class _Link:
    """One process or session. It has a task of its own, since the SDK ends it where it began."""

    def __init__(
        self, config: UpstreamConfig, headers: dict[str, str], on_change: Callable[[], None]
    ) -> None:
        self._on_change = on_change
        self._client: Client | None = None
        self._failure: BaseException = ConnectionClosedError(types.CONNECTION_CLOSED, "It ended.")
        self._started, self._finished = asyncio.Event(), asyncio.Event()
        self._users, self._is_retired = 0, False
        self.task = asyncio.create_task(self._hold(config, headers))

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[Client]:
        self._users += 1
        try:
            await self._started.wait()
            if self._client is None:
                raise Unreachable(str(self._failure))
            yield self._client
        finally:
            self._users -= 1
            if self._is_retired:
                self.retire()

    def retire(self) -> None:
        """Calls that are under way may still get their answers."""
        self._is_retired = True
        if not self._users:
            self._finished.set()

    async def close(self) -> None:
        self._finished.set()
        if not self._started.is_set():
            self.task.cancel()
        await asyncio.wait([self.task])

    async def _hold(self, config: UpstreamConfig, headers: dict[str, str]) -> None:
        try:
            async with AsyncExitStack() as stack:
                # A result that breaks the tool's own output schema is still the word on its effect.
                client = Client(
                    await _transport(config, headers, stack),
                    validate_tool_results=False,
                    cache=None,
                    message_handler=self._hear,
                )
                async with asyncio.timeout(MAX_START_SECONDS):
                    self._client = await stack.enter_async_context(client)
                # Newer servers tell only those who ask. Otherwise the next call finds a change.
                with suppress(Exception):
                    async with asyncio.timeout(MAX_SUBSCRIBE_SECONDS):
                        listening = client.listen(tools_list_changed=True)
                        changes = await stack.enter_async_context(listening)
                    stack.callback(asyncio.create_task(self._listen(changes)).cancel)
                self._started.set()
                await self._finished.wait()
        except Exception as error:
            self._failure = first_of(error)
        finally:
            self._client = None
            self._started.set()

    async def _hear(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self._on_change()

    async def _listen(self, changes: AsyncIterable[object]) -> None:
        with suppress(Exception):
            async for _ in changes:
                self._on_change()


async def _transport(config: UpstreamConfig, headers: dict[str, str], stack: AsyncExitStack) -> Any:
    if config.url:
        http = httpx2.AsyncClient(headers=headers, timeout=httpx2.Timeout(30, read=None))
        await stack.enter_async_context(http)
        return streamable_http_client(config.url, http_client=http, keep_open_on_network_error=True)
    # Without our key, the upstream server cannot claim or report steps itself.
    env = {k: v for k, v in os.environ.items() if not k.startswith("OVERSIGHT_")}
    program, *arguments = config.command
    return StdioServerParameters(command=program, args=arguments, env=env | config.env)


def _authorization(config: UpstreamConfig) -> dict[str, str]:
    if not config.token_env:
        return {}
    if not (token := os.environ.get(config.token_env)):
        raise Misconfigured(f"upstream.token_env names {config.token_env}, which is not set.")
    return {"Authorization": f"Bearer {token}"}


async def _all_tools(client: Client) -> list[types.Tool]:
    """Only a missing cursor ends the list: a page may be empty, and so may a cursor."""
    tools: list[types.Tool] = []
    cursor = None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if (cursor := page.next_cursor) is None:
            return tools
    raise ValueError(f"its list of tools has not ended after {MAX_PAGES} pages")
