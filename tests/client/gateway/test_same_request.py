"""Which calls are one call, and what the upstream server is given."""

import asyncio

from oversight_client import Unavailable
from oversight_client._api import Api
from tests.catalog.test_foreign_schemas import BLOCK, NUMBER, PAGE, PAYMENT, TEXT, ref
from tests.client.test_mcp import call, in_a_loop
from tests.support.processes import wait_for

CARD = {"type": "object", "properties": {"id": TEXT, "locked": {"type": "boolean"}}}


async def settled(client, told):
    while told["pending"]:
        told = await call(client, "oversight_status", id=told["id"])
    return told


@in_a_loop
async def test_a_call_runs_again_once_something_came_between_and_a_replay_says_so(
    server, agent, gateway, remote, reviewer, order
):
    reviewer.approve()
    remote.offer(routine_mcp_lock=CARD)
    async with gateway(remote) as client:
        told = [
            await call(client, "routine_mcp_lock", id=order, locked=locked)
            for locked in (True, False, True, True)
        ]
    assert [args["locked"] for _, args in remote.calls] == [True, False, True]
    assert [one.get("replayed", False) for one in told] == [False, False, False, True]
    assert told[3]["message"] != told[2]["message"]
    assert [hold["kind"] for hold in server.steps(agent)[2]["holds"]] == ["duplicate"]


@in_a_loop
async def test_a_configured_identity_replays_unless_the_tool_updates(gateway, remote, order):
    remote.offer(routine_mcp_lock=CARD, routine_mcp_set=CARD)
    tools = {"routine_mcp_lock": {"identity": ["id"]}}
    tools["routine_mcp_set"] = {"identity": ["id"], "repeat": "update"}
    async with gateway(remote, tools=tools) as client:
        told = [
            await call(client, name, id=order, locked=locked)
            for locked in (True, False, True)
            for name in tools
        ]
    assert [one["status"] for one in told[::2]] == ["succeeded", "refused", "succeeded"]
    assert told[4]["replayed"]
    assert [(name.removeprefix("routine_mcp_"), args["locked"]) for name, args in remote.calls] == [
        ("lock", True),
        ("set", True),
        ("set", False),
        ("set", True),
    ]


@in_a_loop
async def test_repeating_a_pending_call_picks_it_up_until_the_client_has_moved_on(
    server, agent, gateway, remote, order
):
    def approve_in_turn():
        for step in server.steps(agent):
            if step["status"] == "needs_approval":
                run, key = server.on(step["run_id"]), step["key"]
                run.approve(key)
                wait_for(lambda run=run, key=key: run.step(key)["status"] == "succeeded")

    remote.offer(lock=CARD)
    async with gateway(remote, wait=0) as client:
        asked = [await call(client, "lock", id=order, locked=one) for one in (True, False, True)]
        assert asked[0]["id"] == asked[2]["id"]
        await asyncio.to_thread(approve_in_turn)
        told = await call(client, "lock", id=order, locked=True)
        assert (told["id"], told.get("replayed", False)) == (asked[0]["id"], False)
        assert told["message"] == server.steps(agent)[0]["message"]

        await call(client, "lock", id=order, locked=True)
        await asyncio.to_thread(approve_in_turn)
        assert (await call(client, "lock", id=order, locked=False))["id"] != asked[1]["id"]
        await asyncio.to_thread(approve_in_turn)
    assert [args["locked"] for _, args in remote.calls] == [True, False, True, False]


@in_a_loop
async def test_a_call_keeps_its_key_when_oversights_reply_is_lost(
    gateway, remote, order, monkeypatch
):
    add_call, keys = Api.add_call, []

    async def losing_the_first(*args):
        step = await add_call(*args)
        keys.append(args[-1])
        if len(keys) == 1:
            raise Unavailable("No answer.")
        return step

    monkeypatch.setattr(Api, "add_call", losing_the_first)
    remote.offer(routine_mcp_lock=CARD)
    async with gateway(remote) as client:
        told = [await call(client, "routine_mcp_lock", id=order) for _ in range(3)]
    assert [(one["status"], one.get("replayed", False)) for one in told] == [
        ("unavailable", False),
        ("succeeded", False),
        ("succeeded", True),
    ]
    assert (keys[0] == keys[1] != keys[2], len(remote.calls)) == (True, 1)


@in_a_loop
async def test_of_two_equal_calls_at_once_one_is_told_that_it_is_a_replay(gateway, remote, order):
    remote.offer(routine_mcp_lock=CARD)
    async with gateway(remote) as client:
        told = await asyncio.gather(*(call(client, "routine_mcp_lock", id=order) for _ in range(2)))
    assert sorted(one.get("replayed", False) for one in told) == [False, True]
    assert len(remote.calls) == 1


@in_a_loop
async def test_the_upstream_server_gets_exactly_what_was_given(gateway, remote, reviewer, order):
    fields = {
        "id": TEXT,
        "owner": {"type": ["string", "null"], "default": "nobody"},
        "due": {},
        "style": {"properties": {"bold": {"default": True}}},
        "at": {"items": [TEXT, NUMBER]},
        "page": ref("block"),
    }
    either = {"a": {"default": 1}, "b": {"default": 2}}
    remote.offer(
        routine_mcp_edit={"type": "object", "properties": fields, "$defs": {"block": BLOCK}},
        routine_mcp_send=PAYMENT | {"type": "object"},
        routine_mcp_env={"type": "object", "additionalProperties": TEXT},
        routine_mcp_pick={"type": "object", "properties": either, "maxProperties": 1},
    )
    calls = [
        ("routine_mcp_edit", {"id": order, "owner": None}),
        ("routine_mcp_edit", {"id": order, "due": None}),
        ("routine_mcp_edit", {"id": order, "style": {}, "at": ["a", 1], "page": PAGE}),
        ("routine_mcp_edit", {"due": 1.0, "id": order, "more": [{"z": 1, "a": 2}]}),
        ("routine_mcp_send", {"by": "card", "card": order}),
        ("routine_mcp_send", {"by": "bank", "iban": order}),
        ("routine_mcp_env", {"HOME": order}),
        ("routine_mcp_env", {"PATH": order}),
        ("routine_mcp_pick", {"a": order}),
    ]
    reviewer.approve()
    async with gateway(remote) as client:
        for name, args in calls:
            assert (await call(client, name, **args))["status"] == "succeeded"
    assert repr(remote.calls) == repr(calls)


@in_a_loop
async def test_a_later_gateway_adds_only_what_a_reviewer_changed(gateway, remote, person, order):
    fields = {"id": TEXT, "due": {}, "limit": NUMBER, "notify": {"default": True}}
    remote.offer(edit={"type": "object", "properties": fields})
    tools = {"edit": {"identity": ["id"]}}
    async with gateway(remote, wait=0, tools=tools) as client:
        asked = await call(client, "edit", id=order, due=None, limit=9)
    person.approve(edit={"limit": 5})
    person.review()
    async with gateway(remote, tools=tools) as client:
        await settled(client, asked)
    assert remote.calls == [("edit", {"id": order, "due": None, "limit": 5})]
