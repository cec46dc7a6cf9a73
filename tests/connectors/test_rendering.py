import json

import pytest

from approvals.connectors import render
from approvals.saga.errors import Invalid
from tests.connectors.catalogs import ARGS, KEY, charge, http, scope, send

NOWHERE = http({"env": "UNSET_URL"}, auth={"bearer": "literal-secret-token"})


def test_the_rendering_shows_the_request_and_no_connection_value():
    assert render(charge(NOWHERE), scope()) == {
        "kind": "http",
        "method": "POST",
        "path": "/charges",
        "query": {},
        "headers": {"Idempotency-Key": KEY},
        "json": {"order_id": "1042", "amount": 8400, "ref": KEY},
    }


@pytest.mark.parametrize("order_id", ["", ".", ".."])
def test_an_argument_cannot_leave_its_path_segment(order_id):
    action = charge(NOWHERE, request={"path": "/orders/${args.order_id}/pay"})
    with pytest.raises(Invalid) as refusal:
        render(action, scope({"order_id": order_id}))
    assert refusal.value.field == "args.order_id"


@pytest.mark.parametrize("template", ["${args.order_id}", "order ${args.order_id}"])
def test_an_argument_cannot_add_a_header(template):
    action = charge(NOWHERE, request={"path": "/", "headers": {"X-Order": template}})
    with pytest.raises(Invalid, match="line break") as refusal:
        render(action, scope({"order_id": "1\r\nX-Admin: yes"}))
    assert refusal.value.field == "args.order_id"


def test_arguments_are_encoded_for_path_query_and_form(provider):
    fields = {"q": "${args.order_id}", "n": "${args.amount}", "more": "${args.more}"}
    request = {"method": "POST", "path": "/o/${args.order_id}", "query": fields, "form": fields}
    more = {"tags": ["a", "b"], "items": [{"ok": True}], "none": None}
    action = charge(http(provider.answers().url + "/v2/"), request=request)
    send(action, {"order_id": "../é?a=1&b#", "more": more})
    order = "..%2F%C3%A9%3Fa%3D1%26b%23"
    encoded = f"more%5Bitems%5D%5B0%5D%5Bok%5D=true&more%5Btags%5D=a&more%5Btags%5D=b&q={order}"
    [seen] = provider.requests
    assert seen.path == f"/v2/o/{order}?{encoded}"
    assert seen.body == encoded.encode()
    assert seen.headers["Content-Type"] == "application/x-www-form-urlencoded"


def test_every_attempt_is_the_rendering_in_the_same_bytes(provider):
    action = charge(http(provider.answers().url))
    args = ARGS | {"more": {"b": 1.0, "a": "Grüße ${args.amount}"}}
    send(action, args)
    send(action, {"more": {"a": "Grüße ${args.amount}", "b": 1}} | ARGS)
    first, second = provider.requests
    assert (first.body, first.headers.items()) == (second.body, second.headers.items())
    assert json.loads(first.body) == render(action, scope(args))["json"]


def test_the_key_can_travel_in_the_body_alone(provider):
    send(charge(http(provider.answers().url), idempotency={"window": "24h"}))
    assert "Idempotency-Key" not in provider.requests[0].headers
    assert json.loads(provider.requests[0].body)["ref"] == KEY


def test_a_credential_written_into_the_request_is_sent_but_not_shown(provider):
    fields = {"api_key": "k-123", "order": "${args.order_id}"}
    action = charge(http(provider.answers().url), request={"path": "/", "query": fields})
    assert render(action, scope())["query"] == {"api_key": "********", "order": "1042"}
    send(action)
    assert provider.requests[0].path == "/?api_key=k-123&order=1042"
