import random
from datetime import timedelta
from decimal import Decimal
from typing import Literal

import pytest
from pydantic import BaseModel

from approvals.catalog import arguments, declared_action
from approvals.saga.errors import Invalid
from approvals.saga.terms import Call
from tests.catalog.helpers import action_with, refusal


def test_a_declared_action_is_always_gated_and_performed_by_the_agent():
    terms = action_with({}, approval="not_required", executor="agent", duplicate_window="1s").terms
    assert (terms.by_agent, terms.approval_required, terms.irreversible) == (True, True, True)
    assert terms.duplicate_window == timedelta(hours=24)


def test_a_schema_made_by_pydantic_works():
    class Line(BaseModel):
        sku: str
        count: int = 1

    class Order(BaseModel):
        lines: list[Line]
        gift: Line | None = None
        price: Decimal = Decimal("1.5")
        speed: Literal["slow", "fast"] = "slow"

    action = declared_action("order", {"identity": ["lines"], "args": Order.model_json_schema()})
    assert action.describe({"lines": [{"sku": "a"}], "gift": {"sku": "b"}}).args == {
        "lines": [{"sku": "a", "count": 1}],
        "gift": {"sku": "b", "count": 1},
        "price": "1.5",
        "speed": "slow",
    }
    assert refusal(action.describe, {"lines": [], "gift": {}}).field == "args.gift.sku"


def test_a_default_that_does_not_fit_its_own_type_is_dropped():
    assert action_with({"note": {"type": "string", "default": None}}).describe({}).args == {}


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Pay ${args.in}", "Pay 5"),
        ("${1 + 1} ${args.in + 1} ${", "${1 + 1} ${args.in + 1} ${"),
        (r"\${1 + 1} \\${2}", r"\${1 + 1} \\${2}"),
    ],
)
def test_a_title_is_text_in_which_only_arguments_are_filled(title, shown):
    assert action_with({"in": {}}, title=title).describe({"in": 5}).title == shown


def test_an_undo_takes_constants_and_bare_values():
    args = {"id": "${identifiers.id}", "all": "${result}", "n": ["${args.n}"], "why": "undo"}
    action = action_with({"n": {}}, effect="compensable", undo={"action": "back", "args": args})
    call = action.undo_call({"args": {"n": 1}, "identifiers": {"id": "a"}, "result": {"b": 2}})
    assert call == Call("back", {"id": "a", "all": {"b": 2}, "n": [1], "why": "undo"})


def test_money_may_have_a_fixed_currency():
    action = action_with({"cents": {}}, money={"amount": "args.cents", "currency": "eur"})
    described = action.describe({"cents": 5})
    assert (described.amount, described.currency, action.money_fields) == (5, "EUR", ("cents", ""))


def with_field(schema, **more):
    return {"args": {"properties": {"x": schema}, **more}}


DOUBLING = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(14)}
LOOP = {"a": {"$ref": "#/$defs/b"}, "b": {"$ref": "#/$defs/a"}}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"connection": "shop"}, "connection"),
        ({"executor": "worker"}, "executor"),
        ({"identity": ["y"]}, "identity.0"),
        ({"title": "${args.y}"}, "title"),
        ({"title": "\0"}, "title"),
        ({"lease": "soon"}, "lease"),
        ({"effect": "compensable"}, "effect"),
        ({"money": {"amount": "0 * 1", "currency": "USD"}}, "money.amount"),
        ({"complete": {"action": "a", "args": {"b": "x${result}"}}}, "complete.args.b"),
        ({"complete": {"action": "a", "args": {"b": "${run.input}"}}}, "complete.args.b"),
        ({"args": {"type": "string"}}, "args.type"),
        ({"description": "x" * 100_001}, "args"),
    ],
)
def test_a_wrong_declaration_names_its_field(body, field):
    assert refusal(declared_action, "act", {"identity": []} | body).field == field


@pytest.mark.parametrize(
    "body",
    [
        with_field({"$ref": "#/$defs/a"}, **{"$defs": LOOP}),
        with_field({"$ref": "#/$defs/d0"}, **{"$defs": DOUBLING | {"d14": {}}}),
        with_field({"pattern": r"(a)\1"}),
        with_field({"pattern": "((a{99}){99}){99}"}),
    ],
)
def test_what_would_never_end_is_left_to_the_tool(body):
    action = declared_action("act", {"identity": []} | body)
    assert action.describe({"x": "b"}).args == {"x": "b"}


def test_a_pattern_never_backtracks_whatever_dialect_the_schema_names():
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "pattern": "^(a+)+$"}
    action = action_with({"x": schema})
    assert action.describe({"x": "aaa"}).args == {"x": "aaa"}
    assert refusal(action.describe, {"x": "a" * 10_000 + "!"}).field == "args.x"


def test_a_patterns_digits_are_ascii_and_its_end_is_the_end():
    action = action_with({"x": {"pattern": r"^[\w-]{1,64}\d$"}})
    assert action.describe({"x": "a-1"}).args == {"x": "a-1"}
    for text in ("a-\u0661", "a-1\n"):
        assert "must match" in refusal(action.describe, {"x": text}).message


def test_validation_that_would_take_for_ever_is_cut_short(monkeypatch):
    schema = {"properties": {"a": {}}}
    for _ in range(20):
        schema = {"anyOf": [schema], "unevaluatedProperties": False}
    action = action_with({"x": schema})
    monkeypatch.setattr(arguments, "MAX_CPU_SECONDS", 0.05)
    assert "take too long" in refusal(action.describe, {"x": {"a": 1}}).message


def test_defaults_cannot_multiply_a_small_request():
    action = action_with({"x": {"items": {"properties": {"a": {"default": "a" * 50_000}}}}})
    assert "too large" in refusal(action.describe, {"x": [{}] * 1000}).message


def test_no_schema_and_no_arguments_raise_anything_but_a_refusal():
    chance = random.Random(3)
    values = [None, True, 0, 2, 1e-320, "", "a", [], ["a"], [{}, {}], {}, {"a": 1}, {"$from": "a"}]
    plain = ["const", "default", "enum", "required", "multipleOf", "format", "minItems", "pattern"]
    nested = ["items", "not", "if", "then", "contains", "propertyNames", "additionalProperties"]

    def schema(depth):
        if not depth:
            return chance.choice([True, False, {}, {"type": ["object", "null"]}])
        options = [
            (chance.choice(plain), chance.choice(values)),
            ("type", chance.choice(["object", "array", "string"])),
            (chance.choice(nested), schema(depth - 1)),
            (chance.choice(["anyOf", "oneOf", "allOf"]), [schema(depth - 1), schema(depth - 1)]),
            (chance.choice(["properties", "dependentSchemas"]), {"a": schema(depth - 1)}),
        ]
        return dict(chance.sample(options, 2))

    answers = set()
    for _ in range(300):
        try:
            action = action_with({"x": schema(2)})
        except Invalid:
            continue
        for value in values:
            try:
                answers.add(action.describe({"x": value}).title)
            except Invalid as error:
                answers.add(error.code)
    assert answers == {"Act", "invalid"}
