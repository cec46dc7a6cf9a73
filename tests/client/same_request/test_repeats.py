"""Which calls are the same call, and how a replay is told from an execution."""

import logging
import uuid
from contextlib import nullcontext, suppress
from datetime import datetime
from decimal import Decimal

import pytest
from pydantic import BaseModel, Field

from oversight_client import Conflict, Invalid, Misconfigured, Oversight, Pending, Unavailable
from tests.client.agents import FRAMEWORKS, agent_in
from tests.client.proxy import Proxy
from tests.client.same_request import tools
from tests.client.same_request.booking import Booking

in_and_outside_a_run = pytest.mark.parametrize("in_run", [True, False], ids=["run", "alone"])
in_each_framework = pytest.mark.parametrize("framework", FRAMEWORKS)
TOKEN = Field(default_factory=uuid.uuid4)


def within(client, in_run):
    return client.run("ticket") if in_run else nullcontext()


def locker(client, states, **options):
    @client.gate(identity=["card"], repeat="update", **options)
    def set_lock(card: str, locked: bool) -> int:
        states.append(locked)
        return len(states)

    return set_lock


@in_and_outside_a_run
def test_an_update_can_go_back_to_an_earlier_state(server, agent, oversight, order, in_run):
    set_lock = locker(oversight, states := [], name="routine_lock")
    with within(oversight, in_run):
        assert [set_lock(order, locked) for locked in (True, False, True)] == [1, 2, 3]
    assert states == [True, False, True]
    assert len(server.runs(agent)) == (1 if in_run else 3)


@in_and_outside_a_run
@pytest.mark.parametrize("values", [["01234", "1234"], ["1.10", "1.1"]])
def test_text_that_looks_like_an_amount_is_not_taken_for_one(oversight, order, in_run, values):
    written = []

    @oversight.gate(name="routine_field", identity=["card"], repeat="update")
    def set_field(card: str, value: float | str | None) -> None:
        written.append(value)

    with within(oversight, in_run):
        for value in values:
            set_field(order, value)
    assert written == values


def test_a_replay_says_so(oversight, order, caplog):
    set_lock = locker(oversight, states := [], name="routine_lock")
    with oversight.run("ticket") as run, caplog.at_level(logging.INFO, "oversight_client"):
        assert set_lock(order, True) == set_lock(order, True)
        assert "routine_lock was not run" in caplog.text
        replayed = [
            run.step("routine_lock", {"card": order, "locked": locked}).replayed
            for locked in (True, False, True)
        ]
    assert (replayed, states) == ([True, False, False], [True, False, True])


def test_under_ask_a_repeat_after_another_effect_goes_to_a_person(oversight, order):
    calls = []

    @oversight.gate(identity=["branch"], repeat="ask", wait=0)
    def routine_checkout(branch: str) -> None:
        calls.append(branch)

    with oversight.run("ticket"):
        for branch in (order, order, f"{order}-main"):
            routine_checkout(branch)
        with pytest.raises(Pending) as pending:
            routine_checkout(order)
    assert calls == [order, f"{order}-main"]
    assert [hold.kind for hold in pending.value.step.holds] == ["duplicate"]


@in_and_outside_a_run
def test_a_pending_call_keeps_its_key_in_any_process(server, agent, person, order, in_run):
    states = []
    for _ in range(2):
        with Oversight(wait=0) as client, within(client, in_run):
            for locked in (True, True, False):
                with pytest.raises(Pending):
                    locker(client, states)(order, locked)
    assert len(server.steps(agent)) == 2
    person.approve(when=lambda step: step.args["locked"])
    person.review()
    with Oversight(wait=0) as client, within(client, in_run):
        assert locker(client, states)(order, True) == 1
    assert (states, len(server.steps(agent))) == ([True], 2)


@in_and_outside_a_run
def test_a_call_that_was_left_pending_answers_only_until_the_caller_moves_on(
    oversight, person, order, in_run, caplog
):
    set_lock = locker(oversight, states := [], wait=0)
    person.approve()

    def leave_to_others(locked):
        with pytest.raises(Pending):
            set_lock(order, locked)
        person.review()
        oversight.work()

    with within(oversight, in_run), caplog.at_level(logging.INFO, "oversight_client"):
        for locked in (True, False, True):
            leave_to_others(locked)
        assert set_lock(order, True) == 3
    assert (states, "was not run" in caplog.text) == ([True, False, True], False)


@in_and_outside_a_run
@pytest.mark.parametrize(("asked", "ends_as"), [("ABA", "ABA"), ("ABAB", "AB")])
def test_an_update_that_a_later_one_overwrote_does_not_answer_the_last_word(
    oversight, person, order, in_run, caplog, asked, ends_as
):
    set_lock = locker(oversight, states := [], wait=0)
    person.approve()

    def ask_and_leave(states):
        for state in states:
            with suppress(Pending):
                set_lock(order, state == "A")
        for _ in range(2):
            person.review()
            oversight.work()

    with within(oversight, in_run):
        ask_and_leave(asked)
        assert "another update of it since" in caplog.text
        ask_and_leave("A")
    assert states == [state == "A" for state in ends_as]


def test_a_call_keeps_its_key_when_oversight_does_not_answer(server, agent, order):
    with Proxy(server) as proxy, Oversight(proxy.url, attempts=1) as client:
        set_lock = locker(client, states := [], name="routine_lock")
        proxy.losing["/steps"] = 1
        with pytest.raises(Unavailable):
            set_lock(order, True)
        set_lock(order, True)
    assert len({body["key"] for body in proxy.bodies("/steps")}) == 1
    assert (states, len(server.runs(agent))) == ([True], 1)


def test_an_unknown_repeat_is_refused_where_it_is_written():
    with pytest.raises(Misconfigured, match="replay, ask, update"):
        Oversight().gate(identity=[], repeat="again")(lambda: None)


@in_each_framework
def test_a_model_can_go_back_to_an_earlier_state_and_is_told_of_a_replay(
    server, agent, framework, person, order
):
    states = []

    def set_lock(card: str, locked: bool) -> None:
        """Lock or unlock."""
        states.append(locked)

    script = [[("set_lock", {"card": order, "locked": one})] for one in (True, False, True, True)]

    def play(saved):
        with Oversight() as client, client.run("ticket"):
            one = tools.from_function(framework, set_lock)
            gated = tools.gated(framework, client, one, identity=["card"], repeat="update")
            driver = tools.driver(framework, script, gated)
            return driver.resume(saved) if saved else driver.start()

    person.approve()
    ending = play(play(None).saved)
    for _ in range(3):
        person.review()
        ending = play(ending.saved)
    assert (states, len(server.steps(agent))) == ([True, False, True], 3)
    assert [answer.get("replayed") for answer in ending.told] == [None, None, None, True]


@in_each_framework
def test_a_model_hears_the_plain_result_of_what_was_sent_while_it_paused(
    server, agent, framework, person, order
):
    script = [[("refund_order", {"order_id": order, "amount": 700, "currency": "USD"})]] * 2
    with Oversight() as client, client.run("ticket"):
        saved = agent_in(framework, client, script).start().saved
    person.approve()
    person.review()
    step = server.until(agent, "succeeded")
    with Oversight() as client, client.run("ticket"):
        own, again = agent_in(framework, client, script).resume(saved).told
    assert (own["message"], "replayed" in own) == (step["message"], False)
    assert again["replayed"]
    assert again["message"] != step["message"]


@in_each_framework
@in_and_outside_a_run
def test_a_null_differs_from_an_absent_argument(oversight, reviewer, framework, order, in_run):
    reviewer.approve()
    nullable = {"type": ["string", "null"], "default": None}
    schema = {"type": "object", "properties": {"id": {}, "owner": nullable, "due": nullable}}
    calls, asked = [], [{"id": order, "owner": None}, {"id": order, "due": None}]
    one = tools.from_schema(framework, "clear", schema, lambda **args: calls.append(args))
    gated = tools.gated(framework, oversight, one, identity=["id", "owner", "due"], wait=30)
    with within(oversight, in_run):
        tools.driver(framework, [[("clear", args)] for args in asked * 2], gated).start()
    assert calls == asked


class Changes(BaseModel):
    owner: str | None = None
    due: str | None = None


def test_clearing_another_field_is_not_taken_for_the_same_call(oversight, order):
    @oversight.gate(identity=["ticket"])
    def routine_amend(ticket: str, changes: Changes) -> None: ...

    routine_amend(order, Changes(owner=None))
    with pytest.raises(Conflict, match="another changes"):
        routine_amend(order, Changes(due=None))


@in_and_outside_a_run
def test_values_are_compared_by_meaning(oversight, order, in_run):
    calls = []

    @oversight.gate(identity=["order_id", "amount", "at"], wait=0)
    def routine_pay(order_id: str, amount: Decimal, at: datetime) -> None:
        calls.append((str(amount), at.isoformat()))

    spellings = [("12.50", "2027-01-12T13:00:00+01:00"), ("12.5", "2027-01-12T12:00:00+00:00")]
    with within(oversight, in_run):
        for amount, at in spellings:
            routine_pay(order, Decimal(amount), datetime.fromisoformat(at))
    assert calls == spellings[:1]


@in_and_outside_a_run
@pytest.mark.parametrize("repeat", ["replay", "ask"])
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_value_that_a_factory_makes_up_does_not_change_a_resumed_call(
    server, agent, framework, person, order, repeat, in_run
):
    calls = []

    def book(order_id: str, booking: Booking, token: uuid.UUID = TOKEN):
        """Book."""
        calls.append(booking)

    args = {"order_id": order, "booking": {"at": "2027-01-12T12:00:00Z", "price": "1"}}

    def play(saved=None):
        with Oversight() as client, within(client, in_run):
            one = tools.from_function(framework, book)
            gated = tools.gated(framework, client, one, identity=[*args], repeat=repeat)
            driver = tools.driver(framework, [[("book", args)]], gated)
            return driver.resume(saved) if saved else driver.start()

    saved = play(play().saved).saved
    person.approve()
    person.review()
    assert play(saved).statuses == play(saved).statuses == ["succeeded"]
    (step,), (booking,) = server.steps(agent), calls
    assert booking.model_fields_set == {"at", "price"}
    assert step["args"]["booking"].get("reference") in (None, str(booking.reference))


def test_a_restarted_script_gets_the_value_that_was_made_up_first(oversight, person, order):
    @oversight.gate(identity=["order_id"], wait=0)
    def book(order_id: str, booking: Booking) -> uuid.UUID:
        return booking.reference

    first, second = (Booking(at="2027-01-12T12:00:00Z", price=1) for _ in range(2))
    with suppress(Pending):
        book(order, first)
    person.approve()
    person.review()
    assert book(order, second) == first.reference
    with pytest.raises(Conflict):
        book(order, Booking(at=first.at, price=1, reference=uuid.uuid4()))


def test_a_tools_argument_is_never_read_as_a_reference(server, agent, oversight, order):
    @oversight.gate(identity=["name"], identifiers=["id"])
    def routine_store(name: str, parts: list) -> dict:
        return {"id": "doc_1"}

    with oversight.run("ticket"):
        routine_store(order, [])
        (first,) = server.steps(agent)
        with pytest.raises(Invalid, match="reserved"):
            routine_store(f"{order}-copy", [{"$from": f"{first['key']}.identifiers.id"}])
    assert len(server.steps(agent)) == 1
