"""`oversight-mcp --observe` is the upstream server, as far as a client can tell."""

import asyncio
import os
import socket
import sys

import pytest
from mcp import Client, MCPError, StdioServerParameters

from oversight_client import AsyncOversight
from oversight_client.mcp._config import Config
from oversight_client.mcp._observing import observing
from tests.client.test_observing import observed

OPEN = {"type": "object", "properties": {"name": {"type": "string", "default": "main"}}}


async def session(server, name):
    async with Client(server) as client:
        heard = [(await client.list_tools()).tools]
        calls = [{"name": name}, {"name": name}, {"name": f"{name}-b"}, {"name": name}]
        calls += [{"error": f"No {name}"}, {"code": -32602, "error": f"Bad {name}"}]
        for args in calls:
            try:
                result = await client.call_tool("checkout", args)
                heard.append((result.content, result.is_error, result.structured_content))
            except MCPError as error:
                heard.append((error.code, error.message))
        return heard


def test_the_command_changes_nothing_while_oversight_hangs(remote, tmp_path, order):
    remote.offer(checkout=OPEN)
    direct, calls = asyncio.run(session(remote.url, order)), remote.calls
    (config := tmp_path / "gateway.toml").write_text(f'[upstream]\nurl = "{remote.url}"')
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        command = StdioServerParameters(
            command=sys.executable,
            args=["-m", "oversight_client.mcp", "--observe", "--config", str(config)],
            env={**os.environ, "OVERSIGHT_URL": url, "OVERSIGHT_KEY": "key"},
        )
        assert asyncio.run(session(command, order)) == direct
    assert remote.calls == calls * 2


def test_calls_are_reported_and_named_actions_stay_gated(server, agent, remote, order):
    remote.offer(checkout=OPEN)
    upstream = {"url": remote.url, "safe_errors": ["^Bad "]}
    config = Config(wait=0, actions=["charge_card"], upstream=upstream)

    async def play():
        async with observing(AsyncOversight(observe=True), config) as gateway:
            await session(gateway, order)
            async with Client(gateway) as client:
                args = {"order_id": order, "amount": 8400, "currency": "USD"}
                return await client.call_tool("charge_card", args)

    assert asyncio.run(play()).structured_content["pending"]
    assert [step["action"] for step in server.steps(agent)] == ["charge_card"]
    calls = observed(server, agent, 6)
    assert [one["verdict"] for one in calls[:4]] == ["asked", "replayed", "asked", "asked"]
    assert "duplicate" in calls[3]["holds"]
    assert [one["outcome"] for one in calls[4:]] == ["unknown", "failed"]


def test_a_dead_process_is_started_again_and_a_new_tool_is_reported(server, agent, local):
    local.offer(checkout=OPEN)
    config = Config(upstream={"command": local.command})

    async def play():
        async with (
            observing(AsyncOversight(observe=True), config) as gateway,
            Client(gateway) as client,
        ):
            with pytest.raises(MCPError):
                await client.call_tool("checkout", {"die": True})
            await client.call_tool("checkout", {"name": "main"})
            local.offer(checkout=OPEN, merge=OPEN)
            await client.call_tool("merge", {"name": "main"})

    asyncio.run(play())
    assert [(one["action"], one["outcome"]) for one in observed(server, agent, 3)] == [
        ("checkout", "unknown"),
        ("checkout", "succeeded"),
        ("merge", "succeeded"),
    ]
