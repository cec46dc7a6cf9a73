"""`@gate`: a function that waits for a person, runs once, and replays."""

import asyncio
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

import pytest

from oversight_client import (
    AsyncOversight,
    Conflict,
    Failed,
    Misconfigured,
    NothingHappened,
    OutcomeUnknown,
    Oversight,
    Partial,
    PartlyHappened,
    Pending,
    Rejected,
    ResultUnavailable,
    current_step,
)


def refunder(client, calls, **options):
    @client.gate(identity=["order_id"], free_text=["note"], **options)
    def refund(order_id: str, amount: int, note: str = "") -> dict:
        """Pay an order back."""
        calls.append((order_id, amount, note))
        return {"refund_id": f"re_{len(calls)}", "amount": amount}

    return refund


def raising(client, error, **options):
    @client.gate(identity=["order_id"], name="routine_call", **options)
    def call(order_id: str) -> dict:
        call.count += 1
        raise error

    call.count = 0
    return call


def test_an_approved_call_runs_once_and_replays_ever_after(
    server, agent, oversight, reviewer, order
):
    reviewer.approve("refund")
    calls = []
    first = refunder(oversight, calls)(order, 8400, note="Damaged")
    assert first == {"refund_id": "re_1", "amount": 8400}
    with Oversight() as restarted:
        assert refunder(restarted, calls)(order_id=order, amount=8400, note="Reworded") == first
    assert calls == [(order, 8400, "Damaged")]
    (run,) = server.runs(agent)
    assert (run["status"], run["title"]) == ("completed", f"refund {order}")
    assert [step["identifiers"] for step in run["steps"]] == [{"refund_id": "re_1"}]


def test_the_action_is_declared_from_the_signature(oversight, order):
    options = {"money": ("amount", "USD"), "title": "Refund ${args.order_id}", "wait": 0}
    with pytest.raises(Pending) as pending:
        refunder(oversight, [], **options)(order, 8400)
    step = pending.value.step
    assert (step.title, step.money.amount, step.money.currency) == (f"Refund {order}", 8400, "USD")
    (action,) = [action for action in oversight.actions() if action.declared]
    assert (action.description, action.identity) == ("Pay an order back.", ["order_id"])
    assert action.args["required"] == ["order_id", "amount"]
    assert action.args["properties"]["amount"]["type"] == "integer"


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"identity": ["order_id", "to"]}, "Send receipt: order {order}, to ada@example.com"),
        ({"identity": ["order_id", "to"], "sensitive": ["to"]}, "Send receipt: order {order}"),
        ({"identity": ["copy", "order_id"]}, "Send receipt: order {order}"),
        ({"identity": []}, "Send receipt"),
    ],
)
def test_without_a_title_the_identity_says_what_it_is_about(oversight, order, options, title):
    @oversight.gate(**options, wait=0)
    def send_receipt(order_id: str, to: str, copy: str | None = None) -> None: ...

    with pytest.raises(Pending) as pending:
        send_receipt(order, "ada@example.com")
    assert pending.value.step.title == title.format(order=order)


def test_the_function_gets_the_edited_arguments(oversight, reviewer, order):
    reviewer.approve("refund", edit={"amount": 500})
    refund = refunder(oversight, calls := [])
    assert refund(order, 8400)["amount"] == refund(order, 500)["amount"] == 500
    assert calls == [(order, 500, "")]


def test_another_amount_for_the_same_order_is_a_conflict(oversight, reviewer, order):
    reviewer.approve()
    refund = refunder(oversight, calls := [])
    refund(order, 8400)
    with pytest.raises(Conflict) as conflict:
        refund(order, 84000)
    assert (conflict.value.code, conflict.value.field) == ("intent_conflict", "args.amount")
    assert len(calls) == 1


def test_a_rejection_sticks_and_a_smaller_request_is_a_new_one(oversight, reviewer, order):
    reviewer.reject(when=lambda step: step.args["amount"] > 1000, note="Too much.")
    reviewer.approve()
    refund = refunder(oversight, calls := [])
    for note in ("", "Please", "Pretty please"):
        with pytest.raises(Rejected, match=r"olga rejected it \(Too much\)"):
            refund(order, 8400, note)
    assert len(reviewer.decided) == 1
    assert refund(order, 500) == refund(order, 500)
    assert calls == [(order, 500, "")]


def test_parallel_calls_with_one_intent_share_one_effect(server, agent, oversight, reviewer, order):
    refund = refunder(oversight, calls := [])
    with ThreadPoolExecutor(6) as threads:
        results = [threads.submit(refund, order, 8400) for _ in range(6)]
        server.until(agent, "needs_approval")
        reviewer.approve()
    assert {result.result()["refund_id"] for result in results} == {"re_1"}
    assert len(calls) == len(server.steps(agent)) == 1


@pytest.mark.parametrize("kind", [Oversight, AsyncOversight])
def test_an_async_function_stays_async_and_its_tasks_share_one_effect(agent, order, kind):
    calls = []

    @kind(wait=0).gate(identity=["order_id"])
    async def routine_refund(order_id: str) -> str:
        calls.append(current_step().idempotency_key)
        await asyncio.sleep(0.1)
        return "re_1"

    async def many():
        return await asyncio.gather(*(routine_refund(order) for _ in range(4)))

    assert inspect.iscoroutinefunction(routine_refund)
    assert asyncio.run(many()) == asyncio.run(many()) == ["re_1"] * 4
    assert len(calls) == 1
    assert calls[0]


def test_a_plain_wrapper_round_an_async_function_is_still_run(oversight, order):
    async def send(order_id):
        return f"sent {order_id}"

    @oversight.gate(identity=["order_id"])
    def routine_send(order_id: str):
        return send(order_id)

    assert routine_send(order) == f"sent {order}"


def test_an_exception_is_an_unknown_outcome_and_never_tried_again(server, agent, oversight, order):
    call = raising(oversight, TimeoutError("The bank\x00 is slow"))
    with pytest.raises(OutcomeUnknown, match="TimeoutError: The bank is slow") as unknown:
        call(order)
    assert isinstance(unknown.value.__cause__, TimeoutError)
    with pytest.raises(OutcomeUnknown):
        call(order)
    step = unknown.value.step
    assert server.on(step.run_id).escalations == [("unknown_outcome", step.key)]

    server.on(step.run_id).do("resolve", step.key, outcome="succeeded", note="Seen at the bank.")
    with pytest.raises(ResultUnavailable):
        call(order)
    assert call.count == 1


@pytest.mark.parametrize("error", [NothingHappened("No such card"), KeyError("No such card")])
def test_a_function_can_say_that_nothing_happened(oversight, order, error):
    call = raising(oversight, error, safe_errors=(KeyError,))
    for _ in range(2):
        with pytest.raises(Failed, match="No such card"):
            call(order)
    assert call.count == 1


def test_a_function_can_say_that_part_happened_and_name_what_completes_it(oversight, order):
    notified = []

    def routine_notify(ticket_id: str, not_done: list) -> None:
        notified.append((ticket_id, not_done))

    error = PartlyHappened(done=["ticket"], not_done=["email"], identifiers={"ticket_id": "t_1"})
    call = raising(oversight, error, complete=routine_notify)
    with oversight.run("partial") as run:
        with pytest.raises(Partial) as partial:
            call(order)
        assert partial.value.step.done == ["ticket"]
        run.complete(partial.value.step)
    assert (notified, run.latest.status) == ([("t_1", ["email"])], "completed")


def test_an_interruption_is_passed_on_and_leaves_the_step_unknown(server, agent, oversight, order):
    with pytest.raises(KeyboardInterrupt):
        raising(oversight, KeyboardInterrupt())(order)
    assert "Interrupted" in server.until(agent, "unknown")["detail"]


def test_a_cancelled_task_leaves_the_step_unknown(server, agent, oversight, order):
    @oversight.gate(identity=["order_id"])
    async def routine_slow(order_id: str) -> None:
        asyncio.current_task().cancel()
        await asyncio.sleep(60)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(routine_slow(order))
    assert "CancelledError" in server.until(agent, "unknown")["detail"]


def test_a_function_that_outlasts_its_lease_settles_the_step_late(server, agent, oversight, order):
    released, calls = threading.Event(), []

    @oversight.gate(identity=["order_id"], lease=0.3)
    def routine_slow(order_id: str) -> str:
        calls.append(order_id)
        released.wait(60)
        return "done"

    with ThreadPoolExecutor(1) as thread:
        slow = thread.submit(routine_slow, order)
        server.until(agent, "unknown")
        with pytest.raises(OutcomeUnknown):
            routine_slow(order)
        released.set()
    assert slow.result() == routine_slow(order) == "done"
    assert (calls, server.runs(agent)[0]["status"]) == ([order], "completed")


def test_a_catalog_action_of_that_name_is_used_and_its_verify_has_the_last_word(
    server, agent, reviewer, order
):
    with (
        Oversight(key=server.keys["plain"], wait=30) as plain,
        ThreadPoolExecutor(1) as thread,
    ):
        shipment = server.shop.books.add("shipments", {}, "pending")["id"]

        @plain.gate(identity=["order_id"])
        def print_label(order_id: str) -> dict:
            return {"shipment_id": shipment}

        agent.name = "plain"
        printing = thread.submit(print_label, order)
        step = server.until(agent, "needs_approval")
        server.on(step["run_id"]).approve(step["key"])
        server.until(agent, "accepted")
        assert not printing.done()
        server.shop.settle(shipment)
        assert printing.result() == {"shipment_id": shipment}

        with pytest.raises(Misconfigured, match="--may-declare"):
            refunder(plain, [])(order, 1)


def test_a_function_cannot_stand_for_an_action_that_workers_send(oversight, order):
    with pytest.raises(Misconfigured, match="catalog has an action refund_order"):
        refunder(oversight, [], name="refund_order")(order, 1)


def test_a_method_is_gated_with_its_own_object_and_ignored_arguments(
    server, agent, oversight, order
):
    class Till:
        @oversight.gate(identity=["order_id"], ignore=["log"])
        def routine_ring(self, order_id: str, /, log: "NotImportedHere") -> None:  # noqa: F821
            log.append(self)

    till, log = Till(), []
    till.routine_ring(order, log)
    assert (log, server.steps(agent)[0]["args"]) == ([till], {"order_id": order})


def logged(function):
    return wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))


def test_a_call_that_is_awaited_never_fails_after_its_effect(oversight, order):
    calls = []

    class Till:
        async def __call__(self, order_id: str) -> str:
            calls.append(order_id)
            return "rung"

    async def ring(till):
        return await oversight.gate(identity=["order_id"], name="routine_ring")(till)(order)

    async def refund(order_id: str) -> None:
        calls.append("refund")

    async def under_a_plain_decorator():
        await oversight.gate(identity=[], name="routine_refund")(logged(refund))(order)

    assert asyncio.run(ring(Till())) == "rung"
    with pytest.raises(Misconfigured, match="below that decorator"):
        asyncio.run(under_a_plain_decorator())
    assert calls == [order]


def test_a_decorator_may_run_an_async_function_for_a_plain_caller(oversight, order):
    async def refund(order_id: str) -> str:
        return "refunded"

    plain = wraps(refund)(lambda order_id: asyncio.run(refund(order_id)))
    assert oversight.gate(identity=["order_id"], name="routine_refund")(plain)(order) == "refunded"


def generator(order_id):
    yield


@pytest.mark.parametrize(
    ("function", "options", "complaint"),
    [
        (lambda order_id: None, {}, "needs `identity`"),
        (lambda order_id: None, {"identity": ["order"]}, "no argument order. It has: order_id"),
        (lambda order_id: None, {"identity": "order_id"}, "a list of names"),
        (lambda order_id: None, {"identity": [], "freetext": []}, "no option freetext"),
        (lambda order_id: None, {"identity": [], "undo": "refund_card"}, "needs undo_args"),
        (lambda amount: None, {"identity": [], "money": ["amount"]}, "money is a pair"),
        (lambda: None, {"identity": [], "safe_errors": KeyError}, "tuple of exception classes"),
        (lambda **anything: None, {"identity": []}, "Name every argument"),
        (generator, {"identity": []}, "is a generator"),
        (logged(generator), {"identity": []}, "is a generator"),
        (lambda: None, {"identity": [], "name": "refund"}, "both the action refund"),
    ],
)
def test_a_gate_that_cannot_work_is_refused_where_it_is_written(function, options, complaint):
    client = Oversight()
    refunder(client, [])
    with pytest.raises(Misconfigured, match=complaint):
        client.gate(**options)(function)
