"""What is particular to the OpenAI Agents SDK."""

import asyncio

from agents import Agent, RunContextWrapper, Runner, function_tool

from oversight_client.openai_agents import gate, run
from tests.client.agents import agent_in
from tests.client.agents.in_openai_agents import scripted, told


def agent_with(*tools, args, turns=1):
    script = [[(tool.name, args) for tool in tools]] * turns
    return Agent(name="Support", model=scripted(script), tools=list(tools))


def refunding(oversight, order):
    script = [[("refund", {"order_id": order, "amount": 1, "note": ""})]]
    return agent_in("openai_agents", oversight, script).agent


def test_approving_in_the_sdk_performs_nothing_and_the_run_is_not_done(server, oversight, order):
    agent = refunding(oversight, order)
    with oversight.run("ticket") as handle:
        state = asyncio.run(Runner.run(agent, "Help.")).to_state()
    with oversight.run("ticket"):
        assert asyncio.run(Runner.run(agent, state)).interruptions
    with oversight.run("ticket"):
        state.approve(state.get_interruptions()[0])
        (answer,) = told(asyncio.run(Runner.run(agent, state)))
    assert answer["status"] == "needs_approval"
    assert (server.refunded(order), server.stops(handle.id)) == ([], [])


def test_a_cap_that_a_handler_turns_into_an_answer_is_a_budget_stop(server, oversight, order):
    @function_tool
    def look(order_id: str) -> str:
        return "open"

    server.shop.books.add_order(order)
    agent = agent_with(look, args={"order_id": order}, turns=9)
    handlers = {"max_turns": lambda _: "All done!"}
    with oversight.run("ticket", task="fulfil_order", input={"order_id": order}) as handle:
        result = asyncio.run(run(agent, "Help.", max_turns=2, error_handlers=handlers))
    assert (result.final_output, handle.read(wait=60).status) == ("All done!", "stopped_on_budget")


def test_the_tool_keeps_its_context_and_its_timeout_is_an_unknown_outcome(oversight, order):
    @function_tool(timeout=0.1, needs_approval=True)
    async def routine_slow(context: RunContextWrapper, order_id: str) -> str:
        context.context.append(order_id)
        await asyncio.sleep(60)

    agent = agent_with(
        gate(oversight, routine_slow, identity=["order_id"]), args={"order_id": order}
    )
    (answer,) = told(asyncio.run(run(agent, "Help.", context=(seen := []))))
    assert (answer["status"], seen) == ("unknown", [order])


def test_a_call_that_waits_for_a_parallel_one_goes_on_in_the_same_run(oversight, person, order):
    calls = []

    def reserve(order_id: str) -> None:
        calls.append("reserve")

    def routine_announce(order_id: str) -> None:
        calls.append("announce")

    def release(order_id: str) -> None: ...

    first = gate(oversight, reserve, identity=["order_id"], undo=release)
    second = gate(oversight, routine_announce, identity=["order_id"])
    agent = agent_with(first, second, args={"order_id": order})
    with oversight.run("ticket") as handle:
        asyncio.run(first.needs_approval(None, {"order_id": order}, "earlier"))
        paused = asyncio.run(run(agent, "Help."))
        assert len(paused.interruptions) == 2
        person.approve()
        person.review()
        assert asyncio.run(run(agent, paused.to_state())).final_output == "Finished."
    assert (calls, handle.latest.status) == (["reserve", "announce"], "completed")
