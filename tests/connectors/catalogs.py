"""Small catalogs, and the calls that the tests make on them."""

import json
from datetime import timedelta

from approvals import connectors
from approvals.catalog import parse_catalog

KEY = "0b8f6c1e-6f0a-4d0e-9a57-3f1d2c4b5a69"
ARGS = {"order_id": "1042", "amount": 8400}
CHARGE = {
    "effect": "irreversible",
    "args": {
        "type": "object",
        "required": ["order_id"],
        "properties": {"order_id": {"type": "string"}, "amount": {"type": "integer"}, "more": {}},
    },
    "identity": ["order_id"],
    "connection": "provider",
    "request": {
        "method": "POST",
        "path": "/charges",
        "json": {
            "order_id": "${args.order_id}",
            "amount": "${args.amount}",
            "more": "${args.more}",
            "ref": "${idempotency_key}",
        },
    },
    "idempotency": {"header": "Idempotency-Key", "window": "24h"},
    "identifiers": {"charge_id": "result.id"},
    "business_status": "result.status",
    "outcome": {"succeeded": 'result.status == "settled"', "failed": 'result.status == "declined"'},
}
VERIFY = {"path": "/charges/${identifiers.charge_id}"}
LOOKUP = {"path": "/charges", "query": {"ref": "${idempotency_key}"}, "select": "body.data[0]"}


def catalog_of(connections, action, **more):
    action = {key: value for key, value in action.items() if value is not None}
    written = {"version": 1, "connections": connections, "actions": {"act": action}, **more}
    return parse_catalog(json.dumps(written, indent=1), "catalog.yaml", connectors.KINDS)


def http(url, **settings):
    return {"provider": {"type": "http", "base_url": url, **settings}}


def at_shop(shop):
    return http(
        shop.url,
        auth={"bearer": {"env": "SHOP_TOKEN"}},
        callback_secret={"env": "SHOP_CALLBACK_SECRET"},
        callback_token="wake-token-for-tests",
    )


def charge(connections, **changes):
    return catalog_of(connections, CHARGE | changes).actions["act"]


def scope(args=ARGS, **changes):
    empty = {"input": {}, "run": {}, "step": {}, "result": None, "done": None, "not_done": None}
    return {"args": args, "identifiers": {}, "idempotency_key": KEY, **empty, **changes}


def send(action, args=ARGS, *, within_s=10, **changes):
    return connectors.send(action, scope(args, **changes), timedelta(seconds=within_s))
