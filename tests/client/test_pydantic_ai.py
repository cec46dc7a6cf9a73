"""What is particular to Pydantic AI."""

import asyncio
from datetime import date
from decimal import Decimal

import pytest
from pydantic import BaseModel, SecretStr
from pydantic_ai import DeferredToolResults, FunctionToolset, RunContext, Tool
from pydantic_ai.exceptions import RunTimedOut

from oversight_client import Misconfigured
from oversight_client.pydantic_ai import gate, resume, save
from tests.client.agents.in_pydantic_ai import agent_with, told


class Payment(BaseModel):
    order_id: str
    amount: Decimal
    due: date


def test_a_model_argument_is_shown_flat_and_restored_with_the_edit(oversight, reviewer, order):
    def pay(context: RunContext[list], payment: Payment) -> str:
        context.deps.append(payment)
        return '"paid"'

    reviewer.approve(edit={"amount": "5.10"})
    script = [[("pay", {"order_id": order, "amount": 84.1, "due": "2027-01-31"})]]
    tool = Tool(pay, requires_approval=True)
    agent = agent_with(script, gate(oversight, tool, identity=["order_id"], wait=30))
    asyncio.run(agent.run("Help.", deps=(paid := [])))
    assert paid == [Payment(order_id=order, amount=Decimal("5.10"), due=date(2027, 1, 31))]


def test_one_tool_of_a_toolset_is_gated_and_other_deferred_calls_stay_yours(
    oversight, person, order
):
    def look(order_id: str) -> dict:
        return {"status": "looked"}

    def stamp(order_id: str) -> None: ...

    toolset = FunctionToolset([Tool(look, requires_approval=True), stamp])
    script = [[("look", {"order_id": order}), ("stamp", {"order_id": order})]]
    agent = agent_with(script, gate(oversight, toolset, "stamp", identity=["order_id"]))
    paused = asyncio.run(agent.run("Help."))
    person.approve()
    person.review()
    (mine,) = [call for call in paused.output.approvals if call.tool_name == "look"]
    assert mine.tool_call_id not in resume(save(paused))["deferred_tool_results"].approvals
    others = DeferredToolResults(approvals={mine.tool_call_id: True})
    result = asyncio.run(agent.run(**resume(save(paused), others)))
    assert sorted(answer["status"] for answer in told(result)) == ["looked", "succeeded"]

    misspelt = agent_with(script, gate(oversight, toolset, "stomp", identity=["order_id"]))
    with pytest.raises(Misconfigured, match="no tool stomp"):
        asyncio.run(misspelt.run("Help."))


def test_the_agents_own_deadline_is_a_budget_stop(server, oversight):
    async def dawdle() -> None:
        await asyncio.sleep(60)

    agent = agent_with([[("dawdle", {})]], FunctionToolset([dawdle]))
    with pytest.raises(RunTimedOut), oversight.run("ticket") as run:
        asyncio.run(agent.run("Help.", timeout=0.05))
    assert server.stops(run.id) == ["budget"]


def test_a_secret_is_refused_before_anyone_sees_it(server, agent, oversight):
    def sign_in(user: str, password: SecretStr) -> None: ...

    script = [[("sign_in", {"user": "ada", "password": "hunter2"})]]
    with pytest.raises(Misconfigured, match="keep secrets out"):
        asyncio.run(agent_with(script, gate(oversight, sign_in, identity=["user"])).run("Help."))
    assert server.steps(agent) == []
