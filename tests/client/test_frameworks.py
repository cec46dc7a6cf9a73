"""What every adapter promises, with the real framework. Effects are counted in the shop's books."""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from oversight_client import Misconfigured, Oversight
from tests.client import agents
from tests.client.agents import FRAMEWORKS, agent_in
from tests.support.processes import wait_for

pytestmark = pytest.mark.parametrize("framework", FRAMEWORKS)


def refund(order, amount=8400, note=""):
    return "refund", {"order_id": order, "amount": amount, "note": note}


@pytest.fixture
def play(framework, oversight):
    """Starts or resumes a newly built agent, as a new process would, in the run `ticket`."""

    def play(script, saved=None, **gate):
        with oversight.run("ticket") as run:
            play.run_id = run.id
            agent = agent_in(framework, oversight, script, **gate)
            return agent.resume(saved) if saved else agent.start()

    return play


def test_it_pauses_until_the_call_is_approved_and_then_finishes(server, play, person, order):
    script = [[refund(order)]]
    too_early = play(script, play(script).saved)
    assert (bool(too_early.saved), too_early.told) == (True, [])
    assert (server.refunded(order), server.stops(play.run_id)) == ([], [])

    person.approve("refund")
    person.review()
    ending = play(script, too_early.saved)
    (step,) = server.on(play.run_id).read()["steps"]
    assert ending.told == [
        {"status": "succeeded", "message": step["message"], "result": step["identifiers"]}
    ]
    assert (ending.saved, server.refunded(order)) == (None, [8400])
    assert (server.on(play.run_id).status, step["aliases"]) == ("completed", [])


def test_the_tool_runs_with_the_edit_and_the_model_is_told(server, play, person, order):
    script = [[refund(order)]]
    saved = play(script).saved
    person.approve(edit={"amount": 500})
    person.review()
    (answer,) = play(script, saved).told
    assert (server.refunded(order), answer["args"]["amount"]) == ([500], 500)
    assert "changed the arguments" in answer["message"]


def test_a_rejection_reaches_the_model_and_sticks(server, play, person, order):
    script = [[refund(order)], [refund(order, note="Please.")]]
    saved = play(script).saved
    person.reject(note="Outside the return period.")
    person.review()
    ending = play(script, saved)
    assert (ending.statuses, server.refunded(order)) == (["rejected", "rejected"], [])
    assert "Outside the return period" in ending.told[1]["message"]


def test_parallel_calls_each_get_their_own_answer(server, agent, play, person, order):
    first, second, third = (f"{order}-{number}" for number in range(3))
    script = [[refund(first), refund(second), refund(third), refund(third, note="Twice")]]
    saved = play(script).saved
    assert len(server.queue(agent)) == 3
    person.approve(when=lambda step: step.args["order_id"] == third)
    person.reject(when=lambda step: step.args["order_id"] == first)
    person.review()
    saved = play(script, saved).saved
    assert [server.refunded(one) for one in (first, second, third)] == [[], [], [8400]]
    assert server.stops(play.run_id) == []

    person.approve()
    person.review()
    assert sorted(play(script, saved).statuses) == ["rejected", *["succeeded"] * 3]
    assert [server.refunded(one) for one in (first, second, third)] == [[], [8400], [8400]]


def test_a_re_plan_replays_and_another_amount_is_refused(server, play, reviewer, order):
    reviewer.approve()
    script = [[refund(order)], [refund(order, note="Reworded")], [refund(order, 84000)]]
    first, again, more = play(script, wait=30).told
    assert (again["result"], more["status"]) == (first["result"], "refused")
    assert "another amount" in more["message"]
    assert (server.refunded(order), len(reviewer.decided)) == ([8400], 1)


def test_one_saved_state_resumed_twice_has_one_effect(server, play, person, order):
    script = [[refund(order)]]
    saved = play(script).saved
    person.approve()
    person.review()
    with ThreadPoolExecutor(2) as threads:
        together = list(threads.map(lambda _: play(script, saved), range(2)))
    endings = [*together, play(script, saved)]
    assert [ending.statuses for ending in endings] == [["succeeded"]] * 3
    assert len({ending.told[0]["result"]["refund_id"] for ending in endings}) == 1
    assert server.refunded(order) == [8400]


def test_a_tool_that_raises_is_unknown_and_is_not_run_again(server, play, order):
    script = [[refund(order, note="raise")], [refund(order)]]
    ending = play(script, name="routine_refund")
    assert (ending.statuses, server.refunded(order)) == (["unknown", "unknown"], [8400])
    assert "No reply from the bank" in ending.told[0]["message"]
    assert server.on(play.run_id).status == "escalated"


def test_catalog_actions_are_tools_that_workers_send(server, play, person, order):
    payment = {"order_id": order, "amount": 700, "currency": "USD"}
    script = [
        [("refund_order", {"order_id": order})],
        [("ship", {"order_id": order}), ("refund_order", payment | {"reason": "It came late."})],
    ]
    saved = play(script).saved
    steps = server.on(play.run_id).read()["steps"]
    assert {step["action"]: (step["status"], step["reason"]) for step in steps} == {
        "ship": ("succeeded", ""),
        "refund_order": ("needs_approval", "It came late."),
    }
    person.approve()
    person.review()
    assert play(script, saved).statuses == ["refused", "succeeded", "succeeded"]
    assert (server.refunded(order), server.on(play.run_id).status) == ([700], "completed")


def test_a_function_is_not_gated_twice(framework):
    client = Oversight()
    gated = client.gate(identity=["order_id"])(agents.refund)
    with pytest.raises(Misconfigured, match="already"):
        import_module(f"oversight_client.{framework}").gate(client, gated, identity=["order_id"])


def test_the_cap_stops_the_run_on_budget(server, framework, oversight, order):
    server.shop.books.add_order(order)
    agent = agent_in(framework, oversight, [[refund(order)]] * 9, name="routine_refund")
    with (
        pytest.raises(agent.cap_error),
        oversight.run("ticket", task="fulfil_order", input={"order_id": order}) as run,
    ):
        agent.start(turns=2)
    assert (run.read(wait=60).status, server.stops(run.id)) == ("stopped_on_budget", ["budget"])
    assert server.refunded(order) == [8400]


@pytest.mark.slow
def test_an_agent_killed_while_waiting_finds_its_request_again(
    server, agent, framework, spawn, play, person, order
):
    script = [[refund(order)]]
    process = spawn("-m", "tests.client.agents", framework, json.dumps(script))
    server.until(agent, "needs_approval")
    process.kill()
    process.wait()
    person.approve()
    person.review()
    assert server.refunded(order) == []
    assert (play(script).statuses, server.refunded(order)) == (["succeeded"], [8400])
    assert len(server.steps(agent)) == 1


@pytest.mark.slow
def test_an_agent_killed_in_the_call_never_makes_it_again(
    server, framework, spawn, play, reviewer, order
):
    reviewer.approve()
    script = [[refund(order, note="hang")]]
    process = spawn("-m", "tests.client.agents", framework, json.dumps(script))
    wait_for(lambda: server.refunded(order), "the refund")
    process.kill()
    assert (play(script).statuses, server.refunded(order)) == (["unknown"], [8400])
    assert server.on(play.run_id).status == "escalated"
