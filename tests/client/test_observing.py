"""With `observe=True` a call is what it would be without Oversight, and is reported afterwards."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from importlib import import_module
from uuid import UUID, uuid4

import pytest
from pydantic import BaseModel, Field

from oversight_client import AsyncOversight, Oversight, Pending, current_step
from oversight_client._observing import reporting
from tests.client import agents
from tests.client.proxy import Proxy
from tests.client.snippets import run_snippets
from tests.support.processes import wait_for


class Changes(BaseModel):
    city: str = "Paris"
    floor: int | None = None


def observed(server, agent, count):
    def all_of_them():
        items = server.operator.get("/observations", agent=agent.name)["items"][::-1]
        return len(items) == count and items

    return wait_for(all_of_them)


@pytest.fixture(params=["hangs", "is down", "is not set"])
def no_server(request, monkeypatch):
    monkeypatch.setattr(reporting, "LAST_TRY_SECONDS", 0.01)
    monkeypatch.delenv("OVERSIGHT_URL", raising=False)
    with socket.socket() as place:
        place.bind(("127.0.0.1", 0))
        if request.param == "hangs":
            place.listen()
        url = f"http://127.0.0.1:{place.getsockname()[1]}"
        yield {"url": None if request.param == "is not set" else url, "key": "key", "timeout": 600}


def test_calls_are_untouched_whatever_the_server_does(no_server):
    error, keys = KeyError("no such order"), set()
    with Oversight(observe=True, **no_server) as client, client.run("ticket") as run:

        @client.gate(identity=["order"])
        def amend(order: str, lines: list[int]) -> object:
            keys.add(current_step().idempotency_key)
            if order == "gone":
                raise error
            return lines

        for given in ([1], [1], (line for line in (1, 2)), object(), "not a list"):
            assert amend("a", given) is given
        assert list(amend("a", iter([1, 2]))) == [1, 2]
        with pytest.raises(KeyError) as raised:
            amend("gone", [])
        with pytest.raises(TypeError, match="missing 1 required"):
            amend("a")
        assert run.step("amend", {"order": "a", "lines": [3]}).result == [3]
        assert (raised.value, len(keys), run.finish().id) == (error, 8, "")

    async def awaited():
        async with AsyncOversight(observe=True, **no_server) as client, client.run("ticket"):

            @client.gate(identity=["order"])
            async def count(order: str) -> int:
                return len(keys)

            return await count("a")

    assert asyncio.run(awaited()) == 8


def test_calls_are_reported_as_they_were_made(server, agent, order):
    with Oversight(observe=True) as client, client.run("ticket") as run:

        @client.gate(identity=["order"], safe_errors=(LookupError,))
        def amend(order: str, nights: int = 1, changes: Changes | None = None) -> None:
            if changes:
                changes.city = "changed by the tool"
            if nights == 0:
                raise LookupError("No nights\x00")

        amend(order, 2)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(run.bind(amend), order, 2).result()
        amend(order, changes=Changes(city="Nice"))
        amend(order, "many")
        with pytest.raises(LookupError):
            amend(f"{order}-b", 0)
    calls = observed(server, agent, 5)
    verdicts = ["asked", "replayed", "conflict", "refused", "asked"]
    assert [(one["verdict"], one["run_key"]) for one in calls] == [(v, "ticket") for v in verdicts]
    assert calls[2]["args"]["changes"] == {"city": "Nice"}
    assert (calls[4]["outcome"], calls[4]["error"]) == ("failed", "LookupError: No nights ")
    assert server.runs(agent) == []


def test_actions_that_workers_send_are_gated_as_usual(server, agent, order):
    args = {"order_id": order, "amount": 8400, "currency": "USD"}
    with Oversight(observe=True, wait=0) as client, client.run("ticket") as run:
        with pytest.raises(Pending):
            run.step("charge_card", args)
        assert [step["run_id"] for step in server.queue(agent)] == [run.id]


def test_the_buffer_is_bounded_and_outlasts_an_outage(server, agent, order, monkeypatch):
    monkeypatch.setattr(reporting, "MAX_BUFFERED", 3)
    with Proxy(server) as proxy, Oversight(proxy.url, observe=True) as client:
        proxy.refusing, proxy.losing = {"*"}, {"/observations": 1}

        @client.gate(identity=["text"])
        def post(text: str) -> None: ...

        for text in ("x" * 100_001, *(f"{order}-{number}" for number in range(4))):
            post(text)
        wait_for(lambda: proxy.seen)
        proxy.refusing = set()
        wait_for(lambda: any(one["dropped"]["count"] == 3 for one in proxy.bodies("/observations")))
    assert [one["verdict"] for one in observed(server, agent, 2)] == ["asked", "asked"]


def test_a_slow_server_still_hears_of_calls_after_close(server, agent, order, monkeypatch):
    monkeypatch.setattr(reporting, "LAST_TRY_SECONDS", 0)
    with Oversight(observe=True) as client:

        @client.gate(identity=["text"])
        def post(text: str) -> None: ...

        post(order)
    assert [one["args"] for one in observed(server, agent, 1)] == [{"text": order}]


def test_the_manuals_example_gets_the_verdicts_that_it_names(server, agent):
    run_snippets("docs/observing.md")
    verdicts = [one["verdict"] for one in observed(server, agent, 3)]
    assert verdicts == ["asked", "replayed", "conflict"]


def played(framework, script, gated):
    """All that the model was told, or what ended the run."""
    driver = import_module(f"tests.client.agents.in_{framework}")
    try:
        if framework == "langgraph":
            tool = gated(driver.gate, driver.tool(agents.refund))
            result = driver.create_agent(driver.scripted(script), [tool]).invoke(
                {"messages": ["?"]}
            )
            return [one.content for one in result["messages"] if one.type == "tool"]
        if framework == "openai_agents":
            tool = gated(driver.gate, driver.function_tool(agents.refund))
            agent = driver.Agent(name="Support", model=driver.scripted(script), tools=[tool])
            items = asyncio.run(driver.run(agent, "?")).to_input_list()
            return [one["output"] for one in items if "output" in one]
        tools = gated(
            driver.gate, import_module("pydantic_ai").FunctionToolset([agents.refund]), "refund"
        )
        return driver.told(asyncio.run(driver.agent_with(script, tools).run("?")))
    except TimeoutError as error:
        return [repr(error)]


@pytest.mark.parametrize("framework", agents.FRAMEWORKS)
def test_an_agent_hears_what_it_would_without_the_adapter(server, agent, order, framework):
    def plain(gate, tool, *name):
        return tool

    def watched(gate, tool, *name):
        return gate(client, tool, *name, **agents.GATE)

    turn = [("refund", {"order_id": order, "amount": 100})]
    failing = [[("refund", {"order_id": f"{order}-b", "amount": 100, "note": "raise"})]]
    with Oversight(observe=True) as client, client.run("ticket"):
        told = played(framework, [turn, turn], watched)
        ids = [one["id"] for one in server.shop.effects("refunds", order_id=order)]
        assert [str(one).replace('"', "'") for one in told] == [str({"refund_id": n}) for n in ids]
        assert len(ids) == 2
        assert played(framework, failing, watched) == played(framework, failing, plain)
    assert [(one["verdict"], one["error"]) for one in observed(server, agent, 3)] == [
        ("asked", ""),
        ("replayed", ""),
        ("asked", "TimeoutError: No reply from the bank."),
    ]
    assert server.runs(agent) == []


@pytest.mark.parametrize("observes", [(False, True), (True, False), (False, False)])
@pytest.mark.parametrize("ending", ["pending", "left open", "done"])
def test_two_blocks_of_one_run_finish_it_as_one(server, agent, oversight, order, observes, ending):
    @oversight.gate(identity=["order_id"], name="routine_pay" if ending != "pending" else "pay")
    def pay(order_id: str) -> None: ...

    with Oversight(observe=True) as observer:
        first, second = (observer if one else oversight for one in observes)
        with first.run("ticket", wait=0) as outer, second.run("ticket"):
            with suppress(Pending):
                pay(order)
            if ending == "left open":
                outer.leave_open()
    (run,) = server.runs(agent)
    assert server.stops(run["id"]) == (["done"] if ending == "done" else [])


class Payment(BaseModel):
    reference: UUID = Field(default_factory=uuid4)
    to: list[str] = Field(default_factory=list)


def test_verdicts_include_what_the_client_itself_decides(server, agent, order):
    with Oversight(observe=True) as client, client.run("ticket") as run:

        @client.gate(identity=["order_id"])
        def routine_pay(order_id: str, payment: Payment) -> None: ...

        @client.gate(identity=["order_id"])
        def routine_remind(order_id: str, on: date) -> None: ...

        for name in ("ada", "ada", "bob"):
            (payment := Payment()).to.append(name)
            routine_pay(order, payment)
        routine_remind(order, "2027-01-31")
        run.step("routine_remind", {"order_id": order, "on": "2027-01-31"})
    calls = observed(server, agent, 5)
    verdicts = ["allowed", "replayed", "conflict", "refused", "allowed"]
    assert [one["verdict"] for one in calls] == verdicts
    assert "the argument on" in calls[3]["detail"]
