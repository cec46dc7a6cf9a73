"""No difference between a direct and an approved call."""

import json
from datetime import datetime
from decimal import Decimal
from itertools import count
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from oversight_client import Misconfigured, Oversight, Pending
from tests.client.agents import FRAMEWORKS
from tests.client.same_request import generated, tools
from tests.client.same_request.booking import Booking, book
from tests.client.same_request.generated import NOT_GIVEN, recorder, seen
from tests.client.test_observing import observed

pytestmark = pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
numbers = count()


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def approve(server, pending):
    server.on(pending.value.step.run_id).approve(pending.value.step.key)


@pytest.mark.slow
@seeded(30)
@given(generated.python_calls())
def test_a_function_sees_no_difference_with_or_without_its_caller(server, oversight, call):
    signature, args, kwargs = call
    calls, name = [], f"call_{next(numbers)}"
    function = recorder(signature, calls, name)
    function(*args, **kwargs)
    oversight.gate(identity=[], name=f"routine_{name}")(function)(*args, **kwargs)

    with pytest.raises(Pending) as pending:
        oversight.gate(identity=[], wait=0)(function)(*args, **kwargs)
    approve(server, pending)
    with Oversight() as later:
        later.gate(identity=[])(function)
        later.work()
    assert calls == [calls[0]] * 3


@pytest.mark.parametrize("framework", FRAMEWORKS)
@seeded(12)
@given(call=generated.python_calls())
def test_a_frameworks_tool_sees_no_difference(oversight, framework, call):
    signature, args, kwargs = call
    values = signature.bind(*args, **kwargs).arguments
    written = TypeAdapter(dict).dump_python(values, mode="json", exclude_unset=True, warnings=False)
    parameters = [
        one.replace(default=None) if one.default is NOT_GIVEN else one
        for one in signature.parameters.values()
    ]
    calls, name = [], f"routine_{next(numbers)}"
    one = tools.from_function(
        framework, recorder(signature.replace(parameters=parameters), calls, name)
    )
    tools.call(framework, one, name, written)
    tools.call(framework, tools.gated(framework, oversight, one, identity=[]), name, written)
    assert calls == [calls[0]] * 2


@pytest.mark.parametrize("framework", FRAMEWORKS)
@seeded(12)
@given(call=generated.json_calls)
def test_a_tool_with_its_own_schema_sees_no_difference(oversight, framework, call):
    schema, args = call
    calls, name = [], f"routine_{next(numbers)}"
    one = tools.from_schema(framework, name, schema, lambda **got: calls.append(seen(got)))
    tools.call(framework, tools.gated(framework, oversight, one, identity=[]), name, args)
    assert calls == [seen(args)]


class Changes(BaseModel):
    city: str | None = None
    zip: str | None = None
    country: str = "FR"
    lines: list["Line"] = Field(default_factory=list)


class Line(BaseModel):
    sku: str
    count: int = 1


@pytest.mark.parametrize("repeat", ["replay", "update"])
@pytest.mark.parametrize(
    ("edit", "written"),
    [
        ({}, {}),
        ({"zip": "06000"}, {"zip": "06000"}),
        ({"country": "MC"}, {"country": "MC"}),
        ({"lines": [{"sku": "b", "count": 2}]}, {"lines": [{"sku": "b", "count": 2}]}),
    ],
)
def test_an_edit_sets_the_fields_that_it_changes_and_no_others(
    server, oversight, order, repeat, edit, written
):
    @oversight.gate(identity=["order_id"], repeat=repeat, wait=0)
    def amend(order_id: str, changes: Changes) -> dict:
        return changes.model_dump(exclude_unset=True)

    changes = Changes(city="Nice", lines=[Line(sku="a"), Line(sku="b", count=2)])
    with pytest.raises(Pending) as pending:
        amend(order, changes)
    step = pending.value.step
    assert "zip" not in step.args["changes"]
    assert ("country" in step.args["changes"]) == (repeat == "replay")
    if edit:
        args = step.args | {"changes": step.args["changes"] | edit}
        server.on(step.run_id).do("edit", step.key, args=args, revision=step.revision)
    approve(server, pending)
    assert amend(order, changes) == changes.model_dump(exclude_unset=True) | written


def test_the_function_gets_its_callers_own_objects_unless_they_changed_since(
    oversight, reviewer, order
):
    @oversight.gate(identity=["order_id"], money=("amount", "currency"))
    def pay(order_id: str, amount: int, currency: str, log: list, to: list) -> list:
        log.append(currency)
        return to

    log, to = [], ["ada"]

    def meddle(step):
        to.append("eve")
        return True

    reviewer.approve(when=meddle)
    assert pay(order, 1, "usd", log, to) == ["ada"]
    assert log == ["usd"]


def test_a_memo_cannot_change_what_was_approved(server, agent, oversight, order):
    calls = []

    @oversight.gate(identity=["order_id"])
    def routine_pay(order_id: str, amount: float, trial: bool = False) -> None:
        calls.append((amount, trial))

    with oversight.run("ticket") as run:
        routine_pay(f"{order}-first", 1)
        memo = {"layout": {}, "passed": [], "shape": {"parts": {"'amount'": {"type": "int"}}}}
        args = {"order_id": order, "amount": 2.5, "trial": True}
        agent.post(f"/runs/{run.id}/steps", action="routine_pay", args=args, memo=json.dumps(memo))
        oversight.work()
    assert calls[1:] == [(2.5, True)]


@pytest.mark.slow
def test_another_process_makes_the_same_call(server, agent, oversight, spawn, order):
    booking = Booking(at=datetime(2027, 1, 12, tzinfo=ZoneInfo("Asia/Tokyo")), price="1.50")
    call = (order, booking, {"zone": (1.0, 2), "a": None})
    with pytest.raises(Pending) as pending:
        oversight.gate(identity=["order_id"], wait=0)(book)(*call)
    approve(server, pending)
    script = (
        "from oversight_client import Oversight\n"
        "from tests.client.same_request.booking import book\n"
        "client = Oversight(); client.gate(identity=['order_id'])(book); client.work()"
    )
    assert spawn("-c", script).wait() == 0
    assert server.steps(agent)[0]["result"] == book(*call)


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_generator_is_no_tool_to_gate(framework):
    def pay(order_id: str):
        """Its step would succeed before its body has run."""
        yield order_id

    with pytest.raises(Misconfigured, match="is a generator"):
        tools.gated(framework, Oversight(), tools.from_function(framework, pay), identity=[])


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_validator_that_converts_is_applied_once(oversight, framework, order):
    paid = []

    def routine_pay(order_id: str, cents: Annotated[int, AfterValidator(lambda n: n * 100)]) -> str:
        """The model names whole dollars."""
        paid.append(cents)
        return "Paid."

    one, args = tools.from_function(framework, routine_pay), {"order_id": order, "cents": 3}
    tools.call(framework, one, "routine_pay", args)
    gated = tools.gated(framework, oversight, one, identity=["order_id"])
    tools.call(framework, gated, "routine_pay", args)
    assert paid == [paid[0]] * 2


@pytest.mark.parametrize("framework", FRAMEWORKS)
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("kind", ["coroutine", "generator", "nested"])
def test_work_that_a_tool_only_hands_back_is_not_done(
    server, agent, oversight, framework, kind, order
):
    async def send(order_id): ...

    async def routine_pay(order_id: str):
        """It lacks an `await`, or a `list`."""
        if kind == "nested":
            return {"sent": [send(order_id)]}
        return send(order_id) if kind == "coroutine" else (print(one) for one in order_id)

    one = tools.from_function(framework, routine_pay)
    gated = tools.gated(framework, oversight, one, identity=["order_id"])
    tools.call(framework, gated, "routine_pay", {"order_id": order})
    assert [step["status"] for step in server.steps(agent)] == ["unknown"]


@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"id": {}}, "required": None},
        {"properties": {"id": {}}, "required": True},
        {"properties": None, "required": ["id"]},
    ],
)
def test_a_malformed_keyword_is_left_to_the_tool(oversight, order, schema):
    calls = []
    one = tools.from_schema("pydantic_ai", "routine_do", schema, lambda id: calls.append(id))
    gated = tools.gated("pydantic_ai", oversight, one, identity=["id"])
    tools.call("pydantic_ai", gated, "routine_do", {"id": order})
    assert calls == [order]


class Price(BaseModel):
    amount: Decimal


@pytest.mark.parametrize("framework", [None, *FRAMEWORKS])
@pytest.mark.parametrize(
    ("hint", "given", "runs"),
    [
        (Annotated[float, Field(gt=0)] | str, str, 2),
        (float | Literal["1.10", "1.1"], str, 2),
        (list[Price] | str, lambda text: [{"amount": text}], 1),
    ],
)
def test_only_a_decimal_is_compared_as_an_amount(oversight, order, framework, hint, given, runs):
    calls = []

    def routine_set(card: str, value: hint) -> None:
        """Set a field."""
        calls.append(value)

    options = {"identity": ["card"], "repeat": "update"}
    if framework:
        one = tools.from_function(framework, routine_set)
        gated = tools.gated(framework, oversight, one, **options)
    with oversight.run("ticket"):
        for value in map(given, ["1.10", "1.1"]):
            if framework:
                tools.call(framework, gated, "routine_set", {"card": order, "value": value})
            else:
                typed = TypeAdapter(hint).validate_python(value)
                oversight.gate(**options)(routine_set)(order, typed)
    assert len(calls) == runs


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_text_for_a_number_is_judged_as_the_tool_reads_it(
    server, agent, oversight, framework, order
):
    calls = []

    def routine_buy(order_id: str, count: int, sizes: list[float], gift: bool | None) -> None:
        """Buy."""
        calls.append((order_id, count, sizes, gift))

    one = tools.from_function(framework, routine_buy)
    written = {"order_id": order, "count": "3", "sizes": ["1.5"], "gift": "true"}
    read = {"order_id": order, "count": 3, "sizes": [1.5], "gift": True}

    def call_both_ways(client):
        gated = tools.gated(framework, client, one, identity=["order_id", "count"])
        for args in (written, read):
            tools.call(framework, gated, "routine_buy", args)

    with Oversight(observe=True) as observer:
        call_both_ways(observer)
        assert [one["verdict"] for one in observed(server, agent, 2)] == ["allowed", "replayed"]
    call_both_ways(oversight)
    assert calls == [tuple(read.values())] * 3
    assert [step["args"] for step in server.steps(agent)] == [read]


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_decimal_is_an_amount_beside_a_parameter_without_a_type(oversight, order, framework):
    paid = []

    def routine_pay(amount: Decimal, order_id: str, note="") -> None:
        """Pay."""
        paid.append(amount)

    one = tools.from_function(framework, routine_pay)
    gated = tools.gated(framework, oversight, one, identity=["order_id", "amount"])
    script = [[("routine_pay", {"order_id": order, "amount": one})] for one in ("12.5", "12.50")]
    assert tools.driver(framework, script, gated).start().statuses == ["succeeded"] * 2
    assert len(paid) == 1
