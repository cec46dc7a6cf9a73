"""The released gateway makes calls, and today's takes over its configuration and its run."""

import os
import sys

from tests.client.same_request import test_upgrade
from tests.client.test_mcp import call, in_a_loop

released = test_upgrade.released  # which unpacks version 1 into `tmp_path`
FIELDS = {"id": {"type": "string"}, "base": {"default": None}, "force": {"default": False}}


@in_a_loop
async def test_a_call_of_version_1_is_not_made_again(
    server, agent, released, gateway, remote, order, tmp_path
):
    from mcp import Client, StdioServerParameters

    names = ["routine_mcp_refund", "routine_mcp_branch"]
    remote.offer(**{name: {"type": "object", "properties": FIELDS} for name in names})
    (config := tmp_path / "mcp.toml").write_text(
        f'run = "ticket"\n[upstream]\nurl = "{remote.url}"\ntools.{names[0]}.identity = ["id"]'
    )
    old = StdioServerParameters(
        command=sys.executable,
        args=["-m", "oversight_client.mcp", "--config", str(config)],
        env={**os.environ, "PYTHONPATH": str(tmp_path / "client")},
    )
    async with Client(old) as client:
        made = [(await call(client, name, id=order))["id"] for name in names]
    assert remote.calls == [(name, {"id": order, "base": None, "force": False}) for name in names]

    tools = {names[0]: {"identity": ["id"]}}
    async with gateway(remote, run="ticket", wait=0, tools=tools) as client:
        told = [await call(client, name, id=order) for name in names]
    assert [(one["id"], one.get("replayed")) for one in told] == [(one, True) for one in made]

    async with gateway(remote, wait=0, tools=tools) as client:
        await call(client, names[1], id=order)
    assert [hold["kind"] for hold in server.steps(agent)[-1]["holds"]] == ["duplicate"]
    assert len(remote.calls) == 2
