"""`with oversight.run(...)`, `work()`, and the API underneath."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from oversight_client import AsyncOversight, Conflict, Oversight, Pending, Rejected, Undone
from tests.support.catalogs import charge, email, refund, ship


def shop_functions(client, calls):
    def release(order_id: str, hold_id: str) -> None:
        calls.append(f"release {hold_id}")

    @client.gate(identity=["order_id"], undo=release)
    def reserve(order_id: str) -> dict:
        calls.append(f"reserve {order_id}")
        return {"hold_id": f"hold-{order_id}"}

    return reserve


def stamper(client):
    @client.gate(identity=["order_id"])
    def routine_stamp(order_id: str) -> None: ...

    return routine_stamp


def test_a_script_that_restarts_from_its_top_does_each_thing_once(server, agent, person, order):
    calls = []
    person.approve()
    for take in range(5):
        with Oversight(wait=0) as client, suppress(Pending), client.run("ticket") as run:
            shop_functions(client, calls)(order)
            run.step("refund_order", refund(order)["args"])
            sent = run.step("send_email", email(order, args={"body": f"Take {take}"})["args"])
        person.review()
    assert (len(person.decided), calls, server.refunded(order)) == (3, [f"reserve {order}"], [8400])
    assert (sent.args["body"], run.latest.status) == ("Take 2", "completed")


def test_a_block_that_is_left_early_or_with_a_call_pending_does_not_claim_to_be_done(
    server, oversight, order
):
    reserve = shop_functions(oversight, [])
    with suppress(RuntimeError), oversight.run("ticket") as run:
        stamper(oversight)(order)
        raise RuntimeError("The model is down.")
    with oversight.run("ticket") as run:
        run.leave_open()
    with oversight.run("ticket", wait=0), suppress(Pending):
        reserve(order)
    with pytest.raises(Pending) as pending, oversight.run("ticket", wait=0):
        reserve(order)
    with oversight.run("ticket"):
        pass
    assert server.stops(run.id) == []

    with oversight.run("ticket") as run:
        assert run.cancel(pending.value.step).status == "cancelled"
    assert run.latest.status == "completed"


def test_a_rejected_catalog_step_raises_and_submit_does_not(oversight, reviewer, order):
    reviewer.reject(note="Not now.")
    with oversight.run("ticket") as run:
        with pytest.raises(Rejected, match="Not now"):
            run.step("refund_order", refund(order)["args"])
        assert run.submit("refund_order", refund(order, note="Again")["args"]).status == "rejected"
        waiting = run.submit("ship", {"order_id": order}, key="ship")
        assert oversight.get_step(run.id, waiting.key, wait=30).status == "succeeded"


def test_threads_join_a_run_through_bind_and_are_warned_otherwise(
    server, agent, oversight, order, caplog
):
    stamp = stamper(oversight)
    with oversight.run("ticket") as run, ThreadPoolExecutor(3) as threads:
        list(threads.map(run.bind(stamp), [f"{order}-{number}" for number in range(3)]))
        assert "run.bind" not in caplog.text
        threads.submit(stamp, order).result()
    assert [len(run["steps"]) for run in server.runs(agent)] == [3, 1]
    assert "run.bind" in caplog.text


def test_tasks_keep_to_their_own_runs(agent, order):
    client = AsyncOversight()
    stamp = stamper(client)

    async def ticket(name):
        async with client.run(name) as run:
            await asyncio.gather(*(asyncio.to_thread(stamp, f"{order}-{name}{n}") for n in "12"))
        return run.latest

    async def both():
        async with client:
            return await asyncio.gather(ticket("a"), ticket("b"))

    for run in asyncio.run(both()):
        assert run.status == "completed"
        assert {step.args["order_id"] for step in run.steps} == {
            f"{order}-{run.key}{n}" for n in "12"
        }


def test_a_question_waits_for_its_answer(oversight, reviewer):
    reviewer.answer("Replace", to="Refund or")
    with oversight.run("ticket") as run:
        for _ in range(2):
            assert run.escalate("Refund or replace?", ["Refund", "Replace"]).answer == "Replace"
    assert (len(run.latest.escalations), run.latest.status) == (1, "completed")


def test_work_performs_what_was_approved_since_and_its_run_ends(server, agent, person, order):
    calls = []
    with pytest.raises(Pending):
        shop_functions(Oversight(wait=0), calls)(order)
    with Oversight() as later, Oversight() as stranger:
        reserve = shop_functions(later, calls)
        assert later.work() == []
        person.approve()
        person.review()
        stamper(stranger)
        assert stranger.work() == []
        with ThreadPoolExecutor(3) as threads:
            done = [step for steps in threads.map(lambda _: later.work(), "123") for step in steps]
        assert [step.status for step in done] == ["succeeded"]
        assert reserve(order) == {"hold_id": f"hold-{order}"}
    assert (calls, server.runs(agent)[0]["status"]) == ([f"reserve {order}"], "completed")


def test_work_performs_a_whole_rollback_newest_first(server, oversight, reviewer, order):
    reviewer.approve()
    reserve = shop_functions(oversight, calls := [])
    with oversight.run("ticket") as run:
        reserve(f"{order}a")
        reserve(f"{order}b")
    server.on(run.id).do("compensate", note="Cancelled by the customer.")

    later = AsyncOversight()
    shop_functions(later, calls)
    assert len(asyncio.run(later.work())) == 2
    assert calls[2:] == [f"release hold-{order}b", f"release hold-{order}a"]
    assert run.read().status == "compensated"
    with pytest.raises(Undone), oversight.run("ticket"):
        reserve(f"{order}a")


def test_work_goes_on_after_a_function_raises_and_skips_those_that_need_a_caller(
    server, agent, oversight, person, order
):
    @oversight.gate(identity=["order_id"], wait=0)
    def pack(order_id: str) -> None:
        assert order_id == order

    @oversight.gate(identity=["order_id"], ignore=["database"], wait=0)
    def book(order_id: str, database) -> None: ...

    for call in (lambda: pack(f"{order}-bad"), lambda: book(order, None), lambda: pack(order)):
        with pytest.raises(Pending):
            call()
    person.approve()
    person.review()
    assert sorted(step.status for step in oversight.work()) == ["succeeded", "unknown"]
    assert [step["status"] for step in server.steps(agent)] == ["unknown", "ready", "succeeded"]


def test_an_agent_can_undo_its_own_call(oversight, reviewer, order):
    reviewer.approve()
    reserve = shop_functions(oversight, calls := [])
    with oversight.run("ticket") as run:
        reserve(order)
        undo = run.undo(run.read().steps[0], "Wrong order.")
    assert (undo.reason, calls[1:]) == ("Wrong order.", [f"release hold-{order}"])


def test_a_plan_can_be_tried_started_and_followed(server, oversight, reviewer, order):
    reviewer.approve()
    reference = {"charge_id": {"$from": "charge.identifiers.charge_id"}}
    plan = [email(order), charge(order), ship(order, args=reference)]
    assert oversight.dry_run("plan", plan).order == ["charge", "ship", "email"]
    run = oversight.get_run(oversight.start_run("plan", plan).id, wait=60)
    assert (run.status, len(server.shop.effects("charges", order_id=order))) == ("completed", 1)
    with pytest.raises(Conflict, match="differs in its steps"):
        oversight.start_run("plan", plan[:1])

    page = oversight.changes(limit=2)
    rest = oversight.changes(page.next)
    assert {step.key for step in page.items + rest.items} == {"charge", "ship", "email"}
    assert oversight.changes(rest.next).items == []
