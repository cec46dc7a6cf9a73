"""One session of the official SDK, for one call of one tool."""

import asyncio
import logging
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError, SessionNotFoundError, types
from mcp.client.streamable_http import streamable_http_client

from approvals.connectors.api import Deadline, Json, JsonObject, NoReply, NotSent, ReplyLost
from approvals.connectors.mcp.guard import Guard, cause_of
from approvals.connectors.mcp.results import ToolError, data_of
from approvals.connectors.mcp.spec import McpConnection

MAX_LISTING_PAGES = 100
US = types.Implementation(name="Oversight", version="2.0.0")
# The SDK gives these codes to a reply that is lost or broken, so they are never a tool's word.
NOT_THE_TOOLS = {
    types.CONNECTION_CLOSED,
    types.REQUEST_TIMEOUT,
    types.PARSE_ERROR,
    types.INVALID_REQUEST,
    types.INTERNAL_ERROR,
}

# The SDK logs what it cannot parse, and a server may echo a credential there.
for _name in ("client", "mcp.client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def call_tool(
    tool: str,
    arguments: JsonObject,
    settings: McpConnection,
    headers: dict[str, str],
    deadline: Deadline,
) -> Json:
    """The result's data. Raises `NotSent` only if the server cannot have seen the call."""
    guard = Guard(settings, deadline)
    named = {name.encode(): value.encode(errors="replace") for name, value in headers.items()}
    results: list[Any] = []

    async def converse() -> None:
        with anyio.fail_after(deadline.remaining_s()):
            http = httpx2.AsyncClient(transport=guard, headers=named, timeout=None)
            transport = streamable_http_client(settings.url, http_client=http)
            client = Client(transport, client_info=US, validate_tool_results=False, cache=None)
            async with http, client:
                await _require_listed(client, tool)
                # Not the client's own `call_tool`, which sends again when it sees fit.
                results.append(
                    await client.session.call_tool(tool, dict(arguments), allow_input_required=True)
                )

    # Not `asyncio.run`, which would wait for a resolver that hangs.
    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(converse())
    except Exception as error:
        if not results:  # A session that cannot be ended takes nothing from a result.
            raise _meaning_of(_first_of(error), guard) from None
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()
    if not isinstance(results[0], types.CallToolResult):
        raise ReplyLost("The tool asked for more input, which Oversight does not give")
    return data_of(results[0].model_dump(by_alias=True))


async def _require_listed(client: Client, tool: str) -> None:
    """The error for an unknown tool is like any other, and would leave the step in doubt.

    The listing also tells the SDK which arguments the server wants repeated in headers.
    """
    cursor = None
    for _ in range(MAX_LISTING_PAGES):
        page = await client.list_tools(cursor=cursor)
        if any(one.name == tool for one in page.tools):
            return
        if (cursor := page.next_cursor) is None:
            break
    raise NotSent(f"Not sent: the server lists no tool {tool}")


def _meaning_of(error: BaseException, guard: Guard) -> NoReply:
    if isinstance(error, NotSent):
        return error
    if guard.failure:
        return guard.failure
    if isinstance(error, SessionNotFoundError):
        return NotSent("Not sent: the server had forgotten its session")
    if isinstance(error, TimeoutError):
        return guard.failed("timed out")
    if isinstance(error, httpx2.TransportError):  # in the middle of a reply
        return guard.failed(cause_of(error))
    if not isinstance(error, MCPError) or error.code == types.PARSE_ERROR:
        # Their text quotes a piece of the reply, which may be half of a secret.
        return guard.failed("the server's answer is not MCP")
    if guard.status_code in (200, 400) and error.code not in NOT_THE_TOOLS:
        return ToolError(error.message)
    return guard.failed(error.message)


def _first_of(error: BaseException) -> BaseException:
    return _first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
