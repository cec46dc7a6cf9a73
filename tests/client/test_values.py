"""Arguments and results that are not plain JSON."""

import enum
import sqlite3
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator

from oversight_client import (
    Conflict,
    Failed,
    Invalid,
    Misconfigured,
    Partial,
    PartlyHappened,
    ResultUnavailable,
)


class Speed(enum.Enum):
    FAST = "fast"


@dataclass
class Line:
    sku: str
    price: Decimal


class Receipt(BaseModel):
    model_config = ConfigDict(strict=True)
    receipt_id: uuid.UUID = Field(alias="id")
    at: datetime
    scan: tuple[int, int]


class Account(BaseModel):
    iban: str

    @field_validator("iban")
    @classmethod
    def _is_german(cls, iban):
        assert iban.startswith("DE")
        return iban


NOON = datetime(2027, 1, 12, 12, tzinfo=UTC)


def test_arguments_and_replays_come_back_in_their_annotated_types(
    server, agent, oversight, reviewer, order
):
    reviewer.approve(edit={"lines": [{"sku": "a", "price": "0.10"}]})
    calls = []

    @oversight.gate(identity=["order_id"])
    def bill(
        order_id: str,
        lines: list[Line],
        at: datetime,
        tags: set[str],
        *,
        speed: Speed = Speed.FAST,
        raw: bytes = b"\xff",
        schema: str = None,  # noqa: RUF013
        copies: Annotated[int, Field(gt=0)] = 1,
    ) -> Receipt:
        calls.append((lines, at, tags, speed, raw, schema, copies))
        return Receipt(id=uuid.uuid4(), at=at, scan=(1, 2))

    request = (order, [Line("a", Decimal("84.10"))], NOON, set("zyxabc"))
    first = bill(*request)
    assert bill(*request) == first
    assert calls == [
        ([Line("a", Decimal("0.10"))], NOON, set("abcxyz"), Speed.FAST, b"\xff", None, 1)
    ]
    (step,) = server.steps(agent)
    assert (step["args"]["tags"], step["identifiers"]) == (
        [*"abcxyz"],
        {"id": str(first.receipt_id)},
    )


def test_without_an_exact_annotation_a_replay_returns_the_json_form(oversight, order):
    @oversight.gate(identity=["order_id"])
    def routine_bill(order_id) -> dict:
        return {"total": Decimal("84.10"), "line": Line("a", Decimal(1))}

    assert routine_bill(order)["total"] == Decimal("84.10")
    assert routine_bill(order) == {"total": "84.10", "line": {"sku": "a", "price": "1"}}


@pytest.mark.parametrize(
    "value",
    ["x" * 3_000_000, object(), float("nan"), "nul\x00", "\ud800", iter([1, 2])],
    ids=["huge", "object", "nan", "nul", "half-a-character", "iterator"],
)
def test_a_result_that_cannot_be_stored_is_returned_once_and_still_succeeds(
    server, agent, oversight, order, value
):
    @oversight.gate(identity=["order_id"])
    def routine_export(order_id: str):
        return {"hold_id": "h_1", "data": value, "data_id": value}

    assert routine_export(order)["data"] is value
    with pytest.raises(ResultUnavailable, match="was not stored"):
        routine_export(order)
    assert server.runs(agent)[0]["status"] == "completed"
    (step,) = server.steps(agent)
    assert step["identifiers"] == {"hold_id": "h_1"}
    assert step["result"].get("hold_id") == "h_1" or len(value) > 1_000_000
    assert not hasattr(value, "__next__") or list(value) == [1, 2]


def test_a_number_beyond_64_bits_is_kept_as_text(server, agent, oversight, order):
    @oversight.gate(identity=["order_id"])
    def routine_hold(order_id: str) -> dict[str, int]:
        return {"hold_id": 1, "ledger_id": 2**63}

    assert routine_hold(order) == routine_hold(order) == {"hold_id": 1, "ledger_id": 2**63}
    assert server.steps(agent)[0]["identifiers"] == {"hold_id": 1, "ledger_id": str(2**63)}


def test_the_facts_of_a_partial_call_outlive_an_awkward_one(oversight, order):
    @oversight.gate(identity=["order_id"])
    def routine_hold(order_id: str) -> None:
        loop = {"sku": "a"}
        loop["self"] = loop
        raise PartlyHappened(done=loop, identifiers={"hold": "h_1", "socket": object()})

    with pytest.raises(Partial) as partial:
        routine_hold(order)
    step = partial.value.step
    assert (step.identifiers, step.done["sku"]) == ({"hold": "h_1"}, "a")


def test_identifiers_outlive_a_result_that_is_too_large(server, agent, oversight, order):
    @oversight.gate(identity=["order_id"], identifiers=["file"])
    def routine_export(order_id: str) -> dict:
        return {"file": "a.csv", "job_id": 7, "data": "x" * 2_000_000}

    routine_export(order)
    assert server.steps(agent)[0]["identifiers"] == {"file": "a.csv", "job_id": 7}


def test_an_edit_that_the_function_would_refuse_fails_before_it_runs(oversight, reviewer):
    reviewer.approve(edit={"account": {"iban": "FR76"}})

    @oversight.gate(identity=[])
    def pay(account: Account) -> None:
        pytest.fail("It ran.")

    with pytest.raises(Failed, match=r"do not fit the function\. account\.iban"):
        pay(Account(iban="DE89"))


def secret(value: SecretStr): ...
def untyped(value): ...
def connected(value: sqlite3.Connection): ...
def whole(value: int): ...


@pytest.mark.parametrize(
    ("function", "value", "error", "complaint"),
    [
        (secret, SecretStr("hunter2"), Misconfigured, "does not come back from JSON"),
        (untyped, Decimal("1.10"), Misconfigured, "Annotate it with its exact type"),
        (connected, None, Misconfigured, "list it in `ignore`"),
        (whole, "84", Misconfigured, "pass it as that type"),
        (whole, 84.5, Invalid, "whole: value: Input should be a valid integer"),
    ],
)
def test_arguments_that_would_change_on_the_way_are_refused_before_anyone_is_asked(
    server, agent, oversight, function, value, error, complaint
):
    with pytest.raises(error, match=complaint):
        oversight.gate(identity=["value"])(function)(value)
    assert server.runs(agent) == []


class Envelope(BaseModel):
    id: uuid.UUID = Field(default_factory=uuid.uuid4)
    cc: list[str] = Field(default_factory=list)


class Letter(BaseModel):
    to: list[str] = Field(default_factory=lambda: ["desk"])
    headers: dict[str, str] = Field(default_factory=dict)
    envelope: Envelope = Field(default_factory=Envelope)
    trace: list[uuid.UUID] = Field(default_factory=lambda: [uuid.uuid4()])
    spares: tuple[Envelope] = Field(default_factory=lambda: (Envelope(),))


@pytest.mark.parametrize(
    "address",
    [
        lambda letter, name: letter.to.append(name),
        lambda letter, name: letter.headers.update(to=name),
        lambda letter, name: letter.envelope.cc.append(name),
        lambda letter, name: setattr(letter.envelope, "cc", [name]),
        lambda letter, name: letter.spares[0].cc.append(name),
        lambda letter, name: setattr(letter.spares[0], "id", uuid.uuid5(uuid.NAMESPACE_DNS, name)),
    ],
)
def test_a_default_that_was_changed_in_place_tells_calls_apart(oversight, order, address):
    sent = []

    @oversight.gate(identity=["order_id"])
    def routine_send(order_id: str, letters: list[Letter]) -> None:
        sent.extend(letters)

    def send_to(name):
        address(letter := Letter(), name)
        routine_send(order, [letter])

    send_to("ada")
    send_to("ada")
    with pytest.raises(Conflict):
        send_to("bob")
    assert [letter.model_fields_set for letter in sent] == [set()]


def test_a_generated_value_is_no_conflict_where_each_call_has_its_own_key(oversight, order):
    sent = []

    @oversight.gate(identity=["order_id"], repeat="ask")
    def routine_post(order_id: str, envelope: Envelope) -> None:
        sent.append(envelope)

    with oversight.run("ticket"):
        routine_post(order, Envelope())
        routine_post(order, Envelope())
        with pytest.raises(Conflict):
            routine_post(order, Envelope(cc=["bob"]))
    assert len(sent) == 1
